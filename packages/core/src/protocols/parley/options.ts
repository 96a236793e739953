import type { Workspace } from '../../engine/workspace.js';
import type { AgentLike } from '../../runtime/agent-like.js';
import type { NamedImage, NamedText } from '../../runtime/host.js';
import type { OptionNames, PausedResult, RunOptions, RunResult } from '../../runtime/options.js';
import type { IdeaOutcome } from './outcome.js';
import type { Codebase } from '../../engine/codebase.js';
import type { Transport } from './ports.js';
import type { IdeaRequest } from './request.js';

/** Where an idea lives. Each port defaults to the one for the project at `cwd`. */
export interface DeckOptions extends Pick<RunOptions, 'cwd' | 'env' | 'signal' | 'clock' | 'host'> {
  transport?: Transport;
  codebase?: Codebase;
  workspace?: Workspace;
  /** Skips the repository's commit hooks, as in git. */
  noVerify?: boolean;
  /** The subject of each commit, with `{agent}`, `{slug}` and `{description}`. */
  commitTemplate?: string;
  /** `user` makes you the author of each commit, with the agent in a `Plenum-Agent` trailer. */
  commitAuthor?: 'agent' | 'user';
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
  /** Defaults to the title of `plan`. Leave both out to resume the idea that `slug` names. */
  task?: string;
  /** Two or more. They are the quorum. */
  participants: readonly AgentLike[];
  /** Heard after each design round, without a vote. */
  observers?: readonly AgentLike[];
  /** Files, folders and named texts that are copied in beside the task. */
  context?: readonly (string | NamedText | NamedImage)[];
  /**
   * Used as the `slug`, and makes the call repeatable: the first opens the idea, and later ones
   * resume it.
   */
  runId?: string;
  /** What `rehearseParley` resolved to for this idea, so that the kickoff need not repeat it. */
  rehearsed?: readonly string[];
  /** The pace that every prompt asks for. It is recorded, and changes no agent's model. */
  speed?: 'fast' | 'balanced' | 'deep' | 'review';
  /** The result of each participant's ping, by id. It is stored in the kickoff receipt. */
  liveness?: Record<string, string>;
}

export type ParleyResult = (IdeaOutcome & RunResult) | (PausedResult & { slug: string });

/** What `openRun` takes for an idea. */
export type OpenIdeaOptions = Pick<
  DeckOptions,
  'transport' | 'codebase' | 'workspace' | 'commitTemplate' | 'commitAuthor' | 'trust'
>;

export const OPTIONS: OptionNames<ParleyOptions> = {
  ...{ task: true, participants: true, observers: true, context: true, slug: true, track: true },
  ...{ checks: true, setup: true, until: true, drafter: true, implementer: true, roles: true },
  ...{ deadline: true, strictGate: true, autoImplement: true, requireModelDiversity: true },
  ...{ solo: true, merge: true, handles: true, liveness: true, branchPrefix: true, base: true },
  ...{ transport: true, codebase: true, workspace: true, noVerify: true, commitTemplate: true },
  speed: true,
  ...{ commitAuthor: true, trust: true, rehearsed: true, record: true, plan: true, author: true },
  translate: true,
};
