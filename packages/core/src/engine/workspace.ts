/** The port that lends an agent a directory holding only what its turn may see. */
export interface Workspace {
  /** Leases that are open at the same time never share a directory, even for one agent. */
  lend(agent: string, view: View): Promise<Lease>;
  /** Removes the copies. Uncommitted work on a branch is kept for the next try. */
  dispose(): Promise<void>;
}

/** Paths are relative to the project and use `/`. */
export interface View {
  source: ViewSource;
  /** Files or directories of the source that must be absent, tracked by git or not. */
  hidden?: readonly string[];
  /** Texts laid over the source, after `hidden` is applied. */
  files?: Readonly<Record<string, string>>;
  /** The same for files that are not text, in base64. */
  bytes?: Readonly<Record<string, string>>;
  /** The same for symbolic links, with their targets. One that leads out is left out. */
  links?: Readonly<Record<string, string>>;
  /** Those of `files` and `bytes` that can be run. */
  executable?: readonly string[];
  /** Directories that must exist, so that the agent can write into them. */
  folders?: readonly string[];
  /** A shell command that prepares a `commit` or `branch` view, such as `npm ci`. */
  setup?: string;
}

export type ViewSource =
  | { type: 'empty' }
  /** A disposable copy of the user's tracked and untracked files, as they are now. */
  | { type: 'project' }
  /**
   * A disposable copy of one commit. With `instructionsFrom`, the files that instruct or set up
   * agents, such as `AGENTS.md`, are those of that other commit.
   */
  | { type: 'commit'; commit: string; instructionsFrom?: string }
  /** A worktree of the branch. Changes stay, except under `hidden` and `files`. */
  | { type: 'branch'; branch: string };

/** A directory that is lent to one agent for one attempt. */
export interface Lease {
  readonly dir: string;
  /** What the user should know about this view, such as a `setup` that failed. */
  readonly warnings: readonly string[];
  /** On a branch, the files that an earlier attempt changed and that are not committed yet. */
  readonly leftovers?: readonly string[];
  /** On a branch, the submodules. Changes in them do not stay. */
  readonly submodules?: readonly string[];
  /**
   * The files that the agent created, changed or removed and that will not stay. On a branch
   * those are only the ones under `hidden` and `files`, and in submodules.
   */
  changes(): Promise<string[]>;
  /** Reads a text file. It follows no link, and refuses what is binary or over the limit. */
  read(path: string): Promise<FileReading>;
  release(): Promise<void>;
}

export type FileReading =
  | { status: 'read'; text: string }
  | { status: 'missing' }
  /** `reason` completes the sentence "The file …", as in `is a symbolic link`. */
  | { status: 'refused'; reason: string };
