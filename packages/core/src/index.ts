export * from './documents/index.js';
export * from './engine/index.js';
export * from './parley/index.js';
export * from './roster/index.js';
export * from './council/index.js';
export * from './decide/index.js';
