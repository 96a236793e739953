// The only list of the built-in protocols. Each is exported under its own name.
export { parley } from './parley/protocol.js';
export { council } from './council/protocol.js';
export { decide } from './decide/protocol.js';
export { review } from './review/protocol.js';
export { panel } from './panel/protocol.js';

export type { OpenIdeaOptions as RecordOptions } from './parley/options.js';
