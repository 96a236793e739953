export { DECK_DIR } from './ports.js';
export type * from './ports.js';
