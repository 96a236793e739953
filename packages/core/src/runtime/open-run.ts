import { hasCode, UsageError } from '../engine/errors.js';
import { warn, type TimedRunEvent } from '../engine/events.js';
import { factsAndOffers, type Journal } from '../engine/journal.js';
import type { Agent } from '../engine/launcher.js';
import { answerQuestion, giveDirection, outsideTurns, submitTurn } from '../engine/outside.js';
import { RunState } from '../engine/run-state.js';
import type { Task } from '../engine/task.js';
import { agentsOf, checkAgents } from './agent-like.js';
import { onlyManualTurn, questionToAnswer, questionToApprove } from './choose-task.js';
import type { AnyProtocol } from './define-protocol.js';
import { findRun, protocolsOf, type OpenOptions, type FoundRun } from './find-run.js';
import { checkSize, withoutSecrets } from './inputs.js';
import { checkOptions, invalidOption, unknownOptions, type RunOptions } from './options.js';
import { overviewOfState } from './overview.js';
import { manifestOf } from './places.js';
import { assemble, type PreparedRun, type StoredInput } from './prepare-run.js';
import { readEvents, readTranscript } from './read-events.js';
import { reportOf } from './report.js';
import { agentsAfter, castAgents, CHANGES, standIn } from './run-agents.js';
import { endingOf } from './run-ending.js';
import type { AnswerTo, ResultOf, RunHandle, RunNeeds } from './run-handle.js';
import {
  checkReplays,
  loadRecord,
  reportingFailure,
  runProtocol,
  underLock,
} from './run-protocol.js';
import { statusOf, type RunStatus } from './run-status.js';
import { verifyRun } from './verify.js';

/** Opens a run that must be of this `protocol`, which may be your own. Its result is typed by it. */
export function openRun<TProtocol extends AnyProtocol>(
  reference: string | Journal,
  options: OpenOptions & { protocol: TProtocol },
): Promise<RunHandle<ResultOf<TProtocol>>>;
/** Opens a run of any protocol by its slug, its id, its directory or its journal. */
export function openRun(reference: string | Journal, options?: OpenOptions): Promise<RunHandle>;
export async function openRun(
  reference: string | Journal,
  { protocol, ...given }: OpenOptions & { protocol?: AnyProtocol } = {},
): Promise<RunHandle<unknown>> {
  if (protocol) given.protocols = [protocol, ...(given.protocols ?? [])];
  const options = { ...given, cwd: given.cwd ?? '.' };
  const found = await findRun(reference, given);
  if (protocol && protocol.protocol !== found.protocol.name) {
    const message = `This run is of ${found.protocol.name}, and not of ${protocol.protocol}.`;
    throw new UsageError('RUN_MISMATCH', message, { next: 'Open it without `protocol`.' });
  }
  // The caller may not know the run's protocol, so do not warn about another protocol's record
  // options, such as Parley's.
  const ofRecords = protocolsOf(options).flatMap((it) =>
    Object.entries((it.record && it.options) ?? {}),
  );
  const known = { ...Object.fromEntries(ofRecords), fetch: true };
  const ignored = unknownOptions({ ...found.protocol, name: 'openRun' }, options, known);
  warn(options, ...ignored);
  return handleOf(found, options, ignored);
}

