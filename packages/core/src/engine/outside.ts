import { sha256 } from '../documents/hash.js';
import { receiveAnswer } from './answer.js';
import { agentOf, brief, present, sentBack } from './briefing.js';
import { UsageError } from './errors.js';
import type { Answer, TurnAccepted, TurnFailed, UserDirected } from './fact.js';
import { factOfCall, judge, messageDelivery } from './judge-reply.js';
import type { Turn, Usage } from './launcher.js';
import type { Scope } from './protocol.js';
import type { RunState } from './run-state.js';
import type { Run } from './run.js';
import type { QuestionTask, Task, TurnTask } from './task.js';
import { priced } from './usage.js';

// Replies, answers and direction from outside the runner. Nothing here needs the lock: each
// function checks its input and offers a fact, which the lock's holder appends to the journal.

export type PromptedTurn = Turn & { prompt: string };

/** A turn with its prompt, which says what was wrong with the last reply, if there was one. */
export async function promptFor(run: Run, scope: Scope, task: TurnTask): Promise<PromptedTurn> {
  const earlier = sentBack(scope.facts, task);
  const problems = earlier.at(-1) ?? [...(task.problems ?? [])];
  const repair = { attempt: earlier.length + 1, problems };
  const { turn, prompt } = present(await brief(run, scope, task), repair);
  return { ...turn, prompt };
}

/** Validates a reply, and offers the resulting `turn.accepted` or `turn.failed` fact. */
export async function handIn(
  run: Run,
  scope: Scope,
  task: TurnTask,
  { text, ...reported }: { text: string; model?: string; usage?: Usage },
): Promise<TurnAccepted | TurnFailed> {
  const briefing = await brief(run, scope, task);
  const earlier = sentBack(scope.facts, task);
  const checked = await judge(briefing, messageDelivery(text), earlier);
  const { id, agent, kind, round } = task;
  const { model = briefing.agent.launcher.model } = reported;
  const usage = priced(reported.usage, briefing.agent.pricing);
  const call = { task: id, at: scope.now(), agent, kind, round, attempt: earlier.length + 1 };
  const fact = await factOfCall({ ...call, model, usage, submitted: true }, checked, scope.texts);
  await run.journal.offer(fact);
  return fact;
}

/** The turns that wait to be handed in, each with its prompt. */
export function outsideTurns(state: RunState): Promise<PromptedTurn[]> {
  const tasks = outsideTasks(state, state.pending);
  return Promise.all(tasks.map((task) => promptFor(state.run, state.scope(), task)));
}

/** Hands in a manual agent's reply. Resolves to its problems, or to `[]` if it was accepted. */
export async function submitTurn(state: RunState, turnId: string, text: string): Promise<string[]> {
  // A question may have stopped the run while this reply was being written.
  const task = outsideTasks(state, state.answerable).find(({ id }) => id === turnId);
  if (!task) {
    throw new UsageError('TURN_NOT_OWED', `No turn "${turnId}" waits to be handed in.`, {
      next: 'Run `plenum next` to see those that do.',
    });
  }
  const fact = await handIn(state.run, state.scope(), task, { text });
  return fact.type === 'turn.failed' ? (fact.problems ?? []) : [];
}

export function openQuestions(state: RunState): QuestionTask[] {
  return state.pending.filter((task) => task.type === 'question');
}

/** Checks an answer, and offers its fact. */
export async function answerQuestion(state: RunState, question: QuestionTask, answer: Answer) {
  const fact = receiveAnswer(state, question, answer);
  await state.run.journal.offer(fact);
  return fact;
}

/** Offers the user's guidance for the coming turns, or an amendment such as an exclusion. */
export async function giveDirection(
  state: RunState,
  text: string,
  amendment?: UserDirected['amendment'],
): Promise<void> {
  const at = state.now();
  const task = `direction:${sha256(at + text + JSON.stringify(amendment ?? '')).slice(0, 12)}`;
  await state.run.journal.offer({ type: 'user.directed', task, at, text, amendment });
}

function outsideTasks({ run }: RunState, tasks: readonly Task[]): TurnTask[] {
  return tasks
    .filter((task) => task.type === 'turn')
    .filter((task) => agentOf(run.agents, task).launcher.delivery === 'outside');
}
