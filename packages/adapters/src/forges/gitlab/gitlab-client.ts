import { remembering } from '../client.js';
import type { ClientOptions, ForgeClient, Pull } from '../client.js';
import { ForgeError, unless } from '../http.js';
import { gitlabApi } from './gitlab-api.js';
import type { MergeRequest, Project, User } from './gitlab-api.js';
import { gitlabConversation } from './gitlab-conversation.js';
import { gitlabMerge } from './gitlab-merge.js';
import {
  DEVELOPER,
  gitlabRules,
  MAINTAINER,
  refusesAuthor,
  type PushRule,
} from './gitlab-rules.js';

const DRAFT_PREFIX = /^(?:\s*(?:draft:|\[draft\]|\(draft\)))+\s*/i;

export function gitlabClient(options: ClientOptions): ForgeClient {
  const api = gitlabApi(options);
  const { call, list, project, inProject, on } = api;
  const account = remembering(api.account);
  let fork: Project | undefined;

  async function forkOf(): Promise<Project | undefined> {
    if (options.fork === undefined) return undefined;
    return (fork ??= await call<Project>('GET', `/projects/${encodeURIComponent(options.fork)}`));
  }

  /** A project's `permissions` leave out the groups that were invited to it, and an admin's rights. */
  async function levelIn({ id, permissions = {} }: Project): Promise<number | undefined> {
    const levels = Object.values(permissions).flatMap((it) => it?.access_level ?? []);
    if (Math.max(...levels) < MAINTAINER) {
      const user = await call<User & { is_admin?: boolean }>('GET', '/user');
      const membership = `/projects/${id}/members/all/${user.id}`;
      const member = await unless([403, 404], call<{ access_level: number }>('GET', membership));
      if (member) levels.push(member.access_level);
      if (user.is_admin) levels.push(MAINTAINER);
    }
    return levels.length > 0 ? Math.max(...levels) : undefined;
  }

  async function idsOf(logins: string[]): Promise<number[]> {
    const users: User[] = [];
    for (const login of logins) {
      users.push(...(await call<User[]>('GET', `/users?username=${encodeURIComponent(login)}`)));
    }
    return users.map(({ id }) => id);
  }

  return {
    account,

    async inspect(base) {
      const found = await project();
      const source = await forkOf();
      const level = await levelIn(found);
      if (found.archived || ((source ? await levelIn(source) : level) ?? DEVELOPER) < DEVELOPER) {
        throw new ForgeError(
          403,
          'The project is archived, or the token is below the Developer role.',
        );
      }
      const branch = await inProject(`/repository/branches/${encodeURIComponent(base)}`);
      const protection = await unless([403, 404], call<{ name: string }>('GET', branch));
      // Approval rules exist only in paid tiers.
      const rules = list<{ approvals_required: number }>(await inProject('/approval_rules'));
      return gitlabRules(found, level, protection, (await unless([403, 404], rules)) ?? []);
    },

    async repository() {
      const found = await project();
      return {
        path: found.path_with_namespace,
        parent: found.forked_from_project?.path_with_namespace,
        mayWrite: ((await levelIn(found)) ?? 0) >= DEVELOPER,
      };
    },

    async refusesAuthor(email) {
      // Push rules exist only in paid tiers, and a project without one answers `null`.
      const asked = call<PushRule | null>('GET', await inProject('/push_rule'));
      return refusesAuthor((await unless([403, 404], asked)) ?? {}, email);
    },

    async find(branch) {
      const path = `/merge_requests?state=all&source_branch=${encodeURIComponent(branch)}`;
      const requests = await list<MergeRequest>(await inProject(path));
      // Someone else's fork may have a branch of the same name.
      const source = await forkOf();
      return requests
        .filter((it) => it.source_project_id === (source?.id ?? it.project_id))
        .map(toPull);
    },

    async create(source_branch, target_branch, wanted, description) {
      // If the title itself starts with "draft:", the request could never be marked ready.
      const title = `Draft: ${DRAFT_PREFIX.test(wanted) ? `Idea ${wanted}` : wanted}`;
      const fields = { source_branch, target_branch, title, description, squash: false };
      const source = await forkOf();
      // A request is made in the project that has its branch.
      const path = source
        ? `/projects/${source.id}/merge_requests`
        : await inProject('/merge_requests');
      const target_project_id = source && (await project()).id;
      return toPull(await call<MergeRequest>('POST', path, { ...fields, target_project_id }));
    },

    async edit(pull, { body, ready, close, addLabels, removeLabels }) {
      const fields = {
        description: body,
        title: ready ? pull.title.replace(DRAFT_PREFIX, '') : undefined,
        state_event: close ? 'close' : undefined,
        add_labels: addLabels.join(',') || undefined,
        remove_labels: removeLabels.join(',') || undefined,
      };
      if (Object.values(fields).some(Boolean)) await on(pull).call('PUT', '', fields);
    },

    async involve(pull, assignees, reviewers) {
      // Existing people come first, because the free tier keeps only one.
      const all = async (there: string[], more: string[]) =>
        more.length > 0 ? idsOf([...there, ...more]) : undefined;
      const fields = {
        assignee_ids: await all(pull.assignees, assignees),
        reviewer_ids: await all(pull.reviewers, reviewers),
      };
      const now = toPull(await on(pull).call('PUT', '', fields));
      return [
        ...(now.assignees.length === 0 ? assignees : []),
        ...(now.reviewers.length === 0 ? reviewers : []),
      ];
    },

    listPosts: (pull) => on(pull).posts(),

    conversation: (pull) => gitlabConversation({ call, list, inProject }, pull),

    async post(pull, { token, verdict, body, head, inline }, present) {
      const missing = inline.filter(({ key }) => !present.has(key));
      const refs = missing.length > 0 ? await on(pull).diffRefs() : null;
      for (const comment of missing) {
        // A finding that GitLab cannot place is still in the body below.
        await on(pull).startThread(comment.body, refs, { ...comment, head }, token);
      }
      const isThread = verdict === 'block' || verdict === 'reserve';
      await on(pull).call('POST', isThread ? '/discussions' : '/notes', { body }, token);
    },

    async retire(pull, { thread = '' }) {
      await on(pull).call('PUT', `/discussions/${thread}`, { resolved: true });
    },

    async setApprovals(pull, approves) {
      if (approves.size === 0) return;
      const given = await on(pull).call<{ approved_by?: { user: User }[] }>('GET', '/approvals');
      for (const [token, wanted] of approves) {
        const login = await account(token);
        if (wanted === (given.approved_by ?? []).some(({ user }) => user.username === login))
          continue;
        const ask = (path: string, body: object) => on(pull).call('POST', path, body, token);
        // 401 here means that the account may not approve, as an author often may not.
        if (wanted) await unless([401, 403, 409], ask('/approve', { sha: pull.head }));
        else await unless([404], ask('/unapprove', {}));
      }
    },

    merge: gitlabMerge(options, api),
  };
}

function toPull(request: MergeRequest): Pull {
  const loginsOf = (users?: User[] | null) => (users ?? []).map(({ username }) => username);
  const { state } = request;
  return {
    number: request.iid,
    url: request.web_url,
    state: state === 'merged' || state === 'closed' ? state : 'open',
    isDraft: request.draft ?? DRAFT_PREFIX.test(request.title),
    title: request.title,
    body: request.description ?? '',
    author: request.author.username,
    head: request.sha,
    base: request.target_branch,
    labels: request.labels,
    assignees: loginsOf(request.assignees),
    reviewers: loginsOf(request.reviewers),
  };
}
