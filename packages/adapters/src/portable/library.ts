// `plenum` in a browser, or a worker at the edge.
import { setDefaultHost } from '@plenum/core';
import { memoryHost } from './host.js';

export * from '@plenum/core/api';
export type { AnyDeckOptions, AnyParleyOptions } from '../transports/option-types.js';
export type { DeckOptions, ParleyOptions } from '../transports/option-types.js';
export { memoryHost };

setDefaultHost(memoryHost);
