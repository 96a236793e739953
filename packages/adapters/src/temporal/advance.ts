import type { Pause, TimedRunEvent } from '@plenum/core';
import { runProtocol, type PreparedRun } from '@plenum/core';
import type { Standing } from './contract.js';
import { excerpt } from './excerpt.js';
import { onceUnlocked } from './heartbeating.js';

/**
 * Does all the work but the turns: journals offers, publishes, runs checks, and lists the pending
 * turns.
 */
export async function advance(run: PreparedRun, resumes: boolean): Promise<Standing> {
  const runId = run.place.reference ?? '';
  const where: Pick<Standing, 'runId' | 'phase' | 'round'> = { runId, phase: null, round: null };
  let outputPath: string | null = null;
  const onEvent = (event: TimedRunEvent): void => {
    if (event.event === 'phase_changed')
      Object.assign(where, { phase: event.phase, round: event.round });
    if (event.event === 'run_completed') outputPath = event.output_path;
    run.onEvent?.(event);
  };
  const only = ['publish', 'checks', 'question'] as const;
  const outcome = await onceUnlocked(() => runProtocol({ ...run, onEvent }, { only, resumes }));
  const { status, runDir, usage } = outcome;
  if (!('pause' in outcome)) {
    const { choice } = outcome as { choice?: unknown };
    const chosen = choice === null || typeof choice === 'string' ? { choice } : {};
    const result = { status, runId, outputPath, runDir, usage, ...chosen };
    return { ...where, usage, owed: [], questions: [], waitsFor: null, result };
  }
  const maxCalls = run.options.budget?.maxCalls;
  const callsLeft = maxCalls === undefined ? undefined : Math.max(0, maxCalls - usage.calls);
  const waitsFor = { reason: outcome.pause.reason, message: excerpt(outcome.pause.message) };
  return { ...where, usage, callsLeft, waitsFor, ...owedIn(outcome.pause, run) };
}

function owedIn(pause: Pause, { agents }: PreparedRun): Pick<Standing, 'owed' | 'questions'> {
  const manual = agents.filter(({ launcher }) => launcher.delivery === 'outside');
  return {
    owed: pause.outside.map(({ id, agent, kind, round }) => {
      return { id, agent, kind, round, manual: manual.some((one) => one.id === agent) };
    }),
    questions: pause.questions.map(({ id, kind, topic, text, choices }) => ({
      ...{ id, kind, topic, text: excerpt(text) },
      choices: choices.map((choice) => ({ ...choice, meaning: excerpt(choice.meaning) })),
    })),
  };
}
