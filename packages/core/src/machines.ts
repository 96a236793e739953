// `plenum/machines`: the protocols as XState machines. It imports xstate and nothing else.

export { owes, pending } from './engine/owing.js';
export type { ChecksRan, Fact, Published, TurnAccepted, TurnFailed } from './engine/fact.js';
export type { UserAnswered, UserDirected } from './engine/fact.js';
export type { ChecksTask, PublishTask, QuestionTask, Task, TurnTask } from './engine/task.js';

export type { ParleyFact as ParleyEvent } from './protocols/parley/machine/facts.js';
export { parleyMachine, type ParleySnapshot } from './protocols/parley/machine/machine.js';
export type {
  AgentQuestion,
  IdeaInput as ParleyInput,
  IdeaRecord,
} from './protocols/parley/record.js';

export type { CouncilEvent, CouncilInput } from './protocols/council/context.js';
export { councilMachine, type CouncilSnapshot } from './protocols/council/machine.js';
export type { Seat } from './protocols/council/seats.js';

export type {
  DecideContext,
  DecideEvent,
  DraftValue,
  SynthesisValue,
  Trigger,
} from './protocols/decide/context.js';
export { decideMachine, type DecideSnapshot } from './protocols/decide/machine.js';
export type { DecideInput, DecideSettings } from './protocols/decide/settings.js';

export type { ReviewContext, ReviewEvent, ReviewInput } from './protocols/review/context.js';
export type { Raised as RaisedFinding } from './protocols/review/context.js';
export type { Verdict as FindingVerdict } from './protocols/review/context.js';
export { reviewMachine, type ReviewSnapshot } from './protocols/review/machine.js';

export type {
  AnswerValue,
  PanelContext,
  PanelEvent,
  PanelInput,
} from './protocols/panel/context.js';
export { panelMachine, type PanelSnapshot } from './protocols/panel/machine.js';