/** The handle of a run that was found. `ignored` are the warnings about unknown options. */
export function handleOf(found: FoundRun, options: OpenOptions, ignored: string[] = []): RunHandle {
  const { protocol, place, slug = '' } = found;
  const { record } = protocol;

  const handle: RunHandle = {
    protocol: protocol.name,
    reference: place.reference,
    runDir: place.dir,
    verify: async () => verifyRun(await withStandIns()),
    report: async () => reportOf(await withStandIns()),
    result: async () => (await endingOf(await restore()))?.result ?? null,
    transcript: () => readTranscript(handle.events()),

    async *events(given) {
      const run = await withStandIns({ onEvent: undefined });
      if (found.manifest) await checkReplays(run, found.manifest);
      yield* readEvents(run, found.manifest, given);
    },

    async status() {
      const state = await restore();
      // A run whose texts are damaged still has a status. `result` and `verify` say what is wrong.
      const ending = await endingOf(state).catch((error: unknown) => {
        if (hasCode(error, 'TEXT_MISSING') || hasCode(error, 'RECORD_INVALID')) return undefined;
        throw error;
      });
      const status = await statusOf(state, place);
      const waits = !status.finished && (status.runner === null || status.questions.length > 0);
      return {
        ...status,
        ...(waits && { overview: await overviewOfState(state.run as PreparedRun, state) }),
        ...(ending && { outcome: ending.event }),
      };
    },

    async needs(changes = {}) {
      // An agent may have been replaced since this handle was opened.
      if (found.manifest) found.manifest = await manifestOf(place);
      const { agents, ...rest } = record
        ? await record.needs(record.connect(slug, options).ports)
        : storedNeeds(found);
      const gone = await excluded(found);
      const staying = agentsAfter(found, agents, changes).filter(({ id }) => !gone.includes(id));
      return { agents: staying, ...rest };
    },

    async next({ runChecks = true, takeOver = false } = {}) {
      const { ports } = await withStandIns();
      if (!takeOver && (await record?.isForeign?.(ports))) {
        const state = await restore();
        const status = await statusOf(state, place);
        if (!status.finished) return { ...status, turns: await outsideTurns(state) };
      }
      const silent: Task['type'][] = options.onQuestion ? ['publish', 'question'] : ['publish'];
      let { outcome } = await advance(silent);
      let state = await restore();
      const owesChecks = state.pending.some(({ type }) => type === 'checks');
      if (runChecks && owesChecks && !(await place.runner?.())) {
        if (!record) await options.trust?.(storedNeeds(found).commands);
        ({ outcome } = await advance([...silent, 'checks']));
        state = await restore();
      }
      return { ...(await statusOf(state, place)), outcome, turns: await outsideTurns(state) };
    },

    submit: (reply, turnId) =>
      offer(async (state, status) => {
        const turn = turnId ?? onlyManualTurn(status);
        const problems = await submitTurn(state, turn, reply);
        return { turn, accepted: problems.length === 0, problems };
      }),

    approve: ({ note } = {}) =>
      offer(async (state, status) => {
        const question = questionToApprove(status, note);
        const answer = withoutSecrets(options, { choice: 'approve', text: note });
        await answerQuestion(state, question, answer);
        return {};
      }),

    answer: (given) =>
      offer(async (state, status) => {
        const answer = typeof given === 'string' ? { text: given } : given;
        return { choice: await takeAnswer(state, status, answer) };
      }),

    async resume(given = {}) {
      const merged = { ...options, ...given };
      const changes = Object.fromEntries(Object.entries(given).filter(([name]) => name in CHANGES));
      const needed = (await handle.needs(changes)).agents;
      const goesOn = (await restore()).snapshot.status !== 'done' || given.until !== undefined;
      const [agents] = agentsOf(merged, 'agents', given.agents ?? []);
      const cast = castAgents(found, needed, { agents, replace: given.replace }, goesOn);
      await reportingFailure(merged, () => {
        checkOptions(merged);
        checkAgents(cast);
      });
      await exclude(given.exclude ?? []);
      const run = withAgents(cast.length > 0 ? cast : (given.participants ?? []), merged);
      const unknown = unknownOptions(protocol, given, { ...CHANGES, agents: true });
      return runProtocol(Object.assign(run, { changes, ignored: [...ignored, ...unknown] }));
    },
  };
  return handle;

  async function exclude(agents: readonly string[]): Promise<void> {
    if (!protocol.amendments?.exclude) return;
    for (const id of agents) await excludeAgent(await restore(), id);
  }

  /**
   * Finishes any publication that a crash left undone, lets `give` offer a fact, then records it.
   */
  async function offer<TGiven>(give: (state: RunState, status: RunStatus) => Promise<TGiven>) {
    place.create?.();
    let state = await restore();
    if (state.pending.some(({ type }) => type === 'publish')) {
      await advance(['publish']);
      state = await restore();
    }
    const given = await give(state, await statusOf(state, place));
    const ending = await advance(['publish']);
    return { ...(await handle.status()), ...ending, ...given };
  }

  /** Does these types of task, unless a runner is there to do them. */
  async function advance(only: Task['type'][]) {
    const ending: Pick<RunStatus, 'outcome' | 'refused'> = {};
    const onEvent = (event: TimedRunEvent): void => {
      if (event.event === 'run_completed') ending.outcome = event;
      if (event.event === 'run_paused' && event.reason === 'refused') {
        ending.refused = event.message;
        warn(options, event.message);
      }
      if (event.event === 'warning' || event.event === 'checks_completed') options.onEvent?.(event);
    };
    await runProtocol(await withStandIns({ onEvent }), { only }).catch((error: unknown) => {
      if (!hasCode(error, 'RUN_LOCKED')) throw error;
    });
    return ending;
  }

  async function restore(): Promise<RunState> {
    const run = await withStandIns();
    await (found.manifest ? checkReplays(run, found.manifest) : loadRecord(run));
    return RunState.restore(run);
  }

  async function withStandIns(more: RunOptions = {}): Promise<PreparedRun> {
    const needed = (await handle.needs()).agents;
    // The turns of an agent that was excluded are still on record.
    return withAgents((found.manifest?.agents ?? needed).map(standIn), { ...options, ...more });
  }

  function withAgents(agents: readonly Agent[], merged: RunOptions): PreparedRun {
    const input = (found.manifest?.input ?? { slug }) as StoredInput;
    return assemble(protocol, place, input, agents, merged, found.manifest);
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
    const { name, amendments } = run.protocol;
    const check = amendments?.dismiss;
    if (!check) throw invalidOption(`A ${name} run has nothing to dismiss.`, 'Answer without it.');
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

/** Has an unfinished run go on without an agent, where its protocol takes that as an amendment. */
export async function excludeAgent(state: RunState, value: string): Promise<void> {
  const run = state.run as PreparedRun;
  if (state.snapshot.status === 'done' || (await excluded(run)).includes(value)) return;
  const text = `Go on without ${value}.`;
  run.protocol.amendments?.exclude?.({ value, text }, state.scope());
  await giveDirection(state, text, { exclude: value });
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

async function excluded({
  protocol,
  place: { journal },
}: Pick<FoundRun, 'protocol' | 'place'>): Promise<string[]> {
  if (!protocol.amendments?.exclude) return [];
  return (await factsAndOffers(journal)).flatMap((fact) =>
    fact.type === 'user.directed' ? (fact.amendment?.exclude ?? []) : [],
  );
}
