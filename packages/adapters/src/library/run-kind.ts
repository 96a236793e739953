import type { Agent, AgentRecord, IdeaRequest, Manifest, Track } from '@plenum/core';
import type { RunPlan } from './conduct.js';
import type { RunOptions } from './run-options.js';
import type { RunPlace } from './run-place.js';

/** What `openRun` must know of a protocol to restore, resume and verify its runs. */
export interface RunKind {
  /** The protocol's name, as a manifest has it. */
  readonly protocol: string;
  /**
   * Puts a stored run together again. It writes nothing, and works with stand-ins for agents that
   * are not installed: what must be written goes in the plan's `open`.
   */
  plan(run: StoredRun, options: RestoreOptions): RunPlan | Promise<RunPlan>;
  /** Recomputes the outcome offline. `options.agents` are stand-ins. */
  verify(run: StoredRun, options: RestoreOptions): Promise<Verification>;
  /** Verifies a document that stands alone. Resolves to `undefined` if it is of another kind. */
  verifyDocument?(
    file: string,
    text: string,
  ): Verification | undefined | Promise<Verification | undefined>;
  /** For a kind without a manifest: every run of the project. */
  list?(root: string, options: RunOptions): Promise<RunPlace[]>;
  /** For a kind whose runs another clone may have started: fetches one. Resolves to any failure. */
  fetch?(root: string, name: string, options: RunOptions): Promise<string | undefined>;
  /** Whether another tool made the run, so that a look at it must not write. */
  isForeign?(run: StoredRun, options: RunOptions): Promise<boolean>;
  /** Defaults to the manifest's agents and no commands. */
  needs?(run: StoredRun, options: RunOptions): Promise<RunNeeds>;
  /** The changes that `plan` makes. A run with a manifest gets `replace` and `models` for free. */
  readonly changes?: readonly (keyof RunChanges)[];
  /** Takes direction that no question asked for. By default it becomes a `user.directed` fact. */
  direct?(run: StoredRun, text: string, options: RestoreOptions): Promise<void>;
}

export interface StoredRun {
  /** The project. */
  root: string;
  place: RunPlace;
  manifest?: Manifest;
}

export interface RestoreOptions extends RunOptions {
  /** One for each that the run needs, with the replacements. */
  agents: readonly Agent[];
  changes: RunChanges;
}

/** What the user may change, on record, when resuming. */
export interface RunChanges {
  exclude?: readonly string[];
  /** For an approved candidate idea, which has none yet. */
  participants?: readonly Agent[];
  /** By the id of the agent that leaves. */
  replace?: Readonly<Record<string, Agent>>;
  /** By agent id. The agents that are passed in already use these models. */
  models?: Readonly<Record<string, string>>;
  track?: Track;
  checks?: IdeaRequest['checks'];
  setup?: string;
  merge?: boolean;
  noVerify?: boolean;
  until?: 'final' | 'complete';
}

export interface RunNeeds {
  /** An agent whose turns are handed in has the adapter `manual`. */
  agents: AgentRecord[];
  /** Shell commands that come from the repository, such as checks, each with the file that has it. */
  commands: { source: string; command: string }[];
}

export interface Verification {
  /** The recomputed outcome, or the phase of an unfinished run. */
  outcome: string;
  /** The record holds if there are none. */
  violations: VerifyNote[];
  warnings: VerifyNote[];
}

export interface VerifyNote {
  file?: string;
  message: string;
}
