import type { ClientOptions } from '../client.js';
import type { Comment, CommentClient } from '../comment-client.js';
import { giteaApi, toComment, type CommentData, type PullData } from './gitea-api.js';
import { giteaReviews } from './gitea-reviews.js';

export function giteaComments(options: ClientOptions, number: number): CommentClient {
  const api = giteaApi(options);
  const { call, list } = api;
  const reviews = giteaReviews(api, number);
  const token = options.tokens.shared;

  return {
    async pull() {
      const { head, base, state, merge_base } = await call<PullData>('GET', `/pulls/${number}`);
      return {
        head: head.sha,
        headBranch: head.repo_id === base.repo_id ? head.label : undefined,
        isOpen: state === 'open',
        baseBranch: base.ref,
        baseCommit: merge_base,
      };
    },

    account: () => api.account(token),

    async list() {
      const all: Comment[] = (await list<CommentData>(`/issues/${number}/comments`)).map(toComment);
      for (const review of await reviews.submitted()) {
        const inline = await reviews.commentsOf(review);
        all.push(...inline.map((it) => ({ ...toComment(it), thread: String(it.id) })));
      }
      return all;
    },

    async add(body, anchor) {
      // Gitea takes a comment on any line, but has none on a whole file.
      if (anchor && (anchor.line ?? anchor.oldLine) !== undefined) {
        const { head, path, line, oldLine } = anchor;
        const place = line === undefined ? { old_position: oldLine } : { new_position: line };
        const comments = [{ path, body, ...place }];
        if (await reviews.submit(token, { event: 'COMMENT', commit_id: head, comments })) return;
      }
      await call('POST', `/issues/${number}/comments`, { body });
    },

    async update({ id }, body) {
      await call('PATCH', `/issues/comments/${id}`, { body });
    },
  };
}
