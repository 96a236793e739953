import type * as core from '@plenum/core/api';
import type { Transport } from './forge/public-names.js';

// The functions take a transport of any name. These types default to the names of a bare
// `Transport`, so that a program can pass `options.transport` on as one.

/** Where an idea lives. `TName` is its transport's name: give `string` to allow any. */
export interface DeckOptions<TName extends string = Transport['name']> extends core.DeckOptions {
  transport?: Transport<TName>;
}

/** The options of `parley`. `TName` is the transport's name: give `string` to allow any. */
export interface ParleyOptions<TName extends string = Transport['name']>
  extends core.ParleyOptions {
  transport?: Transport<TName>;
}
