import { drive, type DriveOptions } from '../engine/drive.js';
import {
  hasCode,
  InterruptedError,
  messageOf,
  PausedError,
  PlenumError,
} from '../engine/errors.js';
import { emit, warn, type Listener, type RunCompleted, type RunEvent } from '../engine/events.js';
import { leaseLost, type Manifest, type RunSettings } from '../engine/journal.js';
import type { Overview } from '../engine/overview.js';
import { pauseFor, type Pause } from '../engine/pause.js';
import type { Scope } from '../engine/protocol.js';
import { replay } from '../engine/replay.js';
import { RunState } from '../engine/run-state.js';
import type { Awaitable } from '../engine/turn-definition.js';
import type { UsageTotals } from '../engine/usage.js';
import { displayNames } from '../roster/display-name.js';
import { recordOf } from './agent-like.js';
import type { RunPorts } from './definition.js';
import { saveDocuments } from './documents.js';
import { hostOf } from './host.js';
import { commandFor, nextStep } from './next-step.js';
import type { PausedResult, RunResult } from './options.js';
import { overviewOf } from './overview.js';
import type { PreparedRun } from './prepare-run.js';
import { settingsOf, store, versionOf, withoutCap } from './settings.js';
import { summaryOf } from './summary.js';
import { traced } from './tracing.js';

export type AnyResult = (RunResult & { status: string }) | PausedResult;

/** A call's result, before `wholeResult` adds the common fields, and its last event. */
type Ending = [{ status: string }, Extract<RunEvent, { event: 'run_completed' | 'run_paused' }>];

/**
 * Drives a run as far as it will go. Its events end with exactly one of `run_completed`,
 * `run_paused` and `error`.
 */
export async function runProtocol(
  run: PreparedRun,
  driving: DriveOptions = {},
): Promise<AnyResult> {
  const { resumes = !driving.only } = driving;
  // Without turns there is nothing to trace.
  if (!driving.only) Object.assign(run, traced(run));
  const [result, event] = await reportingFailure(run, () =>
    underLock(run, resumes, (settings) => driveToEnding(run, driving, settings)).catch(
      (error: unknown) => stopped(run, error),
    ),
  );
  emit(run, withRunId(run, event));
  return wholeResult(run, result, event.usage);
}

/** Adds the fields that every result has, such as `runDir` and `usage`. */
export function wholeResult(
  run: PreparedRun,
  result: { status: string },
  usage: UsageTotals,
): RunResult & { status: string } {
  const { protocol, place, ignored } = run;
  const runId = storedIdOf(run);
  return {
    ...result,
    ...(protocol.record && { slug: run.input.slug }),
    ...(ignored.length > 0 && { warnings: ignored }),
    runDir: place.dir,
    ...(runId && { runId }),
    usage,
  };
}

async function driveToEnding(
  run: PreparedRun,
  driving: DriveOptions,
  settings: RunSettings,
): Promise<Ending> {
  const { usage, pause, ...scope } = await drive(run, driving);
  await run.journal.confirmLock?.();
  // Lift the cap only if it is the pause's main reason. A user who resumes after fixing a failed
  // agent has not chosen to spend more.
  if (pause?.reason === 'budget' && pause.budget && !run.keepPause)
    await store(run, withoutCap(settings, pause.budget.limit));
  if (pause && !(await run.protocol.concludesAt?.(pause, scope))) {
    // With `only`, the caller has done one step and reads the status itself.
    const overview = driving.only ? undefined : await overviewOf(run, scope, usage, pause);
    return paused(run, pause, usage, overview, await run.protocol.progress?.(scope));
  }

  const ending = await completed(run, scope, usage, pause);
  // A run without a version is from an earlier release, and its manifest is left as it is.
  if (!pause && !run.protocol.record && settings.protocolVersion !== undefined) {
    const summary = await summaryOf(run, scope, { status: ending[0].status, usage });
    await store(run, { ...settings, finishedAfter: scope.facts.length, summary });
  }
  await saveDocuments(run, scope, pause, true);
  return ending;
}

/** The result of a run that has ended, and its `run_completed` event. */
export async function completed(
  run: PreparedRun,
  scope: Scope,
  usage: UsageTotals,
  pause?: Pause,
): Promise<[{ status: string }, RunCompleted]> {
  const { result, outputPath = null, report } = await resultOf(run, scope, pause);
  const ending = { status: result.status, output_path: outputPath, run_dir: run.place.dir, usage };
  return [result, { event: 'run_completed', ...ending, ...report }];
}

function paused(
  { place, keepPause }: PreparedRun,
  pause: Pause,
  usage: UsageTotals,
  overview?: Overview,
  progress?: object,
): Ending {
  const { reason, message } = pause;
  const next = nextStep(pause, place.reference, keepPause);
  const result = { status: 'paused', pause, ...(overview && { overview }) };
  const event = { reason, message, next, run_dir: place.dir, usage, ...progress };
  return [result, { event: 'run_paused', ...event, ...(overview && { overview }) }];
}

/** Turns a `PausedError` into a pause. Any other error ends the call. */
async function stopped(run: PreparedRun, cause: unknown): Promise<Ending> {
  const { reference } = run.place;
  if (run.signal?.aborted && !hasCode(cause, 'LEASE_LOST')) {
    const next =
      reference === null ? undefined : `Run ${commandFor('resume', reference)} to go on.`;
    throw new InterruptedError({ cause, next });
  }
  if (!(cause instanceof PausedError)) throw cause;
  const message = [cause.message, cause.next].join(' ').trim();
  const state = await RunState.restore(run);
  const pause = pauseFor([{ reason: 'refused', message }]);
  return paused(run, pause, state.usage, await overviewOf(run, state.scope(), state.usage, pause));
}

