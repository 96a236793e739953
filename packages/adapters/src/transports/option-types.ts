import type { DeckOptions as AnyDeckOptions } from '@plenum/core/api';
import type { ParleyOptions as AnyParleyOptions } from '@plenum/core/api';
import type { Transport } from './forge/public-names.js';

export type { AnyDeckOptions, AnyParleyOptions };

/** Where an idea lives, with a bare `Transport`. `AnyDeckOptions` takes one of any name. */
export interface DeckOptions extends AnyDeckOptions {
  transport?: Transport;
}

/** The options of `parley`, with a bare `Transport`. `AnyParleyOptions` takes one of any name. */
export interface ParleyOptions extends AnyParleyOptions {
  transport?: Transport;
}
