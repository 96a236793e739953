import type { ClientOptions } from '../client.js';
import type { Comment, CommentClient } from '../comment-client.js';
import { allPages, unless } from '../http.js';
import { githubApi } from './github-api.js';
import { githubClient } from './github-client.js';

const ON_ISSUE = '/repos/{owner}/{repo}/issues/{issue_number}/comments';
const ON_DIFF = '/repos/{owner}/{repo}/pulls/{pull_number}/comments';

export function githubComments(options: ClientOptions, number: number): CommentClient {
  const api = githubApi(options)(options.tokens.shared);
  const [owner = '', repo = ''] = options.address.path.split('/');
  const issue = { owner, repo, issue_number: number };
  const pull = { owner, repo, pull_number: number };

  return {
    async pull() {
      const { data } = await api('GET /repos/{owner}/{repo}/pulls/{pull_number}', pull);
      const { head, base, state } = data;
      return {
        head: head.sha,
        isOpen: state === 'open',
        baseBranch: base.ref,
        baseCommit: base.sha,
      };
    },

    account: () => githubClient(options).account(options.tokens.shared),

    async list() {
      const general = await allPages(async (page) => {
        const { data, headers } = await api(`GET ${ON_ISSUE}`, { ...issue, per_page: 100, page });
        return { items: data.map(toComment), link: headers.link };
      });
      const inline = await allPages(async (page) => {
        const { data, headers } = await api(`GET ${ON_DIFF}`, { ...pull, per_page: 100, page });
        return {
          items: data.map((it) => ({ ...toComment(it), thread: String(it.id) })),
          link: headers.link,
        };
      });
      return [...general, ...inline];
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
      const comment = { owner, repo, comment_id: Number(id), body };
      await (thread === undefined
        ? api('PATCH /repos/{owner}/{repo}/issues/comments/{comment_id}', comment)
        : api('PATCH /repos/{owner}/{repo}/pulls/comments/{comment_id}', comment));
    },
  };
}

function toComment(data: { id: number; user: { login: string } | null; body?: string }): Comment {
  return { id: String(data.id), author: data.user?.login ?? '', body: data.body ?? '' };
}