/** Takes the run's lock, brings its record up to date, does the work, and cleans up. */
export async function underLock<TResult>(
  run: PreparedRun,
  resumes: boolean,
  work: (settings: RunSettings) => Promise<TResult>,
): Promise<TResult> {
  const { protocol, place } = run;
  const { record } = protocol;
  if (run.signal?.aborted) throw new InterruptedError();
  place.create?.();
  const lost = new AbortController();
  const cleanUps = [await run.journal.lock(() => lost.abort()), () => run.workspace?.dispose()];
  cleanUps.push(() => hostOf(run.options).sandbox?.dispose?.(run.options));
  // Losing the lease stops the agents, as the caller's signal would.
  const { signal } = run;
  run.signal = signal ? AbortSignal.any([signal, lost.signal]) : lost.signal;
  try {
    const manifest = record ? undefined : await run.journal.readManifest();
    let settings = settingsOf(run, manifest);
    if (manifest) await checkReplays(run, manifest);
    // An amendment may give a finished run more to do, and another ending.
    const isAmended = manifest?.summary && (await run.journal.offers()).length > 0;
    if (!record) await store(run, { ...settings, ...(isAmended && { summary: undefined }) });

    const agents = run.agents.map(({ id }) => id);
    const opening = withRunId(run, { protocol: protocol.name, agents, run_dir: place.dir });
    const names = record && displayNames(run.agents.map(recordOf));
    const outside = run.agents.filter(({ launcher }) => launcher.delivery === 'outside');
    emit(run, {
      event: 'run_started',
      ...opening,
      ...(names && { display_names: names }),
      ...(outside.length > 0 && { outside: outside.map(({ id }) => id) }),
      ...protocol.announce?.(run.ports),
    });
    warn(run, ...run.ignored, ...(run.plan?.warnings ?? []));

    if (record) {
      cleanUps.push(() => record.close(run));
      const changes = resumes ? (run.changes ?? {}) : undefined;
      settings = settingsOf(run, await loadRecord(run));
      await record.open(run, { plan: run.plan, changes, settings, options: run.options });
      settings = settingsOf(run, await loadRecord(run));
      if (resumes) await store(run, settings);
    } else {
      const { output } = run.ports as RunPorts;
      if (output !== null) hostOf(run.options).files?.checkOutput(output, [], place.dir);
    }
    run.budget = { ...settings.budget, maxWallClockMs: run.options.budget?.maxWallClockMs };
    run.instructions = settings.instructions;
    run.parent = settings.parent;
    run.images = settings.images;
    const result = await work(settings);
    lost.signal.throwIfAborted();
    return result;
  } catch (error) {
    throw lost.signal.aborted ? leaseLost() : error;
  } finally {
    run.signal = signal;
    for (const step of cleanUps.reverse()) {
      await step()?.catch((error: unknown) => warn(run, `Cleaning up failed: ${messageOf(error)}`));
    }
  }
}

/** Adds `run_id` to an event, if the run is in the caller's store. */
export function withRunId<TEvent>(run: PreparedRun, event: TEvent): TEvent & { run_id?: string } {
  const runId = storedIdOf(run);
  return { ...event, ...(runId && { run_id: runId }) };
}

function storedIdOf({ options, place, protocol }: PreparedRun): string | null {
  return options.store && !protocol.record && place.reference !== place.dir
    ? place.reference
    : null;
}

/**
 * Loads the settings and calls of an external record into the run, and resolves to the settings.
 */
export async function loadRecord(run: PreparedRun): Promise<RunSettings | undefined> {
  const { settings, calls } = (await run.protocol.record?.read(run.ports)) ?? {};
  if (!settings) return undefined;
  const { instructions, parent, images } = settings;
  Object.assign(run, { recordedCalls: calls, instructions, parent, images });
  return settings;
}

/**
 * Refuses a stored run whose journal no longer replays. A protocol that has changed would otherwise
 * ask for the same turns again, and the user would pay twice.
 */
export async function checkReplays(run: PreparedRun, manifest: Manifest): Promise<void> {
  const { state, fault } = await replay(run);
  const { finishedAfter = Infinity } = manifest;
  // An amendment rightly gives a finished run more to do.
  const isAmended = state.facts.slice(finishedAfter).some((it) => 'amendment' in it);
  const hasAllFacts = state.facts.length >= finishedAfter && !isAmended;
  const goesOn = state.pending.some((task) => task.type !== 'publish' || !task.canonical);
  const why = fault ?? (hasAllFacts && goesOn && 'It had finished, and would go on.');
  if (!why) return;
  const protocol = `${run.protocol.name}, version ${versionOf(run.protocol)}`;
  throw new PlenumError(
    'PROTOCOL_CHANGED',
    `This run does not replay under the protocol ${protocol}. ${why}`,
    {
      next: 'Open it with the protocol as it was, restore its journal, or start a new run.',
    },
  );
}

async function resultOf(run: PreparedRun, scope: Scope, pause?: Pause) {
  if (run.protocol.result) return run.protocol.result(scope, pause);
  const { output } = scope.snapshot;
  const result = { status: 'completed', output };
  return { result, outputPath: (run.ports as RunPorts).output, report: { output } };
}

/** Ends the events with `error` if the work fails, as it does on bad input. */
export async function reportingFailure<TResult>(
  listener: Listener,
  work: () => Awaitable<TResult>,
) {
  try {
    return await work();
  } catch (error) {
    const known = error instanceof PlenumError ? error : undefined;
    const { code = 'UNEXPECTED_ERROR', exitCode = 1, next } = known ?? {};
    emit(listener, { event: 'error', code, exit_code: exitCode, message: messageOf(error), next });
    throw error;
  }
}
