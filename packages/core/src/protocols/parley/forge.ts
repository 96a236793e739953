export type IdeaStage = 'design' | 'implementation';

/**
 * Checks the commit that merges the base into a branch. Resolves to a reason to refuse it, if any.
 */
export type MergeCheck = (commit: string) => Promise<string | undefined>;

/** The part of a transport that shows an idea as pull requests. The files stay canonical. */
export interface Forge {
  /**
   * Checks access before kickoff. Resolves to warnings about steps that a person will have to take,
   * and throws if the idea cannot run at all.
   */
  preflight(slug: string, branchPrefix?: string): Promise<string[]>;
  /** Fetches an idea that another clone may have started. Resolves to the reason if it cannot. */
  fetch(slug: string): Promise<string | undefined>;
  /** Creates the implementation branch with the record on it, and resolves to where its code starts. */
  branchOut(slug: string): Promise<string | undefined>;
  /**
   * Resolves to a reason not to build on or merge the idea's branches, if they hold unreviewed
   * code.
   */
  objection(slug: string): Promise<string | undefined>;
  /** The URLs of the pull requests that `mirror` has found or opened so far. */
  links(slug: string): Partial<Record<IdeaStage, string>>;
  /**
   * Pushes, and updates the forge to match the view. An outage is only a warning. For a while after
   * one the forge is not tried again, unless `last` is set.
   */
  mirror(view: ForgeView, last?: boolean, check?: MergeCheck): Promise<Mirrored>;
  /** Merges one stage with a merge commit, unless it is merged, and removes its branch. */
  merge(view: ForgeView, stage: IdeaStage, check?: MergeCheck): Promise<MergeResult>;
  /**
   * Merges the base into a stage's branch, after a refusal with the cause `behind`. The branch takes
   * the merge commit only if `check` resolves to no objection. Resolves to the reason if it did not.
   */
  updateBranch?(slug: string, stage: IdeaStage, check: MergeCheck): Promise<string | undefined>;
  /**
   * The comments that people with write access left on the idea's pull requests, except those for
   * which `isTaken` is true. Posts by Plenum, an agent's account or a bot are left out. An outage
   * is only a warning.
   */
  comments?(view: ForgeView, isTaken: (id: string) => boolean): Promise<NewComments>;
}

export interface NewComments {
  /** Those on the design come first. Within a pull request, the oldest comes first. */
  comments: PersonComment[];
  /** What was left out or could not be read, and why. */
  warnings: string[];
}

/** A comment, an inline comment or the text of a review. */
export interface PersonComment {
  /** Unique in the repository, and the same after an edit. */
  id: string;
  /** The login on the forge. */
  author: string;
  text: string;
  url: string;
  /** Where an inline comment stands. One on a whole file has no line. */
  place?: { path: string; line?: number };
}

/** What the forge should show, worked out from the files alone. Its texts are not escaped yet. */
export interface ForgeView {
  slug: string;
  /** The forge account of each participant that has one. No other is assigned or mentioned. */
  handles?: Readonly<Record<string, string>>;
  /** The design first. */
  requests: PullRequestView[];
}

export interface PullRequestView {
  stage: IdeaStage;
  title: string;
  /** The task, or the implementer's summary. */
  summary: string;
  participants: readonly string[];
  /** The deck files that the description links to. The first one holds `summary`. */
  files: string[];
  /** The stage's label and one `phase:` label. */
  labels: string[];
  /** `agreed`: everyone has signed and only the merge is left. */
  state: 'draft' | 'ready' | 'agreed' | 'abandoned';
  /** The branch has code that came after the remarks, so none of them may approve it. */
  hasNewCode?: boolean;
  /** The participants whose verdict is awaited. */
  awaited: string[];
  /** Oldest first. */
  remarks: Remark[];
  mergeMessage: string;
}

/** A signoff, a review, or an announcement by Plenum. */
export interface Remark {
  /** Identifies the remark, and stays the same when its file moves. */
  key: string;
  /** A participant, or `plenum`. */
  author: string;
  verdict: 'accept' | 'reserve' | 'block' | 'comment';
  /** False once a later draft, commit or verdict has taken its place. */
  stands: boolean;
  headline: string;
  text: string;
  /** The deck file that holds `text`. */
  file?: string;
  /** The participants that it asks for another look. */
  calls?: string[];
  /** The commit whose lines `findings` name. */
  commit?: string;
  findings?: { path: string; line: number; text: string }[];
}

export interface Mirrored {
  /** The warnings that no earlier call has returned. */
  warnings: string[];
  /** Without a token: exactly what is left for a person to do. */
  remaining?: string[];
}

export type MergeResult =
  | { status: 'merged' }
  /** `unreachable`: an outage, or no token. `refused` needs a person, or checks that are still running. */
  | {
      status: 'refused' | 'unreachable';
      reason: string;
      /** `behind`: the branch must first take in its base. `queued`: the forge will merge it later. */
      cause?: 'behind' | 'queued';
    };
