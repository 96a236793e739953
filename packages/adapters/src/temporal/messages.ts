import type { Budget, Pause, QuestionTask, TurnTask, UsageTotals } from '@plenum/core';
import { defineQuery, defineSignal } from '@temporalio/workflow';
import type { QueryDefinition, SignalDefinition } from '@temporalio/workflow';
import type { AnswerTo } from '@plenum/core';

/** What the workflow is started with. */
export interface Deliberation {
  /** The name of one of the workers' recipes. */
  recipe: string;
  /** JSON for the recipe. It enters the history when the workflow starts, and is not repeated. */
  input?: unknown;
  /**
   * The run's id, or the idea's slug. An existing run is resumed. Defaults to the workflow's id. If
   * that is not a valid run id, as a schedule's is not, one is derived from it.
   */
  runId?: string;
  /** Replaces the recipe's budget. */
  budget?: Budget;
  /** How long a worker may be silent before its work goes to another. Defaults to a minute. */
  heartbeatTimeoutMs?: number;
  /** The workflow continues as new once its history has this many events. Defaults to 2000. */
  maxHistoryEvents?: number;
}

export interface DeliberationResult {
  /** As in the protocol's own result, such as `consensus` or `complete`. */
  status: string;
  /** For a decision with choices: the one chosen, or `null` unless every peer endorsed it. */
  choice?: string | null;
  /** For the whole result, texts included: `(await openRun(runId, { store })).result()`. */
  runId: string;
  outputPath: string | null;
  runDir: string | null;
  usage: UsageTotals;
}

export interface DeliberationState {
  /** A paused workflow waits for a signal. */
  status: 'starting' | 'running' | 'paused' | 'finished';
  /** Why it is paused, while it is. */
  pause: Pick<Pause, 'reason' | 'message'> | null;
  /** What `openRun` takes. `null` while the workflow is starting. */
  runId: string | null;
  phase: string | null;
  round: number | null;
  /** The turns that the run waits for. Those of a manual agent must be handed in. */
  owed: (Pick<TurnTask, 'id' | 'agent' | 'kind' | 'round'> & { manual: boolean })[];
  questions: Pick<QuestionTask, 'id' | 'kind' | 'topic' | 'text' | 'choices'>[];
  /** Turns that are not tried again until the run is resumed. */
  held: { turn: string; reason: 'failed' | 'budget'; message: string }[];
  /** Why the last answer did not count, if it did not. */
  refusal: { code: string; message: string } | null;
  /** The usage before the turns that are now in flight. */
  usage: UsageTotals | null;
}

/** Returns the workflow's current `DeliberationState`. */
export const stateQuery: QueryDefinition<DeliberationState> = defineQuery('state');

/** Approves the gate that is open when the signal arrives, and no later one. */
export const approveSignal: SignalDefinition = defineSignal('approve');

/** Answers the open question. With none open, the text is direction for the turns to come. */
export const answerSignal: SignalDefinition<[string | AnswerTo]> = defineSignal('answer');

/**
 * Does what `plenum resume` does: retries held turns, and picks up replies and answers that were
 * handed in. `exclude` names the agents that a review or a panel is to go on without.
 */
export const resumeSignal: SignalDefinition<[{ budget?: Budget; exclude?: readonly string[] }?]> =
  defineSignal('resume');
