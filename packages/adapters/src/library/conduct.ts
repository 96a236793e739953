import path from 'node:path';
import { drive, InterruptedError, messageOf, PlenumError, secretsIn } from '@plenum/core';
import { orPause, systemClock, UsageError } from '@plenum/core';
import type { Agent, DriveOptions, Outcome, Protocol, ProtocolSnapshot } from '@plenum/core';
import type { JsonObject, Run, RunEvent, Workspace } from '@plenum/core';
import { fileTranscripts } from '../stores/file-transcripts.js';
import { scratchDir } from '../system/scratch.js';
import { handOverIfAsked } from './hand-over.js';
import { bindManifest, type Binding } from './manifest.js';
import { commandFor, nextStep } from './next-step.js';
import type { PausedResult, RunOptions, RunResult } from './run-options.js';
import type { RunPlace } from './run-place.js';

const BUDGETS = ['maxCalls', 'maxCostUsd', 'maxWallClockMs'];

/** A run of any protocol, put together. Making one writes nothing. */
export interface RunPlan<
  TSnapshot extends ProtocolSnapshot = ProtocolSnapshot,
  TPorts = unknown,
  TResult extends { status: string } = { status: string },
> {
  protocol: Protocol<TSnapshot, TPorts>;
  ports: TPorts;
  agents: readonly Agent[];
  place: RunPlace;
  /** Disposed of when the sitting ends. */
  workspace?: Workspace;
  /** Leave it out for a run that is restored, or whose record is not a manifest. */
  binding?: Binding;
  /** Under the lock, before anything is driven. */
  open?(run: Run<TSnapshot, TPorts>, driving: DriveOptions): Promise<void>;
  /** Under the lock, however the sitting ended, even if `open` failed. */
  close?(run: Run<TSnapshot, TPorts>): Promise<void>;
  /** Joins `run_started`. */
  announcement?: JsonObject;
  /** Whether this pause is a result to report, although an answer could take the run further. */
  concludesAt?(
    outcome: Outcome<TSnapshot>,
    run: Run<TSnapshot, TPorts>,
  ): boolean | Promise<boolean>;
  /** Under the lock, once the machine has finished. It may be called again for a finished run. */
  conclude(
    outcome: Outcome<TSnapshot>,
    run: Run<TSnapshot, TPorts>,
  ): Conclusion<TResult> | Promise<Conclusion<TResult>>;
}

export interface Conclusion<TResult> {
  result: TResult;
  outputPath?: string | null;
  /** Joins `run_completed`. A terminal shows its `summary` and its `next` step. */
  report?: { summary?: string; next?: string; [field: string]: unknown };
}

/**
 * Conducts one sitting of a run: takes its lock, binds it to its inputs, drives it, and cleans up.
 * The events end with exactly one of `run_completed`, `run_paused` and `error`.
 */
export async function conduct<
  TSnapshot extends ProtocolSnapshot,
  TPorts,
  TResult extends { status: string },
>(
  plan: RunPlan<TSnapshot, TPorts, TResult>,
  options: RunOptions = {},
  driving: DriveOptions = {},
): Promise<(TResult & RunResult) | PausedResult> {
  handOverIfAsked(plan, options);
  const { dir: runDir, reference } = plan.place;
  const run = runOf(plan, options);
  const now = (): string => (run.clock ?? systemClock).now().toISOString();
  const emit = (event: RunEvent): void => run.onEvent?.({ ...event, at: now() });
  const cleanUps: (() => Promise<void> | undefined)[] = [];

  const sit = async (): Promise<[(TResult & RunResult) | PausedResult, RunEvent]> => {
    const agents = distinctIds(plan.agents);
    checkLimits(options);
    if (run.signal?.aborted) throw new InterruptedError();
    prepareScratch(runDir);
    cleanUps.push(await run.journal.lock(), () => run.workspace?.dispose());
    await bindManifest(run, plan.binding, now());
    const opening = { protocol: run.protocol.name, agents, run_dir: runDir };
    emit({ event: 'run_started', ...opening, ...plan.announcement });
    cleanUps.push(() => plan.close?.(run));
    const outcome = await orPause(run, async () => {
      await plan.open?.(run, driving);
      return drive(run, driving);
    });
    const { usage, pause } = outcome;
    if (pause && !(await plan.concludesAt?.(outcome, run))) {
      const { reason, message } = pause;
      return [
        { status: 'paused', pause, runDir, usage },
        {
          event: 'run_paused',
          reason,
          message,
          next: nextStep(pause, reference),
          run_dir: runDir,
          usage,
        },
      ];
    }
    const { result, outputPath = null, report } = await plan.conclude(outcome, run);
    const ending = { status: result.status, output_path: outputPath, run_dir: runDir, usage };
    return [
      { ...result, runDir, usage },
      { event: 'run_completed', ...ending, ...report },
    ];
  };

  const cleanUp = async (): Promise<void> => {
    for (const step of cleanUps.reverse()) {
      await step()?.catch((error: unknown) => {
        emit({ event: 'warning', message: `Cleaning up failed: ${messageOf(error)}` });
      });
    }
  };

  const [result, ending] = await sit()
    .finally(cleanUp)
    .catch((cause: unknown) => {
      const next =
        reference === null ? undefined : `Run ${commandFor('resume', reference)} to go on.`;
      const error = run.signal?.aborted ? new InterruptedError({ cause, next }) : cause;
      emit(errorEvent(error));
      throw error;
    });
  emit(ending);
  return result;
}

