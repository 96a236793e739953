import type { Clock, Journal, Pause, RunControls, UsageTotals } from '@plenum/core';

export type Environment = Readonly<Record<string, string | undefined>>;

/** What `parley()`, `council()` and `decide()` all take. */
export interface RunOptions extends RunControls {
  /** The project. Council and decide run wholly in memory without `cwd` and `runDir`. */
  cwd?: string;
  /** The environment of git, checks and `setup`. Defaults to `process.env`. */
  env?: Environment;
  /** Names the run's directory under `.plenum/runs/`. The same id resumes the run. */
  runId?: string;
  /** The run's directory, in place of `runId`. */
  runDir?: string;
  /** Keeps the facts somewhere else than in the run's directory. */
  journal?: Journal;
  clock?: Clock;
}

/** What every result has. */
export interface RunResult {
  /** `null` for a run in memory. */
  runDir: string | null;
  usage: UsageTotals;
}

/** The run waits for a person, an outside agent, a failed agent or a larger budget. */
export interface PausedResult extends RunResult {
  status: 'paused';
  pause: Pause;
}
