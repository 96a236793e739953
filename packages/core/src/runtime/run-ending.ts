import { openQuestions } from '../engine/outside.js';
import { pauseFor } from '../engine/pause.js';
import type { RunState } from '../engine/run-state.js';
import type { PreparedRun } from './prepare-run.js';
import { completed, wholeResult, withRunId } from './run-protocol.js';

/**
 * What a call that stopped here would resolve to, and its last event. `undefined` unless the run
 * has finished, or waits only on questions that its protocol reports as a result.
 */
export async function endingOf(state: RunState) {
  const run = state.run as PreparedRun;
  const { usage } = state;
  // Emit nothing: the run sent these events when it ended.
  const scope = { ...state.scope(), emit: () => undefined };
  const questions = openQuestions(state);
  const isAsking = questions.length > 0 && questions.length === state.pending.length;
  const pause = isAsking
    ? pauseFor(questions.map((task) => ({ reason: 'question', task })))
    : undefined;
  const hasEnded = pause
    ? await run.protocol.concludesAt?.(pause, scope)
    : state.snapshot.status === 'done';
  if (!hasEnded) return undefined;

  const [result, event] = await completed(run, scope, usage, pause);
  return { result: wholeResult(run, result, usage), event: withRunId(run, event) };
}
