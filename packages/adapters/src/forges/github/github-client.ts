import { isApp, RETIRED } from '../client.js';
import type { ClientOptions, ForgeClient, Hosted, Posted, Pull } from '../client.js';
import { allPages, ForgeError, unless } from '../http.js';
import { atOf, githubApi, ISSUE, PULL, toComment, type Answer } from './github-api.js';
import { githubConversation } from './github-conversation.js';
import { githubMerge } from './github-merge.js';
import { branchRules, githubRules, refusesAuthor } from './github-rules.js';

const MOST_ASSIGNEES = 10;
/** GitHub's own reason for a dismissal, when the base has taken in part of the branch. */
const BASE_CHANGED = 'The merge-base changed after approval.';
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
  const { address, fork = address.path, tokens } = options;
  const github = githubApi(options);
  const { api, apiOf, graphql, account, at } = github;
  const merge = githubMerge(options, github);
  const known = new Map<string, Partial<Answer<'GET /repos/{owner}/{repo}'>>>();
  const ofPull = ({ number }: Pull) => ({ ...at, pull_number: number });
  const ofIssue = ({ number }: Pull) => ({ ...at, issue_number: number });

  async function read(path: string) {
    const data =
      known.get(path) ?? (await api('GET /repos/{owner}/{repo}', { ...atOf(path) })).data;
    known.set(path, data);
    return { full_name: path, ...data };
  }

  async function hosted(path: string): Promise<Hosted> {
    const { full_name, parent, permissions } = await read(path);
    // An App's token is shown no permission at all, whatever it may do.
    const mayWrite = permissions?.push !== false || isApp(await account(tokens.shared));
    return { path: full_name, parent: parent?.full_name, mayWrite };
  }

  /** Uses the current names: after a rename GitHub redirects URLs, but not `owner:branch`. */
  async function headOf(branch: string) {
    const [source, target] = [
      atOf((await read(fork)).full_name),
      atOf((await read(address.path)).full_name),
    ];
    Object.assign(at, target);
    // An organisation can fork its own repository.
    const isSibling = source.owner === target.owner && source.repo !== target.repo;
    return { head: `${source.owner}:${branch}`, head_repo: isSibling ? source.repo : undefined };
  }

  const isOutsider = async () => fork !== address.path && !(await hosted(address.path)).mayWrite;

  async function listPosts(pull: Pull): Promise<Posted[]> {
    const reviews = await allPages((page) =>
      api(`GET ${PULL}/reviews`, { ...ofPull(pull), ...page }),
    );
    const hasDismissed = reviews.some(({ state }) => state === 'DISMISSED');
    const lapsed = hasDismissed ? await lapsedReviews(pull) : [];
    return reviews.map((review) => ({
      ...toComment(review),
      inForce: ['APPROVED', 'CHANGES_REQUESTED'].includes(review.state) ? 'verdict' : undefined,
      hasLapsed: lapsed.includes(String(review.id)),
    }));
  }

  /** A person must give a reason to dismiss a review. A push gives none. */
  async function lapsedReviews(pull: Pull): Promise<string[]> {
    const events = allPages((page) => api(`GET ${ISSUE}/events`, { ...ofIssue(pull), ...page }));
    return ((await unless([403, 404], events)) ?? []).flatMap((event) => {
      if (!('dismissed_review' in event)) return [];
      const { review_id, dismissal_message: reason } = event.dismissed_review;
      return !reason || reason === RETIRED || reason === BASE_CHANGED ? String(review_id) : [];
    });
  }

  /** Replacing the labels would erase those that people added. */
  async function relabel(pull: Pull, labels: string[], stale: string[]): Promise<void> {
    if (labels.length > 0) await api(`POST ${ISSUE}/labels`, { ...ofIssue(pull), labels });
    for (const name of stale) {
      await unless([404], api(`DELETE ${ISSUE}/labels/{name}`, { ...ofIssue(pull), name }));
    }
  }

  return {
    async inspect(base) {
      const { archived, allow_merge_commit } = await read(address.path);
      if (archived || !(await hosted(fork)).mayWrite) {
        throw new ForgeError(403, 'The repository is archived, or the token may not write to it.');
      }
      return githubRules(github, base, allow_merge_commit);
    },

    repository: () => hosted(address.path),

    async refusesAuthor(email, branches) {
      for (const branch of branches)
        if (refusesAuthor(await branchRules(github, branch), email)) return true;
      return false;
    },

    account,

    async find(branch) {
      const { head } = await headOf(branch);
      const query = { ...at, head, state: 'all', per_page: 100 } as const;
      const { data } = await api('GET /repos/{owner}/{repo}/pulls', query);
      return data.filter((pull) => pull.head.ref === branch).map(toPull);
    },

    async create(branch, base, title, body) {
      const fields = { ...(await headOf(branch)), ...at, base, title, body };
      const open = (draft: boolean) =>
        api('POST /repos/{owner}/{repo}/pulls', { ...fields, draft });
      const { data } = await open(true).catch((error: unknown) => {
        if (error instanceof ForgeError && /draft pull requests/i.test(error.message))
          return open(false);
        throw error;
      });
      return toPull(data);
    },

    async edit(pull, { body, ready, close, addLabels, removeLabels }) {
      if (!(await isOutsider())) await relabel(pull, addLabels, removeLabels);
      if (body !== undefined || close) {
        const state = close ? 'closed' : undefined;
        await api(`PATCH ${PULL}`, { ...ofPull(pull), body, state });
      }
      if (ready) await graphql(READY, { id: pull.nodeId });
    },

    async involve(pull, wanted, reviewers) {
      if (await isOutsider()) return [];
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
      // The verdict is about this commit, and not about one that someone has just pushed.
      if (event !== 'COMMENT' && (await unless([422], review(event, { commit_id: head })))) return;
      await review('COMMENT');
    },

    async retire(pull, { id }) {
      const path = `PUT ${PULL}/reviews/{review_id}/dismissals`;
      const dismissal = { ...ofPull(pull), review_id: Number(id), message: RETIRED };
      // A protected branch may let only some people dismiss. A later verdict still outranks it.
      await unless([403, 404, 422], api(path, dismissal));
    },

    merge,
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
