import type { Answer, QuestionTask, RunOptions, TimedRunEvent } from '@plenum/adapters/library';
import type { AnyTable } from '../protocols/table.js';
import { showEnding, type Ending } from '../views/ending.js';
import { plainProgress, type Progress } from '../views/progress.js';
import { PAUSED, type Context } from './context.js';
import { withModules } from './protocol-modules.js';

/**
 * Shows a run from start to end, puts its questions to the user, and sets the exit code. `start`
 * gets the options to pass on to the library. The user's own protocol has no table.
 */
export async function watchRun(
  context: Context,
  start: (options: RunOptions) => Promise<{ status: string }>,
  table?: AnyTable,
  flags: object = {},
): Promise<void> {
  const progress = await progressFor(context);
  let ending: Ending | undefined;
  const onEvent = (given: TimedRunEvent): void => {
    const event = withModules(context, given);
    // The shell reports an error itself, once it is thrown.
    if (event.event === 'error') return;
    if (event.event === 'warning' && context.warned.has(event.message)) return;
    if (event.event === 'run_completed' || event.event === 'run_paused') ending = event;
    context.ended ||= ending !== undefined;
    if (context.json) context.printJson(event);
    else if (event !== ending) progress.show(event);
  };

  let wasPutOff = false;
  let lastQuestion: Promise<Answer | undefined> = Promise.resolve(undefined);
  const onQuestion: RunOptions['onQuestion'] = (question, withdrawn, readOverview) => {
    const approval = routineApproval(context, question);
    if (approval || !context.interactive) return approval;
    lastQuestion = lastQuestion.then(async () => {
      const { askQuestion } = await import('../views/question.js');
      const { overview } = withModules(context, { overview: await readOverview?.() });
      if (withdrawn.aborted) return undefined;
      const answer = await progress.aside(() =>
        askQuestion(context, question, withdrawn, overview),
      );
      // The question went to stderr. If stdout is redirected, the ending must repeat it there.
      wasPutOff = answer === undefined && context.stdout.isTTY === true;
      return answer;
    });
    return lastQuestion;
  };

  const { root: cwd, env, signal } = context;
  const { onLive } = progress;
  const result = await start({ cwd, env, signal, onEvent, onQuestion, onLive }).finally(() =>
    progress.stop(),
  );
  context.exitCode = table?.exitCode?.(result, flags) ?? (result.status === 'paused' ? PAUSED : 0);
  if (context.json) return;
  const description = await table?.describe?.(result, context);
  if (description) context.print(`\n${description}`);
  if (ending) showEnding(context, ending, wasPutOff);
}

/** The answer that `--yes` gives: it approves a gate, but never an escalation or a merge. */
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
