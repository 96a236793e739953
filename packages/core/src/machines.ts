export { owes, pending } from './engine/owing.js';
export type { CouncilEvent, CouncilInput } from './council/context.js';
export { councilMachine } from './council/machine.js';
export { decideMachine } from './decide/machine.js';
export type { DecideEvent } from './decide/context.js';
export type { DecideInput } from './decide/settings.js';
export type { ParleyFact as ParleyEvent } from './parley/machine/facts.js';
export { parleyMachine } from './parley/machine/machine.js';
export type { IdeaInput as ParleyInput } from './parley/record.js';
