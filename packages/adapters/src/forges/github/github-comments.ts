import type { ClientOptions } from '../client.js';
import type { CommentClient } from '../comment-client.js';
import { allPages, unless } from '../http.js';
import { githubApi, ISSUE, PULL, toComment } from './github-api.js';

const ON_ISSUE = `${ISSUE}/comments`;
const ON_DIFF = `${PULL}/comments`;

export function githubComments(options: ClientOptions, number: number): CommentClient {
  const { api, account, at } = githubApi(options);
  const issue = { ...at, issue_number: number };
  const pull = { ...at, pull_number: number };

  return {
    async pull() {
      const { data } = await api(`GET ${PULL}`, pull);
      const { head, base, state } = data;
      const owner = (base as Partial<typeof base>).user?.login;
      return {
        head: head.sha,
        headBranch: head.label === `${owner}:${head.ref}` ? head.ref : undefined,
        isOpen: state === 'open',
        baseBranch: base.ref,
        baseCommit: base.sha,
      };
    },

    account: () => account(options.tokens.shared),

    async list() {
      const general = await allPages((page) => api(`GET ${ON_ISSUE}`, { ...issue, ...page }));
      const inline = await allPages((page) => api(`GET ${ON_DIFF}`, { ...pull, ...page }));
      const threads = inline.map((it) => ({ ...toComment(it), thread: String(it.id) }));
      return [...general.map(toComment), ...threads];
    },

    async add(body, anchor) {
      if (anchor) {
        const { head: commit_id, path, line, oldLine } = anchor;
        const place =
          line === undefined
            ? ({ line: oldLine, side: 'LEFT' } as const)
            : ({ line, side: 'RIGHT' } as const);
        const comment = { ...pull, body, commit_id, path };
        if (await unless([422], api(`POST ${ON_DIFF}`, { ...comment, ...place }))) return;
        if (await unless([422], api(`POST ${ON_DIFF}`, { ...comment, subject_type: 'file' })))
          return;
      }
      await api(`POST ${ON_ISSUE}`, { ...issue, body });
    },

    async update({ id, thread }, body) {
      const comment = { ...at, comment_id: Number(id), body };
      await (thread === undefined
        ? api('PATCH /repos/{owner}/{repo}/issues/comments/{comment_id}', comment)
        : api('PATCH /repos/{owner}/{repo}/pulls/comments/{comment_id}', comment));
    },
  };
}
