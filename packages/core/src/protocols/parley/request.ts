import type { NamedCheck } from '../../engine/codebase.js';
import type { Agent } from '../../engine/launcher.js';
import type { Track } from './tracks.js';

/** What opens an idea. */
export interface IdeaRequest {
  /** The change to design and build, in the user's own words. */
  task: string;
  /**
   * The user's own plan, as markdown in any form. It is the draft: the participants sign it and it
   * is built, or one blocks it and round 1 opens.
   */
  plan?: string;
  /**
   * Has a participant translate the task into the deck's language first, for one more call. Agents
   * see both, and the original wins where they differ.
   */
  translate?: boolean;
  /** Two or more. They are the quorum. */
  participants: readonly Agent[];
  /** Each writes an inbox note after every design round, and is no part of the quorum. */
  observers?: readonly Agent[];
  /** Lower-case words joined by hyphens. Defaults to the task's first words. */
  slug?: string;
  /** What comes before the slug in the name of the code's branch. Defaults to `feature/`. */
  branchPrefix?: string;
  /**
   * On local-dir, where the deck's commits go. With `branch` they go to `idea/<slug>`, and the user's
   * branch and files do not change until `mergeIdea`. Defaults to `checkout`, the current branch.
   */
  record?: 'branch' | 'checkout';
  /** Defaults to `standard`. */
  track?: Track;
  /** Shell commands that must pass on the implementation. */
  checks?: string | readonly (string | NamedCheck)[];
  /** A shell command that prepares a fresh copy of the project, such as `npm ci`. */
  setup?: string;
  /** Texts that are copied into the prompt beside the task. */
  context?: readonly { name: string; text: string }[];
  /** Ends the idea with its design. */
  until?: 'final';
  /** The participant whose idea this is, who then drafts. Defaults to `user`. */
  author?: string;
  drafter?: string;
  implementer?: string;
  /** A point of view for a participant to take, by id. It gives its vote no extra weight. */
  roles?: Readonly<Record<string, string>>;
  /** `YYYY-MM-DD`. Past it, the user may go on without a participant that stays silent. */
  deadline?: string;
  /** Completion also needs a review with no finding at all, and a goal check. */
  strictGate?: boolean;
  /** Builds and completes without approvals, under stricter rules. Needs `checks`. */
  autoImplement?: boolean;
  /**
   * Asks the user, instead of only warning, if all reviewers share the implementer's model family.
   */
  requireModelDiversity?: boolean;
  /** The reason for running with one participant. It goes on record. */
  solo?: string;
  /** On a forge: approves in advance the merge of each pull request that is ready. */
  merge?: boolean;
  /** On a forge: the account of each participant that has one, for assigning and mentioning. */
  handles?: Readonly<Record<string, string>>;
}
