export { chooseAgents, reviveAgents } from './choose.js';
export { ensureDeck } from './deck.js';
export { trustCommands } from './trust.js';
