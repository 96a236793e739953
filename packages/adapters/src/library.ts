export type * from './library/run-options.js';
