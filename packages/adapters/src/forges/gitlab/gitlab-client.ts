import { MERGE_POLL_MS, MERGE_POLLS } from '../client.js';
import type { ClientOptions, ForgeClient, Pull } from '../client.js';
import { ForgeError, unless } from '../http.js';
import { gitlabApi } from './gitlab-api.js';
import type { Discussion, MergeRequest, Project, User } from './gitlab-api.js';
import {
  forbidsMergeCommits,
  gitlabRules,
  mergeStatusReason,
  STILL_CHECKING,
} from './gitlab-rules.js';

const DRAFT_PREFIX = /^(?:\s*(?:draft:|\[draft\]|\(draft\)))+\s*/i;

export function gitlabClient(options: ClientOptions): ForgeClient {
  const { address, clock, signal } = options;
  const { call, list } = gitlabApi(options);
  const accounts = new Map<string, string>();
  let projectId: number | undefined;

  async function project(): Promise<Project> {
    const found = await call<Project>(
      'GET',
      `/projects/${projectId ?? encodeURIComponent(address.path)}`,
    );
    projectId = found.id;
    return found;
  }

  /** By number, since a project that has moved refuses writes under its old path. */
  const inProject = async (path: string) => `/projects/${projectId ?? (await project()).id}${path}`;
  const of = (pull: Pull, path = '') => inProject(`/merge_requests/${pull.number}${path}`);

  async function account(token: string): Promise<string> {
    const login =
      accounts.get(token) ?? (await call<User>('GET', '/user', undefined, token)).username;
    accounts.set(token, login);
    return login;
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
      const branch = await inProject(`/repository/branches/${encodeURIComponent(base)}`);
      return gitlabRules(
        found,
        await unless([403, 404], call<{ name: string }>('GET', branch)),
        // Approval rules exist only in paid tiers.
        (await unless(
          [403, 404],
          list<{ approvals_required: number }>(await inProject('/approval_rules')),
        )) ?? [],
      );
    },

    async find(branch) {
      const path = `/merge_requests?state=all&source_branch=${encodeURIComponent(branch)}`;
      const requests = await list<MergeRequest>(await inProject(path));
      // A fork may have a branch of the same name.
      return requests.filter((it) => it.source_project_id === it.project_id).map(toPull);
    },

    async create(source_branch, target_branch, wanted, description) {
      // An idea called "draft" would otherwise stay one for good.
      const title = `Draft: ${DRAFT_PREFIX.test(wanted) ? `Idea ${wanted}` : wanted}`;
      const fields = { source_branch, target_branch, title, description, squash: false };
      return toPull(await call<MergeRequest>('POST', await inProject('/merge_requests'), fields));
    },

    async edit(pull, { body, ready, close, addLabels, removeLabels }) {
      const fields = {
        description: body,
        title: ready ? pull.title.replace(DRAFT_PREFIX, '') : undefined,
        state_event: close ? 'close' : undefined,
        add_labels: addLabels.join(',') || undefined,
        remove_labels: removeLabels.join(',') || undefined,
      };
      if (Object.values(fields).some(Boolean)) await call('PUT', await of(pull), fields);
    },

    async involve(pull, assignees, reviewers) {
      // Those who are there come first: the free tier keeps only one.
      const all = async (there: string[], more: string[]) =>
        more.length > 0 ? idsOf([...there, ...more]) : undefined;
      const fields = {
        assignee_ids: await all(pull.assignees, assignees),
        reviewer_ids: await all(pull.reviewers, reviewers),
      };
      const now = toPull(await call<MergeRequest>('PUT', await of(pull), fields));
      return [
        ...(now.assignees.length === 0 ? assignees : []),
        ...(now.reviewers.length === 0 ? reviewers : []),
      ];
    },

    async listPosts(pull) {
      const discussions = await list<Discussion>(await of(pull, '/discussions'));
      return discussions.flatMap(({ id, notes: [first] }) => {
        if (!first) return [];
        const inForce = first.resolvable && !first.resolved ? ('thread' as const) : undefined;
        return { id, author: first.author.username, body: first.body, inForce };
      });
    },

    async post(pull, { token, verdict, body, head, inline }, present) {
      const missing = inline.filter(({ key }) => !present.has(key));
      const refs =
        missing.length > 0 && (await call<MergeRequest>('GET', await of(pull))).diff_refs;
      for (const comment of refs ? missing : []) {
        const { path: new_path, oldPath: old_path, line: new_line, oldLine: old_line } = comment;
        const place = { position_type: 'text', new_path, old_path, new_line, old_line };
        const thread = { body: comment.body, position: { ...refs, head_sha: head, ...place } };
        // A finding that GitLab cannot place is still in the body below.
        await unless([400], call('POST', await of(pull, '/discussions'), thread, token));
      }
      const isThread = verdict === 'block' || verdict === 'reserve';
      await call('POST', await of(pull, isThread ? '/discussions' : '/notes'), { body }, token);
    },

    async retire(pull, { id }) {
      await call('PUT', await of(pull, `/discussions/${id}`), { resolved: true });
    },

    async setApprovals(pull, approves) {
      if (approves.size === 0) return;
      const given = await call<{ approved_by?: { user: User }[] }>(
        'GET',
        await of(pull, '/approvals'),
      );
      for (const [token, wanted] of approves) {
        const login = await account(token);
        if (wanted === (given.approved_by ?? []).some(({ user }) => user.username === login))
          continue;
        // 401 here means that the account may not approve, as an author often may not.
        if (wanted)
          await unless(
            [401, 403, 409],
            call('POST', await of(pull, '/approve'), { sha: pull.head }, token),
          );
        else await unless([404], call('POST', await of(pull, '/unapprove'), {}, token));
      }
    },

    async merge(pull, sha, merge_commit_message) {
      const forbidden = forbidsMergeCommits(await project());
      if (forbidden) return forbidden;
      // The merge call itself ignores `squash: false`.
      let request = await call<MergeRequest>('PUT', await of(pull), { squash: false });
      const statusOf = ({ detailed_merge_status = 'mergeable' }: MergeRequest) =>
        detailed_merge_status;
      for (let polls = 1; polls < MERGE_POLLS; polls++) {
        if (request.sha === sha && !STILL_CHECKING.includes(statusOf(request))) break;
        await clock.sleep(MERGE_POLL_MS, signal);
        request = await call<MergeRequest>('GET', await of(pull));
      }
      if (request.state === 'merged') return undefined;
      if (statusOf(request) !== 'mergeable') return mergeStatusReason(statusOf(request));
      try {
        await call('PUT', await of(pull, '/merge'), { sha, merge_commit_message });
        return undefined;
      } catch (error) {
        if (!(error instanceof ForgeError) || error.isOutage) throw error;
        return error.status === 401 ? `The token may not merge into ${pull.base}.` : error.message;
      }
    },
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
