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

/** A line that a comment is not on is 0. */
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

/** The reviews of one pull request. */
export function giteaReviews({ call, list, account }: GiteaApi, number: number) {
  const path = `/pulls/${number}/reviews`;

  async function commentsOf({ id, comments_count }: Review): Promise<ReviewComment[]> {
    return comments_count > 0 ? call<ReviewComment[]>('GET', `${path}/${id}/comments`) : [];
  }

  return {
    commentsOf,

    /** Oldest first. A request for a review is listed as one too, and so are drafts. */
    submitted: async () =>
      (await list<Review>(path)).filter(({ state }) => !/PENDING|REQUEST_REVIEW/.test(state)),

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
        // A post of ours that failed half way left it.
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
