import type { Json } from '../engine/json.js';
import type { View } from '../engine/workspace.js';
import type { NamedText } from './host.js';
import type { RunOptions } from './options.js';

// What a host needs to review existing work: a change, or some documents.

/** At most one of these. With none, it is the uncommitted work, or else the branch. */
export interface SubjectRequest {
  /** `BASE..HEAD`, from their merge base, or one commit. */
  range?: string;
  staged?: boolean;
  /** The number or the URL of a pull or merge request. */
  pr?: number | string;
  /** The text of a unified diff. */
  diff?: string;
  /** Documents, by their paths. */
  files?: readonly string[];
}

export interface Subjects {
  /** Reads the subject as it is now, and changes nothing. `ownFiles` are the run's, and no part of it. */
  freeze(
    request: SubjectRequest,
    options: RunOptions,
    ownFiles: readonly string[],
  ): Promise<Subject>;
}

/** A snapshot of the work under review, as plain JSON. The user's later edits do not change it. */
export interface Subject {
  /** In words: `uncommitted work`, `main..feature`, `pull request #12`. */
  title: string;
  kind: 'change' | 'documents';
  /** Commits. The head has none while it is not committed. */
  base: string | null;
  head: string | null;
  files: SubjectFile[];
  /** The base's `CLAUDE.md`, `AGENTS.md` and `REVIEW.md`. */
  guides: NamedText[];
  /** Absent where there is no repository, or the diff fits none of its states. */
  views?: {
    head: View;
    base: View;
    /** The head with the base's guides, and without the repository's settings for agents. */
    forAgents: View;
  };
  /** Others may have written it, so even its `setup` needs the sandbox. */
  untrusted: boolean;
  request?: PullRequest;
  warnings: string[];
}

export interface SubjectFile {
  path: string;
  /** Where it was before a rename. */
  oldPath?: string;
  /** Why nobody is shown it. It then has no diff and no text. */
  skipped?: 'binary' | 'generated' | 'secret';
  /** Its part of the unified diff, with the header. Empty for a document. */
  diff: string;
  /** The whole of it at the head, unless it is deleted, unknown or over 1 MiB. */
  text?: string;
}

export interface PullRequest {
  url: string;
  number: number;
  /** The commit that was frozen. */
  head: string;
}

/** Runs commands that a model wrote. */
export interface Sandbox {
  /** Refuses, naming what to install, unless a sandbox works on this machine. */
  check(options: RunOptions): Promise<void>;
  /** Runs the command in a fresh copy. Only an interruption rejects. */
  run(request: SandboxRequest, root: string, options: RunOptions): Promise<SandboxResult>;
  /** Removes what was kept between the commands that ran with this very `options` object. */
  dispose?(options: RunOptions): Promise<void>;
}

export interface SandboxRequest {
  view: View;
  /** Runs first, with the network open. */
  setup?: { command: string; sandboxed: boolean };
  /** A unified diff, applied after `setup`. */
  patch?: string;
  /** Written last, so that no patch can change them. */
  files: readonly { path: string; content: string }[];
  command: string;
  timeoutMs: number;
  /** `false` is for a machine that is itself disposable. */
  sandboxed: boolean;
}

export interface SandboxResult {
  /** `not-started`: the setup failed, the patch did not apply, or there is no such program. */
  status: 'passed' | 'failed' | 'timed-out' | 'not-started';
  exitCode: number | null;
  /** The end of what it printed, or why it did not start. Scrubbed of secrets. */
  output: string;
}

/** Comments on a pull or merge request. */
export interface Comments {
  /** Refuses unless there is a token that the forge accepts. */
  check(request: PullRequest, options: RunOptions): Promise<void>;
  /** The `memory` of the last post by the account that posts, and no other's. `null` if it is damaged. */
  recall(request: PullRequest, options: RunOptions): Promise<Json | undefined>;
  /** Makes the pull request show this post. Existing comments are updated, never posted twice. */
  post(request: PullRequest, post: Post, options: RunOptions): Promise<{ warnings: string[] }>;
}

/** No text in it is trusted: each is made inert. */
export interface Post {
  summary: { headline: string; text: string };
  /** Kept out of sight in the summary, for `recall`. */
  memory: Json;
  /**
   * Comments on lines. If the forge does not show a line, its comment goes on the file or request.
   */
  inline: InlinePost[];
  /** Earlier inline comments to close. One that is in neither list is left as it is. */
  settled: { key: string; why: string }[];
}

/** A removed line has only `oldLine`, an added one only `line`, and an unchanged one both. */
export interface InlinePost {
  /** Identifies the comment, so that a later post can update it. */
  key: string;
  headline: string;
  text: string;
  file: string;
  /** Where the file was before a rename, or else `file`. */
  oldFile: string;
  line?: number;
  oldLine?: number;
}
