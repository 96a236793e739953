import type { ClientOptions } from '../client.js';
import type { CommentClient } from '../comment-client.js';
import { unless } from '../http.js';
import { gitlabApi } from './gitlab-api.js';

export function gitlabComments(options: ClientOptions, number: number): CommentClient {
  const { on, account } = gitlabApi(options);
  const request = on({ number });

  return {
    async pull() {
      const found = await request.call('GET');
      const { sha, state, source_branch, target_branch, diff_refs } = found;
      return {
        head: sha,
        headBranch: found.source_project_id === found.project_id ? source_branch : undefined,
        isOpen: state === 'opened',
        baseBranch: target_branch,
        baseCommit: diff_refs?.base_sha,
      };
    },

    account: () => account(options.tokens.shared),

    list: () => request.posts(),

    async add(body, anchor) {
      if (anchor && (await request.startThread(body, await request.diffRefs(), anchor))) return;
      await request.call('POST', anchor ? '/discussions' : '/notes', { body });
    },

    async update({ id, thread }, body, resolved) {
      const within = thread === undefined ? '' : `/discussions/${thread}`;
      // Update the body last: a retry skips a comment whose body is already right.
      if (within && resolved !== undefined)
        await unless([403], request.call('PUT', within, { resolved }));
      await request.call('PUT', `${within}/notes/${id}`, { body });
    },
  };
}
