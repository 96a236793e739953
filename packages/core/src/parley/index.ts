export type * from './forge.js';
export { DECK_DIR } from './ports.js';
export type * from './ports.js';
export { COOPERATION_VERSION, cooperationText } from './cooperation.js';