/** The engine's view of a plan. */
export function runOf<TSnapshot extends ProtocolSnapshot, TPorts>(
  { protocol, ports, agents, workspace, place }: RunPlan<TSnapshot, TPorts>,
  { env = process.env, clock, signal, onEvent, onQuestion, budget, timeoutMs, limit }: RunOptions,
): Run<TSnapshot, TPorts> {
  const transcripts = place.dir === null ? undefined : fileTranscripts(place.dir, secretsIn(env));
  const controls = { signal, onEvent, onQuestion, budget, timeoutMs, limit };
  const { journal } = place;
  return { protocol, ports, agents, workspace, journal, transcripts, clock, ...controls };
}

/** Does what comes before `conduct`, so that bad input too ends the events with `error`. */
export async function reportingFailure<TOptions extends RunOptions, TPrepared>(
  options: TOptions,
  prepare: (options: TOptions) => TPrepared | Promise<TPrepared>,
): Promise<TPrepared> {
  try {
    return await prepare(options);
  } catch (error) {
    const at = (options.clock ?? systemClock).now().toISOString();
    options.onEvent?.({ ...errorEvent(error), at });
    throw error;
  }
}

function errorEvent(error: unknown): Extract<RunEvent, { event: 'error' }> {
  const known = error instanceof PlenumError ? error : undefined;
  return {
    event: 'error',
    code: known?.code ?? 'UNEXPECTED_ERROR',
    exit_code: known?.exitCode ?? 1,
    message: messageOf(error),
    next: known?.next,
  };
}

/** A run under `.plenum/` must never show up in `git status`. */
export function prepareScratch(runDir: string | null): void {
  if (runDir === null) return;
  const scratch = path.resolve(runDir, '../..');
  if (path.basename(scratch) === '.plenum') scratchDir(path.dirname(scratch));
}

function distinctIds(agents: readonly Agent[]): string[] {
  const ids = agents.map(({ id }) => id);
  const twice = ids.find((id, index) => ids.indexOf(id) !== index);
  if (twice === undefined) return ids;
  throw new UsageError('DUPLICATE_AGENT', `Two agents have the id "${twice}".`, {
    next: 'Give each agent an id of its own.',
  });
}

/** A limit that is misspelt or `NaN` would never be reached. */
function checkLimits({ budget, timeoutMs }: RunOptions): void {
  const stray = Object.keys(budget ?? {}).find((name) => !BUDGETS.includes(name));
  if (stray !== undefined) {
    throw new UsageError('INVALID_OPTION', `A budget has no limit "${stray}".`, {
      next: `Its limits are: ${BUDGETS.join(', ')}.`,
    });
  }
  for (const [name, limit] of Object.entries({ ...budget, timeoutMs })) {
    if (limit === undefined || limit > 0 || (limit === 0 && name !== 'timeoutMs')) continue;
    throw new UsageError('INVALID_OPTION', `${name} cannot be ${limit}.`, {
      next: 'Give a number above zero, or leave it out.',
    });
  }
}
