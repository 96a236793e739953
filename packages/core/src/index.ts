// What the adapters and the commands for configuration need of core. This entry is not public.
export * from './documents/index.js';
export * from './engine/index.js';
export * from './protocols/parley/index.js';
export * from './roster/index.js';
export * from './runtime/index.js';
export { DEFAULT_SEATS } from './protocols/council/seats.js';
