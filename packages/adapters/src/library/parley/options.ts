import type { Codebase, IdeaOutcome, IdeaRequest, Transport, Workspace } from '@plenum/core';
import type { AgentLike } from '../agent-like.js';
import type { PausedResult, RunOptions, RunResult } from '../run-options.js';

/** Where an idea lives. Each port defaults to the one for the project at `cwd`. */
export interface DeckOptions extends Pick<RunOptions, 'cwd' | 'env' | 'signal' | 'clock'> {
  transport?: Transport;
  codebase?: Codebase;
  workspace?: Workspace;
  /** Skips the repository's commit hooks, as in git. */
  noVerify?: boolean;
  /** The subject of each commit, with `{agent}`, `{slug}` and `{description}`. */
  commitTemplate?: string;
  /** On a forge: the branch that a new idea starts from. Defaults to the remote's own default. */
  base?: string;
  /** Called just before the idea's checks or `setup` run, as the deck then has them. Throw to refuse. */
  trust?: (commands: { source: string; command: string }[]) => void | Promise<void>;
}

export interface ParleyOptions
  extends
    Omit<IdeaRequest, 'task' | 'context' | 'participants' | 'observers'>,
    DeckOptions,
    Omit<RunOptions, 'runId' | 'runDir'> {
  /** Leave it out to resume the idea that `slug` names. */
  task?: string;
  /** Two or more. They are the quorum. */
  participants: readonly AgentLike[];
  /** Heard after each design round, without a vote. */
  observers?: readonly AgentLike[];
  /** Files or folders whose texts are copied in beside the task. */
  context?: readonly string[];
  /** Stands for `slug`, and makes the call repeatable: it opens the idea once, and then resumes it. */
  runId?: string;
  /** What each participant's ping came to, for the record. */
  liveness?: Record<string, string>;
}

export type ParleyResult = (IdeaOutcome & RunResult) | (PausedResult & { slug: string });
