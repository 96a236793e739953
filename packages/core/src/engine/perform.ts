import { receiveAnswer } from './answer.js';
import { agentOf } from './briefing.js';
import { InterruptedError, PlenumError } from './errors.js';
import type { ChecksRan, Published } from './fact.js';
import { isObject } from './json.js';
import type { Hold } from './pause.js';
import type { Runner } from './runner.js';
import { takeTurn } from './take-turn.js';
import type { ChecksTask, PublishTask, Task } from './task.js';

/** Does one task and records its fact, or says why the task must wait. */
export async function perform(runner: Runner, task: Task): Promise<Hold | undefined> {
  const { state } = runner;
  if (task.type === 'publish') {
    if (await runner.refresh()) return undefined;
    const outcome = await publish(runner, task);
    return 'reason' in outcome ? outcome : undefined;
  }
  if (task.type === 'turn') {
    const isManual = agentOf(state.run.agents, task).launcher.delivery === 'outside';
    if (isManual) return { reason: 'outside', task };
    const hold = await takeTurn(runner, task);
    if (hold) return hold;
  } else if (task.type === 'question') {
    const answer = task.optional ? undefined : await runner.ask(task);
    if (!answer) return { reason: 'question', task };
    await runner.accept(receiveAnswer(state, task, answer));
  } else await runChecks(runner, task);

  // If the machine ignored the fact, the loop would repeat the task, and pay for it, forever.
  if (!state.pending.some(({ id }) => id === task.id)) return undefined;
  const next = 'Record the fact in the machine, or give the repeated task a new id.';
  const message = `The machine is still owed ${task.id} after its answer.`;
  throw new PlenumError('PROTOCOL_STUCK', message, { next });
}

/** Does a `publish` task. Resolves to its fact, or to a hold if the protocol refused. */
export async function publish(runner: Runner, task: PublishTask) {
  const { state } = runner;
  const { run } = state;
  // A commit or a post on a forge cannot be taken back.
  await runner.confirmLock();
  const scope = state.scope();
  const outcome = await run.protocol.publish?.(task, scope);
  if (isObject(outcome) && typeof outcome.refused === 'string') {
    return { reason: 'refused', message: outcome.refused } satisfies Hold;
  }
  await run.saveDocuments?.(scope);
  await runner.noteRevision();
  await run.protocol.onPublished?.(scope);
  const fact: Published = { type: 'published', task: task.id, at: state.now() };
  if (task.canonical) state.apply(fact);
  else await runner.acceptPublication(fact);
  return fact;
}

export async function runChecks(runner: Runner, task: ChecksTask): Promise<ChecksRan> {
  const { state } = runner;
  const { protocol, signal } = state.run;
  if (!protocol.runChecks) throw new PlenumError('NO_CHECKS', `${protocol.name} runs no checks.`);
  const results = await protocol.runChecks(task, state.scope());
  // A command that we killed says nothing about the commit.
  if (signal?.aborted) throw new InterruptedError();
  const fact: ChecksRan = { type: 'checks.ran', task: task.id, at: state.now(), results };
  await runner.accept(fact);

  const failed = results.filter(({ passed }) => !passed).map(({ name }) => name);
  const { commit, title } = task;
  const passed = results.length > 0 && failed.length === 0;
  state.emit({ event: 'checks_completed', commit, passed, failed, ...(title && { title }) });
  return fact;
}
