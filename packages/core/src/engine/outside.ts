import { sha256 } from '../documents/hash.js';
import { answerFact } from './answer.js';
import { agentOf, brief, present, sentBack } from './briefing.js';
import { UsageError } from './errors.js';
import type { Answer, Call, UserAnswered } from './fact.js';
import { judge, messageDelivery } from './judge-reply.js';
import type { Turn } from './launcher.js';
import { tasksOnHold, type ProtocolSnapshot } from './owing.js';
import type { RunState } from './run-state.js';
import type { QuestionTask, Task, TurnTask } from './task.js';

// Taking part from outside the runner. Nothing here needs the lock: each function checks what it
// is given and leaves a fact on offer, for the lock's holder to journal.

type State<TSnapshot extends ProtocolSnapshot, TPorts> = RunState<TSnapshot, TPorts>;

/** The turns that wait to be handed in, each with its prompt. */
export function outsideTurns<TSnapshot extends ProtocolSnapshot, TPorts>(
  state: State<TSnapshot, TPorts>,
): Promise<(Turn & { prompt: string })[]> {
  return Promise.all(
    outsideTasks(state, state.pending).map(async (task) => {
      const earlier = sentBack(state.facts, task);
      const repair = {
        attempt: earlier.length + 1,
        problems: earlier.at(-1) ?? [...(task.problems ?? [])],
      };
      const { turn, prompt } = present(await brief(state, task), repair);
      return { ...turn, prompt };
    }),
  );
}

/** Hands in a reply. Resolves to its problems, of which an accepted reply has none. */
export async function submitTurn<TSnapshot extends ProtocolSnapshot, TPorts>(
  state: State<TSnapshot, TPorts>,
  turnId: string,
  text: string,
): Promise<string[]> {
  // A question may have stopped the run while this reply was being written.
  const open = [...state.pending, ...tasksOnHold(state.snapshot)];
  const task = outsideTasks(state, open).find(({ id }) => id === turnId);
  if (!task) {
    throw new UsageError('TURN_NOT_OWED', `No turn "${turnId}" waits to be handed in.`, {
      next: 'Run `plenum next` to see those that do.',
    });
  }
  const { journal } = state.run;
  const { plan, agent } = await brief(state, task);
  const earlier = sentBack(state.facts, task);
  const checked = await judge(plan, messageDelivery(text), earlier);
  const call: Call = {
    agent: task.agent,
    kind: task.kind,
    round: task.round,
    attempt: earlier.length + 1,
    model: agent.launcher.model,
    submitted: true,
  };
  const fact = { task: task.id, at: state.now(), ...call };
  if (checked.ok) {
    const reply = await journal.texts.put(checked.answer);
    await journal.offer({ type: 'turn.accepted', ...fact, reply, value: checked.value });
    return [];
  }
  const { problems } = checked;
  const failure = { code: 'INVALID_REPLY', message: problems.join(' ') } as const;
  await journal.offer({ type: 'turn.failed', ...fact, failure, problems });
  return problems;
}

export function openQuestions<TSnapshot extends ProtocolSnapshot, TPorts>(
  state: State<TSnapshot, TPorts>,
): QuestionTask[] {
  return state.pending.filter((task) => task.type === 'question');
}

export async function answerQuestion<TSnapshot extends ProtocolSnapshot, TPorts>(
  state: State<TSnapshot, TPorts>,
  question: QuestionTask,
  answer: Answer,
): Promise<UserAnswered> {
  const fact = answerFact(question, answer, state.now());
  await state.run.journal.offer(fact);
  return fact;
}

/** Gives direction that no question asked for. */
export async function giveDirection<TSnapshot extends ProtocolSnapshot, TPorts>(
  state: State<TSnapshot, TPorts>,
  text: string,
): Promise<void> {
  const at = state.now();
  const task = `direction:${sha256(at + text).slice(0, 12)}`;
  await state.run.journal.offer({ type: 'user.directed', task, at, text });
}

function outsideTasks<TSnapshot extends ProtocolSnapshot, TPorts>(
  { run }: State<TSnapshot, TPorts>,
  tasks: readonly Task[],
): TurnTask[] {
  return tasks
    .filter((task) => task.type === 'turn')
    .filter((task) => agentOf(run.agents, task).launcher.delivery === 'outside');
}
