import { answerFact } from './answer.js';
import { agentOf } from './briefing.js';
import { InterruptedError, PlenumError } from './errors.js';
import type { ProtocolSnapshot } from './owing.js';
import type { Hold } from './pause.js';
import type { Sitting } from './sitting.js';
import { takeTurn } from './take-turn.js';
import type { ChecksTask, PublishTask, QuestionTask, Task } from './task.js';

/** Does one task and records its fact, or says why the task must wait. */
export function perform<TSnapshot extends ProtocolSnapshot, TPorts>(
  sitting: Sitting<TSnapshot, TPorts>,
  task: Task,
): Promise<Hold | undefined> {
  switch (task.type) {
    case 'turn':
      return agentOf(sitting.state.run.agents, task).launcher.delivery === 'outside'
        ? Promise.resolve({ reason: 'outside', task })
        : takeTurn(sitting, task);
    case 'publish':
      return publish(sitting, task);
    case 'checks':
      return runChecks(sitting, task);
    case 'question':
      return ask(sitting, task);
  }
}

async function publish<TSnapshot extends ProtocolSnapshot, TPorts>(
  sitting: Sitting<TSnapshot, TPorts>,
  task: PublishTask,
): Promise<Hold | undefined> {
  const { state } = sitting;
  if (await sitting.refresh()) return undefined;
  const { protocol } = state.run;
  const outcome = await protocol.publish?.(task, state.scope());
  if (outcome) return { reason: 'refused', message: outcome.refused };
  await sitting.noteRevision();
  await protocol.onPublished?.(state.scope());
  const fact = { type: 'published', task: task.id, at: state.now() } as const;
  if (task.canonical) state.apply(fact);
  else await sitting.accept(fact);
  return undefined;
}

async function runChecks<TSnapshot extends ProtocolSnapshot, TPorts>(
  sitting: Sitting<TSnapshot, TPorts>,
  task: ChecksTask,
): Promise<undefined> {
  const { state } = sitting;
  const { protocol, signal } = state.run;
  if (!protocol.runChecks) throw new PlenumError('NO_CHECKS', `${protocol.name} runs no checks.`);
  const results = await protocol.runChecks(task, state.scope());
  // A command that we killed says nothing about the commit.
  if (signal?.aborted) throw new InterruptedError();
  await sitting.accept({ type: 'checks.ran', task: task.id, at: state.now(), results });
  const failed = results.filter(({ passed }) => !passed).map(({ name }) => name);
  const passed = results.length > 0 && failed.length === 0;
  state.emit({ event: 'checks_completed', commit: task.commit, passed, failed });
}

async function ask<TSnapshot extends ProtocolSnapshot, TPorts>(
  sitting: Sitting<TSnapshot, TPorts>,
  task: QuestionTask,
): Promise<Hold | undefined> {
  const answer = await sitting.ask(task);
  if (!answer) return { reason: 'question', task };
  await sitting.accept(answerFact(task, answer, sitting.state.now()));
  return undefined;
}
