// `plenum`: running the protocols, opening their stored runs, and defining new ones.

export { abandonIdea } from './library/parley/kind.js';
export type { DeckOptions, ParleyOptions, ParleyResult } from './library/parley/options.js';
export { parley, planParley, type ParleyPlan } from './library/parley/parley.js';
export { deckStatus, type DeckStatus } from './library/parley/status.js';
export type { IdeaOutcome, IdeaRequest, IdeaStatus, SignoffVerdict, Track } from '@plenum/core';

export { council, planCouncil, type CouncilPlan } from './library/council/council.js';
export type { CouncilConsensus, CouncilResult } from './library/council/kind.js';
export type { CouncilOptions, SeatDefinition } from './library/council/settings.js';

export { decide, planDecide, type DecidePlan, type DecideResult } from './library/decide/decide.js';
export type { DecideOptions } from './library/decide/options.js';
export type { Decision, DecisionStatus, Escalation, PeerPosition } from '@plenum/core';
export type { Agency, ColdStart, Iteration, PeerVerdict, Stop } from '@plenum/core';

export type { AgentLike } from './library/agent-like.js';
export { fromRun, type EmittedRunEvent } from './library/from-run.js';
export { concurrencyLimit } from './library/concurrency-limit.js';
export type { Environment, PausedResult, RunOptions, RunResult } from './library/run-options.js';
export { InterruptedError, PlenumError, UsageError } from '@plenum/core';
export type { Agent, Answer, Budget, Clock, Pause, QuestionTask, UsageTotals } from '@plenum/core';
export type {
  Json,
  JsonObject,
  PauseReason,
  RunCompleted,
  RunControls,
  RunEvent,
  TimedRunEvent,
} from '@plenum/core';

export { listRuns, type ListedRun } from './library/find-run.js';
export { openRun, type OpenOptions } from './library/open-run.js';
export type { AnswerTo, ResumeOptions, RunHandle, Submission } from './library/run-handle.js';
export type { RunChanges, RunNeeds, Verification, VerifyNote } from './library/run-kind.js';
export type { RunStatus } from './library/run-status.js';
export { verifyDocument } from './library/verify-document.js';

export { defineProtocol, type Protocol } from './library/custom/define-protocol.js';
export type { ProtocolOptions, ProtocolResult } from './library/custom/define-protocol.js';
export type { ProtocolDefinition, TaskScope, TurnSpec } from './library/custom/definition.js';
export { accepted, frame, FRAMING_RULE, rejected, type Checked } from '@plenum/core';
