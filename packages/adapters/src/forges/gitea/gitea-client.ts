import { isSameName } from '../address.js';
import { RETIRED } from '../client.js';
import type { ClientOptions, ForgeClient, Posted, Pull } from '../client.js';
import { unless } from '../http.js';
import { giteaApi, toComment } from './gitea-api.js';
import type { CommentData, Label, PullData, User } from './gitea-api.js';
import { giteaConversation } from './gitea-conversation.js';
import { giteaMerge, pushWatcher } from './gitea-merge.js';
import { giteaReviews, lastVerdicts } from './gitea-reviews.js';
import { branchOf, giteaRules, repositoryOf } from './gitea-rules.js';

/** A draft is a pull request with such a title. */
const WIP = /^\s*(?:WIP:|\[WIP\])\s*/i;
const EVENTS = {
  accept: 'APPROVED',
  reserve: 'APPROVED',
  block: 'REQUEST_CHANGES',
  comment: 'COMMENT',
} as const;
const LABEL_COLOR = '#ededed';
const MOST_CLOSED = 100;

export function giteaClient(options: ClientOptions): ForgeClient {
  const { address, fork } = options;
  const api = giteaApi(options);
  const { call, list } = api;
  const awaitPush = pushWatcher(options, api);
  const headOf = (branch: string) => (fork ? `${fork.split('/')[0]}:${branch}` : branch);
  const isOurs = ({ head, base }: PullData) =>
    fork ? isSameName(head.repo?.full_name ?? '', fork) : head.repo_id === base.repo_id;

  async function addLabels({ number }: Pull, labels: string[]): Promise<void> {
    const add = () => call<Label[]>('POST', `/issues/${number}/labels`, { labels });
    // A label that neither the repository nor its organization has is dropped without a word.
    const added = (await add()).map(({ name }) => name);
    const unknown = labels.filter((name) => !added.includes(name));
    for (const name of unknown) await call('POST', '/labels', { name, color: LABEL_COLOR });
    if (unknown.length > 0) await add();
  }

  async function removeLabels({ number }: Pull, names: string[]): Promise<void> {
    const path = `/issues/${number}/labels`;
    for (const { id, name } of await call<Label[]>('GET', path)) {
      if (names.includes(name)) await call('DELETE', `${path}/${id}`);
    }
  }

  /** Only where approvals are required does it matter whether one has outlived a push. */
  const needsApprovals = async (base: string) =>
    ((await branchOf(api, base))?.required_approvals ?? 0) > 0;

  const isOutsider = async () => fork !== undefined && !(await repositoryOf(api)).permissions.push;

  return {
    inspect: (base) =>
      giteaRules(
        api,
        base,
        fork === undefined ? api : giteaApi({ ...options, address: { ...address, path: fork } }),
      ),

    async repository() {
      const { full_name, parent, permissions } = await repositoryOf(api);
      return { path: full_name, parent: parent?.full_name, mayWrite: permissions.push };
    },

    account: api.account,

    async find(branch, base) {
      const pair = [base, headOf(branch)].map(encodeURIComponent).join('/');
      const known = await unless([404], call<PullData>('GET', `/pulls/${pair}`));
      if (known?.state === 'open') return [toPull(known)];
      // That lookup misses a request whose target was changed, and no listing filters by branch.
      const listed = [
        ...(await list<PullData>('/pulls?state=open')),
        ...(await list<PullData>('/pulls?state=closed&sort=recentupdate', { most: MOST_CLOSED })),
      ].filter((it) => it.head.label === branch && isOurs(it));
      const others = listed.filter(({ number }) => number !== known?.number);
      return [...others, ...(known ? [known] : [])].map(toPull).sort((a, b) => b.number - a.number);
    },

    async create(branch, base, title, body) {
      return toPull(
        await call('POST', '/pulls', { head: headOf(branch), base, title: `WIP: ${title}`, body }),
      );
    },

    async edit(pull, edit) {
      const { body, ready, close } = edit;
      if (!(await isOutsider())) {
        if (edit.addLabels.length > 0) await addLabels(pull, edit.addLabels);
        if (edit.removeLabels.length > 0) await removeLabels(pull, edit.removeLabels);
      }
      if (body === undefined && !ready && !close) return;
      const title = ready ? pull.title.replace(WIP, '') : undefined;
      const state = close ? 'closed' : undefined;
      await call('PATCH', `/pulls/${pull.number}`, { title, body, state });
    },

    async involve({ number, assignees: there }, wanted, reviewers) {
      if (await isOutsider()) return [];
      // Assigning an account without access fails as an outage would.
      const allowed = wanted.length > 0 ? loginsOf(await call<User[]>('GET', '/assignees')) : [];
      const taken = wanted.filter((it) => allowed.some((login) => isSameName(login, it)));
      const refused = wanted.filter((login) => !taken.includes(login));
      if (taken.length > 0)
        await call('PATCH', `/pulls/${number}`, { assignees: [...there, ...taken] });
      for (const login of reviewers) {
        const asking = call('POST', `/pulls/${number}/requested_reviewers`, { reviewers: [login] });
        if (!(await unless([404, 422], asking))) refused.push(login);
      }
      return refused;
    },

    async listPosts({ number, base, head }) {
      const { submitted, lapsed } = giteaReviews(api, number);
      let reviews = await submitted();
      const isStrict =
        reviews.some(({ state }) => state === 'APPROVED') && (await needsApprovals(base));
      if (
        isStrict &&
        lastVerdicts(reviews).some((it) => it.state === 'APPROVED' && it.commit_id !== head)
      ) {
        await awaitPush(number, head);
        reviews = await submitted();
      }
      // Gitea dismisses an account's earlier verdicts by itself, so only the last one can have
      // lapsed.
      const last = lastVerdicts(reviews);
      const lapsedIds = last.some(({ dismissed }) => dismissed) ? await lapsed() : [];
      const posted = reviews.map((review): Posted => {
        if (!last.includes(review)) return toComment(review);
        const inForce = review.dismissed ? undefined : 'verdict';
        // A rule that only admins can read may ignore a stale approval without dismissing it.
        const hasLapsed = review.dismissed
          ? lapsedIds.includes(review.id)
          : isStrict && review.stale;
        return { ...toComment(review), inForce, hasLapsed };
      });
      return [...posted, ...(await list<CommentData>(`/issues/${number}/comments`)).map(toComment)];
    },

    conversation: ({ number }) => giteaConversation(api, number),

    async post({ number, base }, { token, verdict, isNative, body, head, inline }) {
      const event = isNative ? EVENTS[verdict] : 'COMMENT';
      if (event === 'APPROVED' && (await needsApprovals(base))) await awaitPush(number, head);
      const comments = inline.map(({ path, line, body }) => ({ path, new_position: line, body }));
      const review = { event, body, commit_id: head, comments };
      if (await giteaReviews(api, number).submit(token, review)) return;
      await call('POST', `/issues/${number}/comments`, { body }, token);
    },

    async retire({ number }, { id }) {
      const path = `/pulls/${number}/reviews/${id}/dismissals`;
      // Only an admin may dismiss. The account's next verdict still outranks it.
      await unless([403], call('POST', path, { message: RETIRED }));
    },

    merge: giteaMerge(options, api, awaitPush),
  };
}

function toPull(data: PullData): Pull {
  return {
    number: data.number,
    url: data.html_url,
    state: data.merged ? 'merged' : data.state === 'open' ? 'open' : 'closed',
    isDraft: WIP.test(data.title),
    title: data.title,
    body: data.body,
    author: data.user.login,
    head: data.head.sha,
    base: data.base.ref,
    labels: (data.labels ?? []).map(({ name }) => name),
    assignees: loginsOf(data.assignees),
    // `requested_reviewers` also has those who have answered. Asking twice changes nothing.
    reviewers: [],
  };
}

const loginsOf = (users: User[] | null): string[] => (users ?? []).map(({ login }) => login);
