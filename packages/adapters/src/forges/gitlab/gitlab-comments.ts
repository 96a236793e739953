import type { ClientOptions } from '../client.js';
import type { CommentClient } from '../comment-client.js';
import { unless } from '../http.js';
import {
  gitlabApi,
  type Discussion,
  type MergeRequest,
  type Project,
  type User,
} from './gitlab-api.js';

export function gitlabComments(options: ClientOptions, number: number): CommentClient {
  const { call, list } = gitlabApi(options);
  let project: Promise<Project> | undefined;
  /** By number, since a project that has moved refuses writes under its old path. */
  async function of(path = ''): Promise<string> {
    project ??= call<Project>('GET', `/projects/${encodeURIComponent(options.address.path)}`);
    return `/projects/${(await project).id}/merge_requests/${number}${path}`;
  }

  return {
    async pull() {
      const { sha, state, target_branch, diff_refs } = await call<MergeRequest>('GET', await of());
      return {
        head: sha,
        isOpen: state === 'opened',
        baseBranch: target_branch,
        baseCommit: diff_refs?.base_sha,
      };
    },

    account: async () => (await call<User>('GET', '/user')).username,

    async list() {
      const discussions = await list<Discussion>(await of('/discussions'));
      return discussions.flatMap(({ id, notes: [first] }) => {
        if (!first) return [];
        const { author, body, resolvable } = first;
        return {
          id: String(first.id),
          author: author.username,
          body,
          thread: resolvable ? id : undefined,
        };
      });
    },

    async add(body, anchor) {
      if (!anchor) {
        await call('POST', await of('/notes'), { body });
        return;
      }
      const { diff_refs } = await call<MergeRequest>('GET', await of());
      const {
        head: head_sha,
        path: new_path,
        oldPath: old_path,
        line: new_line,
        oldLine: old_line,
      } = anchor;
      const position = {
        ...diff_refs,
        head_sha,
        position_type: 'text',
        new_path,
        old_path,
        new_line,
        old_line,
      };
      if (await unless([400], call('POST', await of('/discussions'), { body, position }))) return;
      await call('POST', await of('/discussions'), { body });
    },

    async update({ id, thread }, body, resolved) {
      if (thread === undefined) {
        await call('PUT', await of(`/notes/${id}`), { body });
        return;
      }
      // The body goes last: once it is as wanted, nothing is tried again.
      if (resolved !== undefined)
        await unless([403], call('PUT', await of(`/discussions/${thread}`), { resolved }));
      await call('PUT', await of(`/discussions/${thread}/notes/${id}`), { body });
    },
  };
}
