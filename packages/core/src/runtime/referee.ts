import type { AnyStateMachine, EventFromLogic, InputFrom, SnapshotFrom } from 'xstate';
import { receiveAnswer } from '../engine/answer.js';
import { concurrencyLimit } from '../engine/concurrency-limit.js';
import { hasCode, PausedError, UsageError } from '../engine/errors.js';
import type { TimedRunEvent } from '../engine/events.js';
import type { Answer, TurnFailed } from '../engine/fact.js';
import type { Agent, Usage } from '../engine/launcher.js';
import { handIn, promptFor, type PromptedTurn } from '../engine/outside.js';
import { pending } from '../engine/owing.js';
import { publish, runChecks } from '../engine/perform.js';
import type { Scope } from '../engine/protocol.js';
import { loadInput, RunState } from '../engine/run-state.js';
import { Runner } from '../engine/runner.js';
import type { ChecksTask, PublishTask, QuestionTask, Task, TurnTask } from '../engine/task.js';
import type { AcceptedBy } from './definition.js';
import { withoutSecrets } from './inputs.js';
import type { PreparedRun } from './prepare-run.js';
import { manualAgent } from './run-agents.js';
import { runProtocol, underLock } from './run-protocol.js';

type Reply = string | { text: string; model?: string; usage?: Usage };

/**
 * A protocol's prompts and validators, for a loop in which you call the agents. Each fact that you
 * are given is kept first, so the run can be verified, reported and resumed like any other.
 */
export interface Referee<TMachine extends AnyStateMachine, TResult> {
  /** The machine's input, for an actor of your own. */
  readonly input: InputFrom<TMachine>;
  /** Where the run stands, after every fact so far. */
  readonly snapshot: SnapshotFrom<TMachine>;
  /** The turn with its real prompt. After a failed reply, the prompt says what to mend. */
  prompt(task: TurnTask): Promise<PromptedTurn>;
  /** Has the real validator judge a reply. After `turn.failed` the turn is still owed. */
  judge(task: TurnTask, reply: Reply): Promise<AcceptedBy<TMachine> | TurnFailed>;
  /** Publishes, or runs the checks. */
  perform(task: PublishTask | ChecksTask): Promise<EventFromLogic<TMachine>>;
  answer(task: QuestionTask, answer: Answer): Promise<EventFromLogic<TMachine>>;
  /** What a call of the protocol would resolve to. While turns are owed, that is a pause. */
  result(): Promise<TResult>;
}

/** Stores the run if it is new, and returns its `Referee`. */
export async function refereeFor(run: PreparedRun) {
  await underLock(run, true, () => Promise.resolve());
  const onEvent = (event: TimedRunEvent) => event.event !== 'run_started' && run.onEvent?.(event);
  const opened: PreparedRun = { ...run, plan: undefined, ignored: [], onEvent };
  const unlaunched = { ...opened, agents: run.agents.map(withoutWorkspace) };
  const oneAtATime = concurrencyLimit(1);
  /** A reply is judged by what its prompt showed, although the run may have moved on since. */
  const prompted = new Map<string, Scope>();
  let state = await RunState.restore(opened);

  /** Looks a task up among the run's own pending tasks, so that a caller cannot make one up. */
  function owed<TTask extends Task>({ id, type }: TTask, tasks = state.pending): TTask {
    const task = tasks.find((it) => it.id === id && it.type === type);
    if (task) return task as TTask;
    throw new UsageError('TURN_NOT_OWED', `The run is not owed "${id}".`, {
      next: "List what it is owed with `pending` and the referee's `snapshot`.",
    });
  }

  const reread = async () => (state = await RunState.restore(opened));
  const locked = <TResult>(work: (runner: Runner) => Promise<TResult>): Promise<TResult> =>
    underLock(opened, false, async () => {
      const runner = await Runner.open(opened);
      state = runner.state;
      return work(runner);
    });

  return {
    input: await loadInput(run),
    get snapshot() {
      return state.snapshot;
    },
    prompt: (task: TurnTask) =>
      oneAtATime(async () => {
        const scope = (await reread()).scope();
        const turn = await promptFor(unlaunched, scope, owed(task));
        prompted.set(task.id, scope);
        return turn;
      }),
    judge: (task: TurnTask, reply: Reply) =>
      oneAtATime(async () => {
        const { facts } = await reread();
        const scope = { ...(prompted.get(task.id) ?? state.scope()), facts };
        const given = typeof reply === 'string' ? { text: reply } : reply;
        const fact = await handIn(unlaunched, scope, owed(task, pending(scope.snapshot)), given);
        if (fact.type === 'turn.accepted') prompted.delete(task.id);
        // Whoever holds the lock journals the offer.
        await locked(() => Promise.resolve()).catch((error: unknown) => {
          if (!hasCode(error, 'RUN_LOCKED')) throw error;
          return reread();
        });
        return fact;
      }),
    perform: (given: PublishTask | ChecksTask) =>
      oneAtATime(() =>
        locked(async (runner) => {
          const task = owed(given);
          if (task.type === 'checks') return runChecks(runner, task);
          const fact = await publish(runner, task);
          if ('reason' in fact) throw new PausedError('REFUSED', fact.message);
          await runner.save();
          return fact;
        }),
      ),
    answer: (task: QuestionTask, answer: Answer) =>
      oneAtATime(() =>
        locked(async (runner) => {
          const fact = receiveAnswer(state, owed(task), withoutSecrets(run.options, answer));
          await runner.accept(fact);
          return fact;
        }),
      ),
    result: () =>
      oneAtATime(() =>
        runProtocol({ ...opened, ignored: run.ignored }, { only: ['publish'] }).finally(reread),
      ),
  };
}

/** The referee has no workspaces, so an agent that needs one is treated as a manual agent. */
function withoutWorkspace(agent: Agent): Agent {
  const { model, delivery } = agent.launcher;
  return delivery === 'workspace' ? manualAgent(agent.id, { model }) : agent;
}
