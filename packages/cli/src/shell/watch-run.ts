import type { RunOptions } from '@plenum/adapters/library';
import type { Answer, QuestionTask, TimedRunEvent } from '@plenum/core';
import { showEnding } from '../views/ending.js';
import { plainProgress, type Progress } from '../views/progress.js';
import { PAUSED, type Context } from './context.js';
import { limitsOf, type RunFlags } from './run-flags.js';

/**
 * Shows a run from start to end, puts its questions to the user, and sets the exit code of a
 * pause. `start` gets the options to pass on to the library.
 */
export async function watchRun<TResult extends { status: string }>(
  context: Context,
  flags: RunFlags,
  start: (options: RunOptions) => Promise<TResult>,
): Promise<TResult> {
  const progress = await progressFor(context);
  const onEvent = (event: TimedRunEvent): void => {
    // The shell reports an error itself, once it is thrown.
    if (event.event === 'error') return;
    const isEnding = event.event === 'run_completed' || event.event === 'run_paused';
    context.ended ||= isEnding;
    if (context.json) {
      context.printJson(event);
      return;
    }
    if (!isEnding) {
      progress.show(event);
      return;
    }
    progress.stop();
    showEnding(context, event);
  };

  let lastQuestion: Promise<Answer | undefined> = Promise.resolve(undefined);
  const onQuestion: RunOptions['onQuestion'] = (question, withdrawn) => {
    const approval = routineApproval(context, question);
    if (approval || !context.interactive) return approval;
    lastQuestion = lastQuestion.then(async () => {
      const { askQuestion } = await import('../views/question.js');
      if (withdrawn.aborted) return undefined;
      return progress.aside(() => askQuestion(context, question, withdrawn));
    });
    return lastQuestion;
  };

  try {
    const { root: cwd, env, signal } = context;
    const result = await start({ cwd, env, signal, onEvent, onQuestion, ...limitsOf(flags) });
    if (result.status === 'paused') context.exitCode = PAUSED;
    return result;
  } finally {
    progress.stop();
  }
}

/** What `--yes` says: yes to a gate, and nothing to an escalation or a merge. */
export function routineApproval(
  { yes }: Pick<Context, 'yes'>,
  question: QuestionTask,
): Answer | undefined {
  const isRoutine = question.kind === 'gate' && !/merge/i.test(question.topic);
  const canApprove = question.choices.some(({ id }) => id === 'approve');
  return yes && isRoutine && canApprove ? { choice: 'approve', by: '--yes' } : undefined;
}

async function progressFor(context: Context): Promise<Progress> {
  const { json, stderr, env } = context;
  // A terminal without a size, as some CI systems make, cannot be redrawn.
  if (json || !stderr.isTTY || !stderr.columns || env.TERM === 'dumb')
    return plainProgress(context);
  return (await import('../views/live-progress.js')).liveProgress(context);
}
