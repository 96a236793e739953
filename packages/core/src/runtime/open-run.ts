import { PlenumError } from '../engine/errors.js';
import { warn, type TimedRunEvent } from '../engine/events.js';
import type { Journal } from '../engine/journal.js';
import type { Agent } from '../engine/launcher.js';
import { answerQuestion, giveDirection, outsideTurns, submitTurn } from '../engine/outside.js';
import { RunState } from '../engine/run-state.js';
import type { Task } from '../engine/task.js';
import { agentsOf, checkDistinct } from './agent-like.js';
import { onlyManualTurn, questionToAnswer, questionToApprove } from './choose-task.js';
import { findRun, protocolsOf, type OpenOptions, type FoundRun } from './find-run.js';
import { checkSize, withoutSecrets } from './inputs.js';
import { checkOptions, invalidOption, unknownOptions, type RunOptions } from './options.js';
import { assemble, type PreparedRun, type StoredInput } from './prepare-run.js';
import { reportOf, type RunReport } from './report.js';
import { agentsAfter, castAgents, CHANGES, standIn } from './run-agents.js';
import type { AnswerTo, ResumeOptions, RunChanges, RunHandle, RunNeeds } from './run-handle.js';
import type { Submission, Verification } from './run-handle.js';
import {
  checkReplays,
  loadRecord,
  reportingFailure,
  resultOf,
  runProtocol,
  underLock,
} from './run-protocol.js';
import { statusOf, type RunStatus } from './run-status.js';
import { verifyRun } from './verify.js';

/** Opens a run of any protocol by its slug, its id, its directory or its journal. */
export async function openRun(
  reference: string | Journal,
  given: OpenOptions = {},
): Promise<RunHandle> {
  const options = { ...given, cwd: given.cwd ?? '.' };
  const found = await findRun(reference, options);
  // The caller may not know the run's protocol, so what any record takes is no mistake.
  const ofRecords = protocolsOf(options).flatMap((it) =>
    Object.entries((it.record && it.options) ?? {}),
  );
  const known = { ...Object.fromEntries(ofRecords), fetch: true };
  const ignored = unknownOptions({ ...found.protocol, name: 'openRun' }, options, known);
  warn(options, ...ignored);
  return new OpenRun(found, options, ignored);
}

export class OpenRun implements RunHandle {
  readonly protocol: string;
  readonly reference: string | null;
  readonly runDir: string | null;
  readonly #found: FoundRun;
  readonly #options: OpenOptions;
  readonly #ignored: string[];

  constructor(found: FoundRun, options: OpenOptions, ignored: string[]) {
    this.protocol = found.protocol.name;
    this.reference = found.place.reference;
    this.runDir = found.place.dir;
    this.#found = found;
    this.#options = options;
    this.#ignored = ignored;
  }

  async status(): Promise<RunStatus> {
    return this.#statusOf(await this.#restore());
  }

