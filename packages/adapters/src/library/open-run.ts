import { answerQuestion, outsideTurns } from '@plenum/core';
import {
  PlenumError,
  RunState,
  scrubSecrets,
  secretsIn,
  submitTurn,
  systemClock,
} from '@plenum/core';
import type { Journal, ProtocolSnapshot, RunCompleted, Task, TimedRunEvent } from '@plenum/core';
import { agentsOf } from './agent-like.js';
import { onlyManualTurn, questionToAnswer, questionToApprove } from './choose-task.js';
import { conduct, prepareScratch, runOf } from './conduct.js';
import { direct } from './direct.js';
import { findRun, type FindOptions, type FoundRun } from './find-run.js';
import { agentsAfter, castAgents, standIn } from './run-agents.js';
import type { AnswerTo, ResumeOptions, RunHandle, Submission } from './run-handle.js';
import type { RestoreOptions, RunChanges, RunNeeds, Verification } from './run-kind.js';
import { statusOf, type RunStatus } from './run-status.js';

type State = RunState<ProtocolSnapshot, unknown>;

export interface OpenOptions extends FindOptions {
  /** Parley: the subject of each commit, with `{agent}`, `{slug}` and `{description}`. */
  commitTemplate?: string;
  /** Parley: called just before `next` or `resume` runs the checks or `setup`. Throw to refuse. */
  trust?: (commands: RunNeeds['commands']) => void | Promise<void>;
}

/** Opens a run of any protocol by its slug, its id, its directory or its journal. */
export async function openRun(
  reference: string | Journal,
  options: OpenOptions = {},
): Promise<RunHandle> {
  return new OpenRun(await findRun(reference, options), options);
}

class OpenRun implements RunHandle {
  readonly protocol: string;
  readonly reference: string | null;
  readonly runDir: string | null;
  readonly #found: FoundRun;
  readonly #options: OpenOptions;

  constructor(found: FoundRun, options: OpenOptions) {
    this.protocol = found.kind.protocol;
    this.reference = found.stored.place.reference;
    this.runDir = found.stored.place.dir;
    this.#found = found;
    this.#options = options;
  }

  async status(): Promise<RunStatus> {
    return this.#statusOf(await this.#restore());
  }

