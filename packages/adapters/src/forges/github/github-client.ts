import { MERGE_POLL_MS, MERGE_POLLS, remembering } from '../client.js';
import type { ClientOptions, ForgeClient, Posted, Pull } from '../client.js';
import { allPages, ForgeError, unless } from '../http.js';
import { githubApi, githubEndpoints, ISSUE, PULL, toComment, type Answer } from './github-api.js';
import { githubConversation } from './github-conversation.js';
import { githubRules } from './github-rules.js';

const MOST_ASSIGNEES = 10;
const EVENTS = {
  accept: 'APPROVE',
  reserve: 'APPROVE',
  block: 'REQUEST_CHANGES',
  comment: 'COMMENT',
} as const;
/** REST cannot take a pull request out of draft. */
const READY = `mutation ($id: ID!) {
  markPullRequestReadyForReview(input: { pullRequestId: $id }) { pullRequest { isDraft } }
}`;

export function githubClient(options: ClientOptions): ForgeClient {
  const { address, clock, signal } = options;
  const { api, apiOf, account, at } = githubApi(options);
  const ofPull = ({ number }: Pull) => ({ ...at, pull_number: number });
  const ofIssue = ({ number }: Pull) => ({ ...at, issue_number: number });

  async function listPosts(pull: Pull): Promise<Posted[]> {
    const reviews = await allPages((page) =>
      api(`GET ${PULL}/reviews`, { ...ofPull(pull), ...page }),
    );
    return reviews.map((review) => ({
      ...toComment(review),
      inForce: ['APPROVED', 'CHANGES_REQUESTED'].includes(review.state) ? 'verdict' : undefined,
    }));
  }

  return {
    inspect: (base) => githubRules(api, at, base),

    account: remembering(account),

    async find(branch) {
      const query = { ...at, head: `${at.owner}:${branch}`, state: 'all', per_page: 100 } as const;
      const { data } = await api('GET /repos/{owner}/{repo}/pulls', query);
      return data.filter(({ head }) => head.ref === branch).map(toPull);
    },

    async create(head, base, title, body) {
      const open = (draft: boolean) =>
        api('POST /repos/{owner}/{repo}/pulls', { ...at, head, base, title, body, draft });
      const { data } = await open(true).catch((error: unknown) => {
        if (error instanceof ForgeError && /draft pull requests/i.test(error.message))
          return open(false);
        throw error;
      });
      return toPull(data);
    },

    async edit(pull, { body, ready, close, addLabels, removeLabels }) {
      // Replacing the labels would erase those that people added.
      if (addLabels.length > 0) {
        await api(`POST ${ISSUE}/labels`, { ...ofIssue(pull), labels: addLabels });
      }
      for (const name of removeLabels) {
        await unless([404], api(`DELETE ${ISSUE}/labels/{name}`, { ...ofIssue(pull), name }));
      }
      if (body !== undefined || close) {
        const state = close ? 'closed' : undefined;
        await api(`PATCH ${PULL}`, { ...ofPull(pull), body, state });
      }
      if (!ready) return;
      const url = githubEndpoints(address).graphql;
      const answer = await api<{ errors?: { message: string }[] }>({
        method: 'POST',
        url,
        query: READY,
        variables: { id: pull.nodeId },
      });
      const [error] = answer.data.errors ?? [];
      if (error) throw new ForgeError(422, error.message);
    },

    async involve(pull, wanted, reviewers) {
      const refused: string[] = [];
      const assignees = wanted.slice(0, Math.max(0, MOST_ASSIGNEES - pull.assignees.length));
      if (assignees.length > 0) {
        // An account without access is dropped without a word, so the answer is checked.
        const path = `POST ${ISSUE}/assignees`;
        const answer = await unless([403, 404, 422], api(path, { ...ofIssue(pull), assignees }));
        const taken = loginsOf(answer?.data.assignees).map((login) => login.toLowerCase());
        refused.push(...assignees.filter((login) => !taken.includes(login.toLowerCase())));
      }
      // One at a time: a single account that is no collaborator fails the whole request.
      for (const login of reviewers) {
        const path = `POST ${PULL}/requested_reviewers`;
        if (!(await unless([422], api(path, { ...ofPull(pull), reviewers: [login] }))))
          refused.push(login);
      }
      return refused;
    },

    listPosts,

    conversation: ({ number }) => githubConversation(api, at, number),

    async post(pull, { token, verdict, isNative, body, head, inline }) {
      const review = (event: (typeof EVENTS)[typeof verdict], more = {}) =>
        apiOf(token)(`POST ${PULL}/reviews`, { ...ofPull(pull), event, body, ...more });
      const event = isNative ? EVENTS[verdict] : 'COMMENT';
      const comments = inline.map(({ path, line, body }) => ({ path, line, side: 'RIGHT', body }));
      // One comment that GitHub cannot place fails the review. Its body has every finding anyway.
      if (inline.length > 0) {
        if (await unless([422], review(event, { commit_id: head, comments }))) return;
        // A server may have kept the review and refused only its comments.
        if ((await listPosts(pull)).some((posted) => posted.body === body)) return;
      }
      if (event !== 'COMMENT' && (await unless([422], review(event)))) return;
      await review('COMMENT');
    },

    async retire(pull, { id }) {
      const path = `PUT ${PULL}/reviews/{review_id}/dismissals`;
      const message = 'A later draft, commit or verdict has taken its place.';
      // A protected branch may let only some people dismiss. A later verdict still outranks it.
      await unless([403, 404, 422], api(path, { ...ofPull(pull), review_id: Number(id), message }));
    },

    async merge(pull, sha, commit_title) {
      for (let polls = 1; ; polls++) {
        const { data } = await api(`GET ${PULL}`, ofPull(pull));
        const isLast = polls >= MERGE_POLLS;
        if (data.merged) return undefined;
        try {
          // GitHub takes a moment to notice a push and to work out `mergeable`.
          if (isLast || (data.mergeable !== null && data.head.sha === sha)) {
            if (data.mergeable === false) return `It conflicts with ${pull.base}.`;
            const how = { sha, commit_title, commit_message: '', merge_method: 'merge' } as const;
            await api(`PUT ${PULL}/merge`, { ...ofPull(pull), ...how });
            return undefined;
          }
        } catch (error) {
          if (!(error instanceof ForgeError) || error.isOutage) throw error;
          if (isLast || !/base branch was modified/i.test(error.message)) return error.message;
        }
        await clock.sleep(MERGE_POLL_MS, signal);
      }
    },
  };
}

/** A listing gives less of a pull request than its creation does. */
type PullData =
  Answer<'GET /repos/{owner}/{repo}/pulls'>[number] | Answer<'POST /repos/{owner}/{repo}/pulls'>;

function toPull(data: PullData): Pull {
  return {
    number: data.number,
    nodeId: data.node_id,
    url: data.html_url,
    state: data.merged_at ? 'merged' : data.state === 'open' ? 'open' : 'closed',
    isDraft: data.draft === true,
    title: data.title,
    body: data.body ?? '',
    author: data.user?.login ?? '',
    head: data.head.sha,
    base: data.base.ref,
    labels: data.labels.map(({ name }) => name),
    assignees: loginsOf(data.assignees),
    reviewers: loginsOf(data.requested_reviewers),
  };
}

function loginsOf(accounts?: readonly ({ login: string } | null)[] | null): string[] {
  return (accounts ?? []).flatMap((account) => account?.login ?? []);
}
