import { answerFact } from './answer.js';
import { agentOf } from './briefing.js';
import { InterruptedError, PlenumError } from './errors.js';
import type { ChecksRan, Published } from './fact.js';
import { isObject } from './json.js';
import type { Hold } from './pause.js';
import type { Scope } from './protocol.js';
import type { Run } from './run.js';
import type { Runner } from './runner.js';
import { takeTurn } from './take-turn.js';
import type { ChecksTask, PublishTask, QuestionTask, Task } from './task.js';

/** Does one task and records its fact, or says why the task must wait. */
export function perform(runner: Runner, task: Task): Promise<Hold | undefined> {
  switch (task.type) {
    case 'turn':
      return agentOf(runner.state.run.agents, task).launcher.delivery === 'outside'
        ? Promise.resolve({ reason: 'outside', task })
        : takeTurn(runner, task);
    case 'publish':
      return publish(runner, task);
    case 'checks':
      return runChecks(runner, task);
    case 'question':
      return ask(runner, task);
  }
}

async function publish(runner: Runner, task: PublishTask): Promise<Hold | undefined> {
  const { state } = runner;
  if (await runner.refresh()) return undefined;
  const fact = await factOfPublishing(state.run, state.scope(), task, () => runner.noteRevision());
  if ('reason' in fact) return fact;
  if (task.canonical) state.apply(fact);
  else await runner.accept(fact);
  return undefined;
}

export async function factOfPublishing(
  run: Run,
  scope: Scope,
  task: PublishTask,
  onWritten?: () => Promise<void>,
): Promise<Published | Extract<Hold, { reason: 'refused' }>> {
  const outcome = await run.protocol.publish?.(task, scope);
  if (isObject(outcome) && typeof outcome.refused === 'string') {
    return { reason: 'refused', message: outcome.refused };
  }
  await run.saveDocuments?.(scope);
  await onWritten?.();
  await run.protocol.onPublished?.(scope);
  return { type: 'published', task: task.id, at: scope.now() };
}

async function runChecks(runner: Runner, task: ChecksTask): Promise<undefined> {
  const { state } = runner;
  const fact = await factOfChecks(state.run, state.scope(), task);
  await runner.accept(fact);
  const failed = fact.results.filter(({ passed }) => !passed).map(({ name }) => name);
  const { commit, title } = task;
  const passed = fact.results.length > 0 && failed.length === 0;
  state.emit({ event: 'checks_completed', commit, passed, failed, ...(title && { title }) });
}

export async function factOfChecks(
  { protocol, signal }: Run,
  scope: Scope,
  task: ChecksTask,
): Promise<ChecksRan> {
  if (!protocol.runChecks) throw new PlenumError('NO_CHECKS', `${protocol.name} runs no checks.`);
  const results = await protocol.runChecks(task, scope);
  // A command that we killed says nothing about the commit.
  if (signal?.aborted) throw new InterruptedError();
  return { type: 'checks.ran', task: task.id, at: scope.now(), results };
}

async function ask(runner: Runner, task: QuestionTask): Promise<Hold | undefined> {
  const answer = task.optional ? undefined : await runner.ask(task);
  if (!answer) return { reason: 'question', task };
  await runner.accept(answerFact(task, answer, runner.state.now()));
  return undefined;
}