  async needs(changes: RunChanges = {}): Promise<RunNeeds> {
    const { kind, stored } = this.#found;
    // A runner may have rebound an agent since this handle was opened.
    if (stored.manifest) stored.manifest = await stored.place.journal.readManifest();
    const recorded = { agents: stored.manifest?.agents ?? [], commands: [] };
    const { agents, commands } = (await kind.needs?.(stored, this.#options)) ?? recorded;
    return { agents: agentsAfter(this.#found, agents, changes), commands };
  }

  async next({ runChecks = true, takeOver = false } = {}): ReturnType<RunHandle['next']> {
    if (!takeOver && (await this.#found.kind.isForeign?.(this.#found.stored, this.#options))) {
      const state = await this.#restore();
      const status = await this.#statusOf(state);
      if (!status.finished) return { ...status, turns: await outsideTurns(state) };
    }
    const silent: Task['type'][] = this.#options.onQuestion ? ['publish', 'question'] : ['publish'];
    let outcome = await this.#advance(silent);
    let state = await this.#restore();
    const owesChecks = state.pending.some(({ type }) => type === 'checks');
    if (runChecks && owesChecks && !(await this.#statusOf(state)).runner) {
      outcome = await this.#advance([...silent, 'checks']);
      state = await this.#restore();
    }
    return { ...(await this.#statusOf(state)), outcome, turns: await outsideTurns(state) };
  }

  async submit(reply: string, turnId?: string): Promise<Submission> {
    const state = await this.#prepare();
    const turn = turnId ?? onlyManualTurn(await this.#statusOf(state));
    const problems = await submitTurn(state, turn, reply);
    return { ...(await this.#record()), turn, accepted: problems.length === 0, problems };
  }

  async approve(): Promise<RunStatus> {
    const state = await this.#prepare();
    await answerQuestion(state, questionToApprove(await this.#statusOf(state)), {
      choice: 'approve',
    });
    return this.#record();
  }

  async answer(given: string | AnswerTo): ReturnType<RunHandle['answer']> {
    const answer = this.#withoutSecrets(typeof given === 'string' ? { text: given } : given);
    const state = await this.#prepare();
    const question = questionToAnswer(await this.#statusOf(state), answer);
    const fact = question && (await answerQuestion(state, question, answer));
    if (!fact)
      await direct(this.#found, state, answer.text?.trim() ?? '', await this.#withStandIns());
    return { ...(await this.#record()), choice: fact?.choice ?? null };
  }

  async resume(options: ResumeOptions = {}): ReturnType<RunHandle['resume']> {
    const { exclude, participants, replace, models, track, checks, setup, merge, noVerify, until } =
      options;
    const changes = {
      exclude,
      participants,
      replace,
      models,
      track,
      checks,
      setup,
      merge,
      noVerify,
      until,
    };
    const needed = (await this.needs(changes)).agents;
    const goesOn = !(await this.status()).finished || until !== undefined;
    const [given] = agentsOf('agents', options.agents ?? []);
    const agents = castAgents(this.#found, needed, { agents: given, replace }, goesOn);
    const restoring = { ...this.#options, ...options, agents, changes };
    return conduct(await this.#found.kind.plan(this.#found.stored, restoring), restoring);
  }

  async verify(): Promise<Verification> {
    return this.#found.kind.verify(this.#found.stored, await this.#withStandIns());
  }

  /** An answer is sent to every agent, and stays on record. */
  #withoutSecrets(answer: AnswerTo): AnswerTo {
    const { env = process.env, clock = systemClock, onEvent } = this.#options;
    const text = answer.text && scrubSecrets(answer.text, secretsIn(env));
    if (text === answer.text) return answer;
    const message = 'What looked like a secret was removed from the answer.';
    onEvent?.({ event: 'warning', message, at: clock.now().toISOString() });
    return { ...answer, text };
  }

  /** The state that a fact is about to be offered to, past any publication that a crash left. */
  async #prepare(): Promise<State> {
    prepareScratch(this.runDir);
    const state = await this.#restore();
    if (!state.pending.some(({ type }) => type === 'publish')) return state;
    await this.#advance(['publish']);
    return this.#restore();
  }

  async #record(): Promise<RunStatus> {
    let refused: string | undefined;
    const outcome = await this.#advance(['publish'], (message) => (refused = message));
    return { ...(await this.status()), outcome, refused };
  }

  /** Does these types of task, unless a runner is there to do them. */
  async #advance(
    only: Task['type'][],
    onRefusal?: (message: string) => void,
  ): Promise<RunCompleted | undefined> {
    const options = await this.#withStandIns();
    let outcome: RunCompleted | undefined;
    const onEvent = (event: TimedRunEvent): void => {
      if (event.event === 'run_completed') outcome = event;
      if (event.event === 'run_paused' && event.reason === 'refused') {
        onRefusal?.(event.message);
        options.onEvent?.({ event: 'warning', message: event.message, at: event.at });
      }
      if (event.event === 'warning' || event.event === 'checks_completed') options.onEvent?.(event);
    };
    try {
      const plan = await this.#found.kind.plan(this.#found.stored, options);
      await conduct(plan, { ...options, onEvent }, { only });
    } catch (error) {
      if (!(error instanceof PlenumError && error.code === 'RUN_LOCKED')) throw error;
    }
    return outcome;
  }

  async #restore(): Promise<State> {
    const options = await this.#withStandIns();
    return RunState.restore(
      runOf(await this.#found.kind.plan(this.#found.stored, options), options),
    );
  }

  async #withStandIns(): Promise<RestoreOptions> {
    return { ...this.#options, agents: (await this.needs()).agents.map(standIn), changes: {} };
  }

  #statusOf(state: State): Promise<RunStatus> {
    return statusOf(state, this.#found.stored.place);
  }
}
