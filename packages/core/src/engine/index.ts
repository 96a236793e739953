export { answerFact } from './answer.js';
export type { Budget } from './budget.js';
export { systemClock, type Clock } from './clock.js';
export { takeDetachedTurn } from './detached.js';
export { drive, type DriveOptions, type Outcome } from './drive.js';
export {
  hasCode,
  InterruptedError,
  messageOf,
  PausedError,
  PlenumError,
  UsageError,
} from './errors.js';
export type * from './events.js';
export { isCall } from './fact.js';
export type * from './fact.js';
export type * from './journal.js';
export { isObject, type Json, type JsonObject } from './json.js';
export { RETRY_BY_FAILURE } from './launcher.js';
export type * from './launcher.js';
export { isOverLimit } from './judge-reply.js';
export { LIMITS } from './limits.js';
export {
  answerQuestion,
  giveDirection,
  openQuestions,
  outsideTurns,
  submitTurn,
} from './outside.js';
export { owes, pending, type ProtocolSnapshot } from './owing.js';
export { describeFailure, type Pause, type PauseReason } from './pause.js';
export type { Rules } from './protocol.js';
export { RunState } from './run-state.js';
export type * from './run.js';
export type * from './task.js';
export { accepted, rejected } from './turn-definition.js';
export type * from './turn-definition.js';
export { totalUsage, type UsageTotals } from './usage.js';
export type * from './workspace.js';
export { MOST_ATTEMPTS } from './take-turn.js';
export type * from './digest.js';
