import { MERGE_POLL_MS, MERGE_POLLS, remembering } from '../client.js';
import type { ClientOptions, ForgeClient, Pull } from '../client.js';
import { ForgeError, unless } from '../http.js';
import { gitlabApi } from './gitlab-api.js';
import type { MergeRequest, User } from './gitlab-api.js';
import { gitlabConversation } from './gitlab-conversation.js';
import {
  forbidsMergeCommits,
  gitlabRules,
  mergeStatusReason,
  STILL_CHECKING,
} from './gitlab-rules.js';

const DRAFT_PREFIX = /^(?:\s*(?:draft:|\[draft\]|\(draft\)))+\s*/i;

export function gitlabClient(options: ClientOptions): ForgeClient {
  const { clock, signal } = options;
  const { call, list, project, inProject, on, ...api } = gitlabApi(options);
  const account = remembering(api.account);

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
      const protection = await unless([403, 404], call<{ name: string }>('GET', branch));
      // Approval rules exist only in paid tiers.
      const rules = list<{ approvals_required: number }>(await inProject('/approval_rules'));
      return gitlabRules(found, protection, (await unless([403, 404], rules)) ?? []);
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
      if (Object.values(fields).some(Boolean)) await on(pull).call('PUT', '', fields);
    },

    async involve(pull, assignees, reviewers) {
      // Those who are there come first: the free tier keeps only one.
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
      const refs = missing.length > 0 ? (await on(pull).call('GET')).diff_refs : null;
      for (const comment of refs ? missing : []) {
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

    async merge(pull, sha, merge_commit_message) {
      const forbidden = forbidsMergeCommits(await project());
      if (forbidden) return forbidden;
      // The merge call itself ignores `squash: false`.
      let request = await on(pull).call('PUT', '', { squash: false });
      const statusOf = ({ detailed_merge_status = 'mergeable' }: MergeRequest) =>
        detailed_merge_status;
      for (let polls = 1; polls < MERGE_POLLS; polls++) {
        if (request.sha === sha && !STILL_CHECKING.includes(statusOf(request))) break;
        await clock.sleep(MERGE_POLL_MS, signal);
        request = await on(pull).call('GET');
      }
      if (request.state === 'merged') return undefined;
      if (statusOf(request) !== 'mergeable') return mergeStatusReason(statusOf(request));
      try {
        await on(pull).call('PUT', '/merge', { sha, merge_commit_message });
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
