export { chooseAgents, reviveAgents } from './choose.js';
export { ensureDeck } from './deck.js';
export { keepingTo, trustCommands } from './trust.js';
