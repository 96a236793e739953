// `plenum` on Node: running the protocols, opening their stored runs, and defining new ones.
import { setDefaultHost } from '@plenum/core';
import { nodeHost } from './node/host.js';

export * from '@plenum/core/api';
export type { AnyDeckOptions, AnyParleyOptions } from './transports/option-types.js';
export type { DeckOptions, ParleyOptions } from './transports/option-types.js';
export { memoryHost } from './portable/host.js';

setDefaultHost(nodeHost);
