// The public API of `plenum`, except for the host, which each entry point of the package adds.
export * from './protocols/index.js';
export { planCouncil } from './protocols/council/protocol.js';
export type { CouncilConsensus, CouncilResult } from './protocols/council/result.js';
export type { OfferedWording } from './protocols/council/wording.js';
export type { CouncilOptions } from './protocols/council/options.js';
export type { CouncilPlan } from './protocols/council/prepare.js';
export { DEFAULT_SEATS, type SeatDefinition } from './protocols/council/seats.js';

export { planDecide, type Decide } from './protocols/decide/protocol.js';
export type { Stop, Verdict as PeerVerdict } from './protocols/decide/context.js';
export type {
  Decision,
  DecisionStatus,
  Escalation,
  PeerPosition,
} from './protocols/decide/decision.js';
export type { DecideOption } from './protocols/decide/choices.js';
export type { ChoiceOptions, DecideOptions } from './protocols/decide/options.js';
export type { DecidePlan } from './protocols/decide/prepare.js';
export type { ChoiceResult, DecideResult } from './protocols/decide/result.js';
export { AGENCIES, COLD_STARTS, ITERATIONS } from './protocols/decide/settings.js';
export type { Agency, ColdStart, Iteration } from './protocols/decide/settings.js';

export { abandonIdea, planParley } from './protocols/parley/protocol.js';
export {
  deckOverview,
  deckStatus,
  type DeckOverview,
  type DeckStatus,
} from './protocols/parley/deck-status.js';
export type { DeckOptions, ParleyOptions, ParleyResult } from './protocols/parley/options.js';
export type { MergedIdea } from './protocols/parley/host.js';
export {
  repairArtifact,
  type RepairedArtifact,
  type RepairOptions,
} from './protocols/parley/repair-artifact.js';
export { mergeIdea, type MergeOptions } from './protocols/parley/merge-idea.js';
export type { IdeaOutcome } from './protocols/parley/outcome.js';
export type { ParleyPlan } from './protocols/parley/prepare.js';
export type { Verdict as SignoffVerdict } from './protocols/parley/record.js';
export { rehearseParley, type RehearsalOptions } from './protocols/parley/rehearsal.js';
export type { IdeaRequest } from './protocols/parley/request.js';
export type { IdeaStatus } from './protocols/parley/status.js';
export { TRACK_NAMES, type Track } from './protocols/parley/tracks.js';
export { DECK_DIR } from './protocols/parley/paths.js';
export type { ParleyPorts } from './protocols/parley/ports.js';

export * from './protocols/panel/index.js';
export * from './protocols/review/index.js';

// Running any protocol
export { concurrencyLimit } from './engine/concurrency-limit.js';
export { fromRun, type EmittedRunEvent } from './runtime/from-run.js';
export type { Environment } from './runtime/options.js';
export type { RunTrace, Tracing } from './runtime/tracing.js';
export type { Referee } from './runtime/referee.js';
export { blindSpots, type BlindSpot, type Budget, type BudgetCaps } from './engine/budget.js';
export type { Clock } from './engine/clock.js';
export { InterruptedError, PlenumError } from './engine/errors.js';
export type { LiveEvent, LiveListener, TurnName } from './engine/events.js';
export type { RunCompleted, RunEvent, TimedRunEvent } from './engine/events.js';
export type { Answer } from './engine/fact.js';
export type { Agent, LiveOutput } from './engine/launcher.js';
export type { AtStake, Overview, OverviewSection } from './engine/overview.js';
export type { PauseReason } from './engine/pause.js';
export type { Instructions, RunControls } from './engine/run.js';
export type { QuestionTask } from './engine/task.js';
export { MOST_ATTEMPTS } from './engine/take-turn.js';
export { totalUsage, type UsageTotals } from './engine/usage.js';

// Stored runs
export { searchRuns, type SearchOptions } from './runtime/search-runs.js';
export type { RunRow } from './runtime/summary.js';
export { listRuns, type OpenOptions } from './runtime/find-run.js';
export { openRun } from './runtime/open-run.js';
export type { RunReport } from './runtime/report.js';
export type * from './runtime/run-handle.js';
export type { RunStatus } from './runtime/run-status.js';
export type { ListedRun, PageRequest, RunPage, RunStore } from './runtime/store.js';
export type { EventOptions, StoredEvent, TranscriptEntry } from './runtime/stored-events.js';
export { verifyDocument } from './runtime/verify.js';

export * from './authoring.js';
