import type { Clock } from '../engine/clock.js';
import { UsageError } from '../engine/errors.js';
import type { Journal } from '../engine/journal.js';
import { isObject } from '../engine/json.js';
import type { Overview } from '../engine/overview.js';
import type { Pause } from '../engine/pause.js';
import type { Instructions, RunControls } from '../engine/run.js';
import type { UsageTotals } from '../engine/usage.js';
import type { AnyProtocol } from './define-protocol.js';
import type { Host } from './host.js';
import type { RunStore } from './store.js';
import type { Tracing } from './tracing.js';

export type Environment = Readonly<Record<string, string | undefined>>;

/** What every protocol takes. */
export interface RunOptions extends RunControls {
  /** The project. Council and decide run wholly in memory without `cwd` and `runDir`. */
  cwd?: string;
  /** The environment of git, checks and `setup`. Defaults to `process.env`. */
  env?: Environment;
  /** Where runs are kept, listed and locked. Defaults to `.plenum/runs/` in `cwd`. */
  store?: RunStore;
  /** Names the run in its store. The same id resumes the run. */
  runId?: string;
  /** The run's directory, in place of `store` and `runId`. */
  runDir?: string;
  /** Keeps the facts somewhere else than in the run's directory. */
  journal?: Journal;
  /** The source of time, for tests. Defaults to the system's. */
  clock?: Clock;
  /** Added to every turn's prompt, or to the kinds of turn that it names. Stored with the run. */
  instructions?: Instructions;
  /** A finished run to follow on from: its id, slug, directory or journal. It is only read. */
  from?: string | Journal;
  /** Your own protocols, from `defineProtocol` or `with`, so that their runs can be opened. */
  protocols?: readonly AnyProtocol[];
  /** Defaults to Node's, or to the memory host where there is no Node. */
  host?: Host;
  /** Makes spans of the run, its rounds and its turns: `openTelemetry()` from `plenum/otel`. */
  tracing?: Tracing;
}

/** What every result has. */
export interface RunResult {
  /** `null` for a run that is not in a directory. */
  runDir: string | null;
  /** What `openRun` takes, for a run in the `store` that was given. */
  runId?: string;
  usage: UsageTotals;
  /** Present if an option was not understood. They are also `warning` events. */
  warnings?: string[];
}

/** The run waits for a person, an outside agent, a failed agent or a larger budget. */
export interface PausedResult extends RunResult {
  status: 'paused';
  pause: Pause;
  /** What is being decided, the likely cost of the rest, and the commands. */
  overview?: Overview;
}

/** The names of a protocol's own options. The compiler checks that none is missing. */
export type OptionNames<TOptions> = Record<Exclude<keyof TOptions, keyof RunOptions>, true>;

const RUN_OPTIONS: Record<keyof RunOptions, true> = {
  ...{ cwd: true, env: true, runId: true, runDir: true, journal: true, clock: true, host: true },
  ...{ signal: true, onEvent: true, onQuestion: true, budget: true, timeoutMs: true, limit: true },
  onLive: true,
  keepPause: true,
  allowNetwork: true,
  tracing: true,
  instructions: true,
  from: true,
  store: true,
  protocols: true,
};
const BUDGETS = ['maxCalls', 'maxCostUsd', 'maxTokens', 'maxWallClockMs'];

/** A warning for each option that would have no effect. */
export function unknownOptions(
  { name, turns }: { name: string; turns: object },
  options: RunOptions,
  own: object,
): string[] {
  const hint = (key: string): string =>
    key === 'machine' || key === 'turns' ? ` Use ${name}.with({ ${key} }).` : '';
  const kinds = isObject(options.instructions) ? Object.keys(options.instructions) : [];
  return [
    ...Object.entries(options)
      .filter(([key, value]) => value !== undefined && !(key in RUN_OPTIONS) && !(key in own))
      .map(([key]) => `${name} has no option "${key}", so it is ignored.${hint(key)}`),
    ...kinds
      .filter((kind) => !Object.hasOwn(turns, kind))
      .map(
        (kind) =>
          `${name} has no "${kind}" turn, so those instructions reach nobody. Its turns are: ${Object.keys(turns).join(', ')}.`,
      ),
  ];
}

/** Refuses invalid options. A limit that is misspelt or `NaN` would never be reached. */
export function checkOptions(options: RunOptions): void {
  const { budget, timeoutMs, instructions = '', onLive, tracing } = options;
  if (onLive && typeof onLive !== 'function')
    throw invalidOption('`onLive` is no function.', 'Give a function that takes each live event.');
  if (tracing && typeof tracing.follow !== 'function') {
    throw invalidOption(
      '`tracing` cannot follow a run.',
      'Give what `openTelemetry()` from plenum/otel returns.',
    );
  }
  const stray = Object.keys(budget ?? {}).find((name) => !BUDGETS.includes(name));
  if (stray !== undefined) {
    throw invalidOption(
      `A budget has no limit "${stray}".`,
      `Its limits are: ${BUDGETS.join(', ')}.`,
    );
  }
  for (const [name, limit] of Object.entries({ ...budget, timeoutMs })) {
    if (limit === undefined || limit > 0 || (limit === 0 && name !== 'timeoutMs')) continue;
    throw invalidOption(
      `${name} cannot be ${limit}.`,
      'Give a number above zero, or leave it out.',
    );
  }
  const texts: unknown[] = isObject(instructions) ? Object.values(instructions) : [instructions];
  if (texts.some((text) => text !== undefined && typeof text !== 'string')) {
    throw invalidOption(
      '`instructions` is not text.',
      'Give a text, or texts by the kind of turn.',
    );
  }
}

export function invalidOption(message: string, next: string): UsageError {
  return new UsageError('INVALID_OPTION', message, { next });
}
