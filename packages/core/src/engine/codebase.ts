import type { CheckResult } from './fact.js';

/** The port for the project's code: everything outside the deck. */
export interface Codebase {
  /** Whether the project is in git. Phases 5 to 8 need that. */
  isVersioned(): Promise<boolean>;
  /**
   * Creates the idea's branch unless it exists, at `from` if the repository knows that commit. With
   * `skipLeftOut`, the caller does not read `leftOut`, which takes a look at every file.
   */
  begin(branch: string, from?: string, how?: { skipLeftOut?: boolean }): Promise<BranchStart>;
  /** The last commit on the branch that changed code, or `undefined` without the branch. */
  tip(branch: CodeBranch): Promise<string | undefined>;
  /** Commits the code in the branch's worktree, if it changed. The user's hooks apply. */
  commit(branch: CodeBranch, message: CommitMessage): Promise<CodeCommit>;
  /**
   * The whole diff of the code up to `commit`, from `base` or else from where the commit left the
   * user's branch. `undefined` if the repository does not know the commit.
   */
  diff(branch: CodeBranch, commit: string, base?: string): Promise<string | undefined>;
  /** Whether the branch's code now differs from the reviewed change, from `base` to `commit`. */
  drift(branch: CodeBranch, commit: string, base?: string): Promise<Drift>;
  /** Other reasons why merging the branch would not add exactly the reviewed change. */
  mergeProblems?(branch: CodeBranch, commit: string, base?: string): Promise<MergeProblem[]>;
  /** Runs `setup` and then every check on exactly this commit. A failed setup is a failed check. */
  runChecks(request: ChecksRequest): Promise<CheckResult[]>;
  /**
   * Tries what an idea will need of the repository, and leaves nothing behind. It throws what
   * would stop the idea later, and resolves to warnings.
   */
  rehearse?(request: RehearsalRequest): Promise<string[]>;
  /** The files that agents may see, in the project as it is now or at a commit. */
  listFiles(commit?: string): Promise<string[]>;
  /** One of those files, or `undefined` if it is absent, binary or too large. */
  readFile(path: string, commit?: string): Promise<string | undefined>;
}

/** `none` also if the branch is gone. `unknown` if the repository lacks the commit. */
export type Drift = 'none' | 'changed' | 'unknown';

export interface MergeProblem {
  severity: 'violation' | 'warning';
  message: string;
}

export interface CodeBranch {
  name: string;
  /** Defaults to the last part of the name. */
  slug?: string;
  /** Files in the deck, relative to the project, that count as code for this idea. */
  alsoCode: readonly string[];
}

export interface BranchStart {
  /** The commit at which the branch starts. */
  base: string;
  /** The user's uncommitted files outside the deck, which the branch does not have. */
  leftOut: string[];
}

/** The commit's subject is `[<author>] <slug>: <description>`. */
export interface CommitMessage {
  slug: string;
  author: string;
  description: string;
}

export type CodeCommit =
  /** `commit` is the branch's `tip` afterwards, whether or not anything was committed. */
  | { status: 'committed'; commit: string }
  /** A hook refused it. The work is still in the worktree. */
  | { status: 'refused'; output: string };

export interface NamedCheck {
  name: string;
  command: string;
}

export interface ChecksRequest {
  branch: CodeBranch;
  commit: string;
  setup?: string;
  checks: readonly NamedCheck[];
  signal?: AbortSignal;
  /**
   * The slug of the idea that starts at this commit. Set for the baseline checks before its
   * implementation, where an earlier result may be reused.
   */
  baseOf?: string;
}

export interface RehearsalRequest {
  slug: string;
  /** The idea's task. A check's script may be missing if the task names it. */
  task?: string;
  /** The branch that holds the design, where the deck is not committed in the user's checkout. */
  designBranch?: string;
  /** The deck is on no forge, so none of its branches is pushed. */
  isLocal?: boolean;
  /** The branch that the idea starts from. Defaults to the user's checkout. */
  base?: string;
  /** Absent if the idea ends with its design. */
  build?: {
    branch: CodeBranch;
    setup?: string;
    checks: readonly NamedCheck[];
    /** Really runs the checks. By default it only looks for their programs. */
    runsChecks?: boolean;
  };
  /** Awaited before `setup` or a check runs. It throws to refuse. */
  trust?: () => void | Promise<void>;
  signal?: AbortSignal;
}
