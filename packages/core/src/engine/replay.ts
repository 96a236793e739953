import { sha256 } from '../documents/hash.js';
import { brief, sentBack } from './briefing.js';
import { messageOf, rethrowOutage } from './errors.js';
import { answers, type Fact, type TurnAccepted } from './fact.js';
import { judge, messageDelivery } from './judge-reply.js';
import { loadInput, RunState } from './run-state.js';
import type { Run } from './run.js';
import type { Task, TurnTask } from './task.js';

/**
 * Replays a run's journal through its machine, and writes nothing. Each fact must answer a task
 * that was pending at or before that point. A late or repeated answer is ignored. With `judging`,
 * each reply is validated again, and must yield the value that the journal has. The replay stops
 * before the first bad fact, and `fault` says what is wrong with it.
 */
export async function replay(run: Run, { judging = false } = {}) {
  const state = new RunState({ ...run, onEvent: undefined }, await loadInput(run), []);
  const everOwed = new Map<string, Task>();
  const warnings: string[] = [];

  for (const fact of await run.journal.read()) {
    skipUnjournaledSteps(state);
    const owed = state.answerable;
    for (const task of owed) everOwed.set(task.id, task);
    try {
      if (isStray(fact, everOwed))
        throw new Error('It answers nothing that was owed at that point.');
      const task = owed.find((candidate) => answers(fact, candidate));
      const isJudged = judging && task?.type === 'turn' && fact.type === 'turn.accepted';
      const warning = isJudged && (await judgeAgain(state, task, fact));
      if (warning) warnings.push(`${fact.task}: ${warning}`);
    } catch (error) {
      rethrowOutage(error);
      return { state, fault: `${fact.task}: ${messageOf(error)}`, warnings };
    }
    state.add(fact);
  }
  return { state, warnings };
}

/** Moves the machine past `canonical` publications, which leave no fact in the journal. */
export function skipUnjournaledSteps(state: RunState): void {
  const next = () => state.pending.find((task) => task.type === 'publish' && task.canonical);
  for (let task = next(); task; task = next()) {
    state.apply({ type: 'published', task: task.id, at: state.now() });
  }
}

function isStray(fact: Fact, everOwed: ReadonlyMap<string, Task>): boolean {
  if (fact.type === 'user.directed' || fact.type === 'turn.failed') return false;
  const task = everOwed.get(fact.task);
  return !task || !answers(fact, task);
}

/**
 * Validates a stored reply again, and throws if it fails. Resolves to a warning if it passes only
 * under the rules of an earlier version.
 */
async function judgeAgain(state: RunState, task: TurnTask, fact: TurnAccepted) {
  const stored = state.run.journal.texts;
  const derived: string[] = [];
  const texts = {
    get: (hash: string) => stored.get(hash),
    put(text: string) {
      const hash = sha256(text);
      derived.push(hash);
      return Promise.resolve(hash);
    },
  };
  const briefing = await brief(state.run, { ...state.scope(), texts }, task);
  const reply = messageDelivery(await stored.get(fact.reply));
  const earlier = sentBack(state.failures, task);
  const recorded = JSON.stringify(fact.value ?? null);
  const matches = (value: unknown): boolean =>
    briefing.spec.matches?.(fact.value, value) ?? JSON.stringify(value ?? null) === recorded;

  const today = await judge(briefing, reply, earlier);
  const holds = today.ok && matches(today.value);
  const then = holds ? today : await judge(briefing, { ...reply, recorded: true }, earlier);
  if (!then.ok) throw new Error(`Its reply is not valid. ${then.problems.join(' ')}`);
  if (!matches(then.value))
    throw new Error('The journal records something other than its reply says.');
  // The texts that the value refers to must be there, unaltered.
  for (const hash of derived) if (recorded.includes(hash)) await stored.get(hash);

  const why = today.ok ? 'It reads the reply differently.' : today.problems.join(' ');
  return holds ? undefined : `This version would not have counted its reply so. ${why}`;
}
