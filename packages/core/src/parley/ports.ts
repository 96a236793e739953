import type { CheckResult } from '../engine/fact.js';
import type { Forge, IdeaStage } from './forge.js';

export const DECK_DIR = 'parley-deck';

export type TransportName = 'local-dir' | 'github-pr' | 'gitlab-mr';

/** The port that reads a deck and publishes to it. Paths are relative to the deck and use `/`. */
export interface Transport {
  readonly name: TransportName;
  /** The slugs of the deck's ideas, sorted. */
  listIdeas(): Promise<string[]>;
  /** What concerns one idea. It changes nothing and runs no command from the deck. */
  read(slug: string): Promise<DeckFiles>;
  /** Gets ready to publish, and finishes a publication that a crash cut short. Needs the lock. */
  open(slug: string): Promise<void>;
  /** Writes and commits one publication: all of it or, until the next `open`, none. */
  publish(publication: Publication): Promise<void>;
  /** Frees what `open` took. */
  close(slug: string): Promise<void>;
  /** The committed versions of one of an idea's files, oldest first. Absent with no history. */
  history?(slug: string, path: string): Promise<PastVersion[]>;
  /** The branch that a new idea's record would be committed to. The idea keeps it. */
  recordBranch?(): Promise<string | undefined>;
  /** The commit for the idea's code to start from. Throws if the record cannot be written now. */
  baseOf?(slug: string): Promise<string | undefined>;
  /** Present where ideas are pull requests. */
  readonly forge?: Forge;
}

export interface DeckFiles {
  /**
   * `COOPERATION.md`, `meta/protocol-changelog.md`, the files under `ideas/<slug>/` and the notes
   * directly in `inbox/`, decoded, with LF line endings.
   */
  texts: ReadonlyMap<string, string>;
  /** Files in those places that are links, binary or too large, each with the reason. */
  unreadable: ReadonlyMap<string, string>;
  /** On a forge: whether the base branch has all of the idea, whoever merged it and however. */
  merged?: boolean;
}

export interface PastVersion {
  commit: string;
  /** Empty if the commit deleted the file. */
  text: string;
}

export interface Publication {
  slug: string;
  /** Which half of the idea this belongs to. A forge keeps each on a branch of its own. */
  stage: IdeaStage;
  /** An agent's id, or `plenum`. The user is always the committer. */
  author: string;
  /** The commit's subject is `[<author>] <slug>: <description>`. */
  description: string;
  /** Applied before `writes`. A move never replaces a file. */
  moves?: readonly { from: string; to: string }[];
  /** A file that is there keeps its encoding and line endings. */
  writes: Readonly<Record<string, string>>;
  /** This opens the idea. If it is refused, nothing of it may remain. */
  opening?: boolean;
}

/** The port for the project's code: everything outside the deck. */
export interface Codebase {
  /** Whether the project is in git. Phases 5 to 8 need that. */
  isVersioned(): Promise<boolean>;
  /** Creates the idea's branch unless it exists, at `from` if the repository knows that commit. */
  begin(branch: string, from?: string): Promise<BranchStart>;
  /** The last commit on the branch that changed code, or `undefined` without the branch. */
  tip(branch: CodeBranch): Promise<string | undefined>;
  /** Commits the code in the branch's worktree, if it changed. The user's hooks apply. */
  commit(branch: CodeBranch, message: CommitMessage): Promise<CodeCommit>;
  /**
   * The whole diff of the code up to `commit`, from `base` or else from where the commit left the
   * user's branch. `undefined` if the repository does not know the commit.
   */
  diff(branch: CodeBranch, commit: string, base?: string): Promise<string | undefined>;
  /** Whether the branch's code has left the change from `base` to `commit` that was reviewed. */
  drift(branch: CodeBranch, commit: string, base?: string): Promise<Drift>;
  /** What else keeps a merge of the branch from giving its base exactly the reviewed change. */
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

/** A branch that is gone has `none`. It is `unknown` if the repository lacks the commit. */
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

export type CommitMessage = Pick<Publication, 'slug' | 'author' | 'description'>;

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
  /** The commit is the base of this idea, whose implementer is about to start. An earlier result will do. */
  baseOf?: string;
}

export interface RehearsalRequest {
  slug: string;
  /** A script that it names may be missing. */
  task?: string;
  /** The branch that holds the design, where the deck is on a forge. */
  designBranch?: string;
  /** The branch that the idea starts from. Defaults to the user's checkout. */
  base?: string;
  /** Absent if the idea ends with its design. */
  build?: {
    branch: CodeBranch;
    setup?: string;
    checks: readonly NamedCheck[];
    /** Runs the checks too, where it would only look for their programs. */
    runsChecks?: boolean;
  };
  /** Awaited before `setup` or a check runs. It throws to refuse. */
  trust?: () => void | Promise<void>;
  signal?: AbortSignal;
}

/** What the Parley protocol needs from outside, for one idea. */
export interface ParleyPorts {
  slug: string;
  transport: Transport;
  codebase: Codebase;
}