  async needs(changes: RunChanges = {}): Promise<RunNeeds> {
    const found = this.#found;
    const { record } = found.protocol;
    // A runner may have rebound an agent since this handle was opened.
    if (found.manifest) found.manifest = await found.place.journal.readManifest();
    const { agents, ...rest } = record
      ? await record.needs(record.connect(found.slug ?? '', this.#options).ports)
      : storedNeeds(found);
    const gone = await excluded(found);
    const staying = agentsAfter(found, agents, changes).filter(({ id }) => !gone.includes(id));
    return { agents: staying, ...rest };
  }

  async next({ runChecks = true, takeOver = false } = {}): ReturnType<RunHandle['next']> {
    const { protocol, ports } = await this.#withStandIns();
    if (!takeOver && (await protocol.record?.isForeign?.(ports))) {
      const state = await this.#restore();
      const status = await this.#statusOf(state);
      if (!status.finished) return { ...status, turns: await outsideTurns(state) };
    }
    const silent: Task['type'][] = this.#options.onQuestion ? ['publish', 'question'] : ['publish'];
    let { outcome } = await this.#advance(silent);
    let state = await this.#restore();
    const owesChecks = state.pending.some(({ type }) => type === 'checks');
    if (runChecks && owesChecks && !(await this.#statusOf(state)).runner) {
      if (!protocol.record) await this.#options.trust?.(storedNeeds(this.#found).commands);
      ({ outcome } = await this.#advance([...silent, 'checks']));
      state = await this.#restore();
    }
    return { ...(await this.#statusOf(state)), outcome, turns: await outsideTurns(state) };
  }

  async submit(reply: string, turnId?: string): Promise<Submission> {
    const state = await this.#readyForOffer();
    const turn = turnId ?? onlyManualTurn(await this.#statusOf(state));
    const problems = await submitTurn(state, turn, reply);
    return { ...(await this.#record()), turn, accepted: problems.length === 0, problems };
  }

  async approve(): Promise<RunStatus> {
    const state = await this.#readyForOffer();
    const question = questionToApprove(await this.#statusOf(state));
    await answerQuestion(state, question, { choice: 'approve' });
    return this.#record();
  }

  async answer(given: string | AnswerTo): ReturnType<RunHandle['answer']> {
    const state = await this.#readyForOffer();
    const answer = typeof given === 'string' ? { text: given } : given;
    const choice = await takeAnswer(state, await this.#statusOf(state), answer);
    return { ...(await this.#record()), choice };
  }

  async resume(options: ResumeOptions = {}): ReturnType<RunHandle['resume']> {
    const merged = { ...this.#options, ...options };
    const changes = Object.fromEntries(Object.entries(options).filter(([name]) => name in CHANGES));
    const needed = (await this.needs(changes)).agents;
    const goesOn = !(await this.status()).finished || options.until !== undefined;
    const [given] = agentsOf(merged, 'agents', options.agents ?? []);
    const cast = castAgents(
      this.#found,
      needed,
      { agents: given, replace: options.replace },
      goesOn,
    );
    await reportingFailure(merged, () => {
      checkOptions(merged);
      checkDistinct(cast);
    });
    await this.#exclude(options.exclude ?? []);
    const run = this.#assemble(cast.length > 0 ? cast : (options.participants ?? []), merged);
    const ignored = unknownOptions(run.protocol, options, { ...CHANGES, agents: true });
    return runProtocol(Object.assign(run, { changes, ignored: [...this.#ignored, ...ignored] }));
  }

  async result(): ReturnType<RunHandle['result']> {
    const state = await this.#restore();
    if (state.snapshot.status !== 'done') return null;
    const { result } = await resultOf(state.run as PreparedRun, state.scope());
    return { ...result, runDir: this.runDir, usage: state.usage };
  }

  async verify(): Promise<Verification> {
    return verifyRun(await this.#withStandIns());
  }

  async report(): Promise<RunReport> {
    return reportOf(await this.#withStandIns());
  }

  async #exclude(agents: readonly string[]): Promise<void> {
    const check = this.#found.protocol.amendments?.exclude;
    const gone = await excluded(this.#found);
    for (const value of check ? agents.filter((id) => !gone.includes(id)) : []) {
      const state = await this.#restore();
      if (state.snapshot.status === 'done') return;
      const text = `Go on without ${value}.`;
      check?.({ value, text }, state.scope());
      await giveDirection(state, text, { exclude: value });
    }
  }

  /** The state that a fact is about to be offered to, past any publication that a crash left. */
  async #readyForOffer(): Promise<RunState> {
    this.#found.place.create?.();
    const state = await this.#restore();
    if (!state.pending.some(({ type }) => type === 'publish')) return state;
    await this.#advance(['publish']);
    return this.#restore();
  }

  async #record(): Promise<RunStatus> {
    const ending = await this.#advance(['publish']);
    return { ...(await this.status()), ...ending };
  }

  /** Does these types of task, unless a runner is there to do them. */
  async #advance(only: Task['type'][]): Promise<Pick<RunStatus, 'outcome' | 'refused'>> {
    const listener = this.#options.onEvent;
    const ending: Pick<RunStatus, 'outcome' | 'refused'> = {};
    const onEvent = (event: TimedRunEvent): void => {
      if (event.event === 'run_completed') ending.outcome = event;
      if (event.event === 'run_paused' && event.reason === 'refused') {
        ending.refused = event.message;
        listener?.({ event: 'warning', message: event.message, at: event.at });
      }
      if (event.event === 'warning' || event.event === 'checks_completed') listener?.(event);
    };
    try {
      await runProtocol(await this.#withStandIns({ onEvent }), { only });
    } catch (error) {
      if (!(error instanceof PlenumError && error.code === 'RUN_LOCKED')) throw error;
    }
    return ending;
  }

  async #restore(): Promise<RunState> {
    const run = await this.#withStandIns();
    const { manifest } = this.#found;
    await (manifest ? checkReplays(run, manifest) : loadRecord(run));
    return RunState.restore(run);
  }

  async #withStandIns(options: RunOptions = {}): Promise<PreparedRun> {
    const needed = (await this.needs()).agents;
    // The turns of an agent that was excluded are still on record.
    const agents = (this.#found.manifest?.agents ?? needed).map(standIn);
    return this.#assemble(agents, { ...this.#options, ...options });
  }

  #assemble(agents: readonly Agent[], options: RunOptions): PreparedRun {
    const { protocol, place, manifest, slug } = this.#found;
    const input = (manifest?.input ?? { slug }) as StoredInput;
    return assemble(protocol, place, input, agents, options, manifest);
  }

  #statusOf(state: RunState): Promise<RunStatus> {
    return statusOf(state, this.#found.place);
  }
}

/** Records an answer to a question of `status`, or else direction. Resolves to the choice made. */
export async function takeAnswer(
  state: RunState,
  status: RunStatus,
  given: AnswerTo,
): Promise<string | null> {
  const run = state.run as PreparedRun;
  const { text } = withoutSecrets(run.options, given);

  if (given.dismiss !== undefined) {
    const check = run.protocol.amendments?.dismiss;
    if (!check)
      throw invalidOption(
        `A ${run.protocol.name} run has nothing to dismiss.`,
        'Answer without it.',
      );
    checkSize('The reason', text ?? '');
    check({ value: given.dismiss, text: text ?? '' }, state.scope());
    await giveDirection(state, text?.trim() ?? '', { dismiss: given.dismiss });
    return 'dismiss';
  }

  const question = questionToAnswer(status, { ...given, text });
  if (question) return (await answerQuestion(state, question, { ...given, text })).choice;

  const direction = text?.trim() ?? '';
  checkSize('The direction', direction);
  const write = (work: () => Promise<void>) =>
    underLock({ ...run, onEvent: undefined }, false, work);
  const { record } = run.protocol;
  await (record
    ? record.direct(run, direction, write, run.options)
    : giveDirection(state, direction));
  return null;
}

function storedNeeds({ protocol, manifest, place }: FoundRun): RunNeeds {
  const source = `the run ${place.reference ?? ''}`;
  const commands = (manifest && protocol.commands?.(manifest.input as never)) ?? [];
  return {
    agents: manifest?.agents ?? [],
    commands: commands.map((command) => ({ source, command })),
    budget: manifest?.budget,
  };
}

async function excluded({ protocol, place: { journal } }: FoundRun): Promise<string[]> {
  if (!protocol.amendments?.exclude) return [];
  const facts = [...(await journal.offers()).map(({ fact }) => fact), ...(await journal.read())];
  return facts.flatMap((fact) =>
    fact.type === 'user.directed' ? (fact.amendment?.exclude ?? []) : [],
  );
}
