import { RETIRED } from '../client.js';
import type { CommentData, GiteaApi } from './gitea-api.js';

export interface Review extends CommentData {
  state: 'APPROVED' | 'REQUEST_CHANGES' | 'COMMENT' | 'PENDING' | 'REQUEST_REVIEW';
  /** Whether branch protection counts it. */
  official: boolean;
  /** The diff has changed since. */
  stale: boolean;
  dismissed: boolean;
  commit_id: string;
  comments_count: number;
  submitted_at: string;
}

/** `position` is the new line and `original_position` the old one. The unused one is 0. */
export interface ReviewComment extends CommentData {
  path: string;
  position: number;
  original_position: number;
  created_at: string;
}

interface NewReview {
  event: 'APPROVED' | 'REQUEST_CHANGES' | 'COMMENT';
  body?: string;
  commit_id: string;
  comments?: { path: string; body: string; new_position?: number; old_position?: number }[];
}

/** How Gitea's own reason for a dismissal starts. */
const PUSHED = 'New commits pushed, approval review dismissed automatically';

/** The reviews of one pull request. */
export function giteaReviews({ call, list, timeline, account }: GiteaApi, number: number) {
  const path = `/pulls/${number}/reviews`;

  async function commentsOf({ id, comments_count }: Review): Promise<ReviewComment[]> {
    return comments_count > 0 ? call<ReviewComment[]>('GET', `${path}/${id}/comments`) : [];
  }

  return {
    commentsOf,

    /** Oldest first, without the drafts and review requests that Gitea lists among them. */
    submitted: async () =>
      (await list<Review>(path)).filter(({ state }) => !/PENDING|REQUEST_REVIEW/.test(state)),

    /** The ids of those that a push or Plenum dismissed, and no person. */
    lapsed: async (): Promise<number[]> => {
      const dismissals = (await timeline(number)).filter(({ type }) => type === 'dismiss_review');
      const reasons = new Map(dismissals.map(({ review_id, body }) => [review_id, body]));
      return [...reasons].flatMap(([id, why]) =>
        why === RETIRED || why.startsWith(PUSHED) ? id : [],
      );
    },

    /**
     * Gitea publishes an account's draft with its next review. So this resolves to false, and posts
     * nothing, while a person is drafting one under that account.
     */
    async submit(token: string, review: NewReview): Promise<boolean> {
      const login = await account(token);
      const reviews = await list<Review>(path, { token });
      const draft = reviews.find(({ state, user }) => state === 'PENDING' && user?.login === login);
      if (draft) {
        const at = `${path}/${draft.id}`;
        const drafted = await call<CommentData[]>('GET', `${at}/comments`, undefined, token);
        const isOurs = ({ body }: CommentData) => body.startsWith('<!-- plenum:');
        if (draft.body !== '' || !drafted.every(isOurs)) return false;
        // The draft is left over from a post of ours that failed halfway.
        await call('DELETE', at, undefined, token);
      }
      await call('POST', path, review, token);
      return true;
    },
  };
}

/** Each account's last approval or request for changes. Its earlier ones count for nothing. */
export function lastVerdicts(reviews: readonly Review[]): Review[] {
  const verdicts = reviews.filter(({ state }) => state !== 'COMMENT');
  return [...new Map(verdicts.map((review) => [review.user?.id, review])).values()];
}
