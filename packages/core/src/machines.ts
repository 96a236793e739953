export { owes, pending } from './engine/owing.js';
export type { CouncilEvent, CouncilInput } from './council/context.js';
export { councilMachine } from './council/machine.js';
