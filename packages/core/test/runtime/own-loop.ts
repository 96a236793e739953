import type { AnyStateMachine } from 'xstate';
import type { Agent, Answer, Referee } from '../../src/api.js';
import type { Turn } from '../../src/index.js';
import { pending } from '../../src/machines.js';

export async function replyOf(
  agents: readonly Agent[],
  { prompt, ...turn }: Turn & { prompt: string },
) {
  const { launcher } = agents.find(({ id }) => id === turn.agent)!;
  const { text, usage } = await launcher.launch({
    turn,
    prompt,
    access: 'none',
    timeoutMs: 60_000,
  });
  return { text, usage };
}

/** Does all that is owed at once, step by step. Without an answer it stops at a question. */
export async function ownLoop(
  referee: Referee<AnyStateMachine, unknown>,
  agents: readonly Agent[],
  answer?: Answer,
) {
  const facts = [];
  for (;;) {
    const tasks = pending(referee.snapshot).filter(({ type }) => answer ?? type !== 'question');
    if (tasks.length === 0) return facts;
    const step = tasks.map(async (task) => {
      if (task.type === 'question') return referee.answer(task, answer ?? {});
      if (task.type !== 'turn') return referee.perform(task);
      const fact = await referee.judge(task, await replyOf(agents, await referee.prompt(task)));
      if (fact.type === 'turn.failed') throw new Error(fact.failure.message);
      return fact;
    });
    facts.push(...(await Promise.all(step)));
  }
}
