// `plenum/machines`: the protocols as XState machines. It imports xstate and nothing else.

export { owes, pending } from './engine/owing.js';
export type { ChecksRan, Fact, Published, TurnAccepted, TurnFailed } from './engine/fact.js';
export type { UserAnswered, UserDirected } from './engine/fact.js';
export type { ChecksTask, PublishTask, QuestionTask, Task, TurnTask } from './engine/task.js';

export type { ParleyFact as ParleyEvent } from './parley/machine/facts.js';
export { parleyMachine, type ParleySnapshot } from './parley/machine/machine.js';
export type { AgentQuestion, IdeaInput as ParleyInput, IdeaRecord } from './parley/record.js';

export type { CouncilEvent, CouncilInput } from './council/context.js';
export { councilMachine, type CouncilSnapshot } from './council/machine.js';
export type { Seat } from './council/seats.js';

export type {
  DecideContext,
  DecideEvent,
  DraftValue,
  SynthesisValue,
  Trigger,
} from './decide/context.js';
export { decideMachine, type DecideSnapshot } from './decide/machine.js';
export type { DecideInput } from './decide/settings.js';

export type { ReviewContext, ReviewEvent, ReviewInput } from './protocols/review/context.js';
export { reviewMachine, type ReviewSnapshot } from './protocols/review/machine.js';
