import type { AnyStateMachine, EventFromLogic, InputFrom, SnapshotFrom } from 'xstate';
import { PlenumError, UsageError } from '../engine/errors.js';
import type { Answer, Fact, TurnFailed } from '../engine/fact.js';
import type { Usage } from '../engine/launcher.js';
import { answerQuestion, handIn, promptFor, type PromptedTurn } from '../engine/outside.js';
import { pending } from '../engine/owing.js';
import { factOfChecks, factOfPublishing } from '../engine/perform.js';
import type { AnySnapshot, Scope } from '../engine/protocol.js';
import { loadInput, RunState } from '../engine/run-state.js';
import { Runner } from '../engine/runner.js';
import type { ChecksTask, PublishTask, QuestionTask, Task, TurnTask } from '../engine/task.js';
import type { AcceptedBy } from './definition.js';
import type { PreparedRun } from './prepare-run.js';
import { conclude, underLock } from './run-protocol.js';

/**
 * A protocol's prompts and validators, for a loop that you own. You keep the snapshot and call the
 * agents. Each fact that you are given is also kept in the run's journal, so that the run can be
 * verified, reported and resumed like any other.
 */
export interface Referee<TMachine extends AnyStateMachine, TResult> {
  /** The machine's input, for `createActor` or `initialTransition`. */
  readonly input: InputFrom<TMachine>;
  /** The machine on that input, after the facts that the journal had already. */
  readonly snapshot: SnapshotFrom<TMachine>;
  /** The turn with its real prompt. After a failed reply, the prompt says what to mend. */
  prompt(snapshot: SnapshotFrom<TMachine>, task: TurnTask): Promise<PromptedTurn>;
  /** Has the real validator judge a reply. After `turn.failed` the turn is still owed. */
  judge(
    snapshot: SnapshotFrom<TMachine>,
    task: TurnTask,
    reply: string | { text: string; model?: string; usage?: Usage },
  ): Promise<AcceptedBy<TMachine> | TurnFailed>;
  /** Publishes, or runs the checks. */
  perform(
    snapshot: SnapshotFrom<TMachine>,
    task: PublishTask | ChecksTask,
  ): Promise<EventFromLogic<TMachine>>;
  answer(task: QuestionTask, answer: Answer): Promise<EventFromLogic<TMachine>>;
  /** What a call of the protocol would have resolved to, once the machine is done. */
  result(snapshot: SnapshotFrom<TMachine>): Promise<TResult>;
}

export async function refereeFor(run: PreparedRun) {
  await underLock(run, true, () => Promise.resolve());
  const opened = { ...run, plan: undefined, ignored: [] };
  const state = await RunState.restore(run);

  function scopeAt(snapshot: AnySnapshot, task?: Task): Scope {
    if (!task || pending(snapshot).some(({ id }) => id === task.id)) {
      return { ...state.scope(), snapshot, context: snapshot.context };
    }
    throw new UsageError('TURN_NOT_OWED', `That snapshot is not owed "${task.id}".`, {
      next: 'Pass the snapshot that `pending` listed it for.',
    });
  }

  function noted<TFact extends Fact>(fact: TFact): TFact {
    state.add(fact);
    return fact;
  }

  /** Holds the lock, and journals all that is on offer by then. */
  function locked<TResult>(work: () => Promise<TResult>): Promise<TResult> {
    return underLock({ ...opened, onEvent: undefined }, false, async () => {
      const result = await work();
      await Runner.open(run);
      return result;
    });
  }

  return {
    input: await loadInput(run),
    snapshot: state.snapshot,
    prompt: async (snapshot: AnySnapshot, task: TurnTask) =>
      promptFor(run, scopeAt(snapshot, task), task),
    async judge(snapshot: AnySnapshot, task: TurnTask, reply: string | { text: string }) {
      const given = typeof reply === 'string' ? { text: reply } : reply;
      return noted(await handIn(run, scopeAt(snapshot, task), task, given));
    },
    perform: (snapshot: AnySnapshot, task: PublishTask | ChecksTask) =>
      locked(async () => {
        const scope = scopeAt(snapshot, task);
        const fact = await (task.type === 'checks'
          ? factOfChecks(run, scope, task)
          : factOfPublishing(run, scope, task));
        if ('reason' in fact) throw new PlenumError('REFUSED', fact.message);
        if (task.type === 'checks' || !task.canonical) await run.journal.offer(fact);
        return noted(fact);
      }),
    answer: async (task: QuestionTask, answer: Answer) =>
      noted(await answerQuestion(state, task, answer)),
    result: (snapshot: AnySnapshot) =>
      locked(async () => {
        if (snapshot.status !== 'done') {
          throw new UsageError('RUN_UNFINISHED', 'The machine is not done, so there is no result.');
        }
        const { result } = await conclude(run, scopeAt(snapshot));
        return { ...result, runDir: run.place.dir, usage: state.usage };
      }),
  };
}
