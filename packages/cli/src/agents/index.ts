export { shellWarnings, SPEEDS } from '@plenum/adapters/internal';
export { agentNamed, chooseAgents, reviveAgents } from './choose.js';
export type { Search } from './choose.js';
export { selectAgents } from './selection.js';
export { ensureDeck } from './deck.js';
export { trustCommands, trustOnly } from './trust.js';
