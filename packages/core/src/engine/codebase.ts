export type { Codebase, NamedCheck } from '../parley/ports.js';
