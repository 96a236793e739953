export { agentNamed, chooseAgents, reviveAgents } from './choose.js';
export { ensureDeck } from './deck.js';
export { trustCommands, trustOnly } from './trust.js';
