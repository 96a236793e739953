import { MERGE_POLL_MS, MERGE_POLLS } from '../client.js';
import type { ClientOptions, ForgeClient, Pull } from '../client.js';
import { ForgeError, unless } from '../http.js';
import { giteaApi, toComment } from './gitea-api.js';
import type { CommentData, Label, PullData, User } from './gitea-api.js';
import { giteaConversation } from './gitea-conversation.js';
import { giteaReviews, lastVerdicts } from './gitea-reviews.js';
import { giteaRules } from './gitea-rules.js';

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
  const { clock, signal } = options;
  const api = giteaApi(options);
  const { call, list } = api;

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

  /** Gitea takes a push in some seconds later. Until then, it judges a merge by the push before. */
  async function hasTakenIn(data: PullData, head: string): Promise<boolean> {
    if (data.head.sha !== head || !data.mergeable) return false;
    const events = await list<{ type: string; body: string }>(`/issues/${data.number}/timeline`);
    return events.some(({ type, body }) => type === 'pull_push' && body.includes(head));
  }

  return {
    inspect: (base) => giteaRules(api, base),

    account: api.account,

    async find(branch, base) {
      const pair = [base, branch].map(encodeURIComponent).join('/');
      const known = await unless([404], call<PullData>('GET', `/pulls/${pair}`));
      if (known?.state === 'open') return [toPull(known)];
      // That finds one request at most, and none whose target was changed. No listing asks by branch.
      const listed = [
        ...(await list<PullData>('/pulls?state=open')),
        ...(await list<PullData>('/pulls?state=closed&sort=recentupdate', { most: MOST_CLOSED })),
      ].filter(({ head, base }) => head.label === branch && head.repo_id === base.repo_id);
      const others = listed.filter(({ number }) => number !== known?.number);
      return [...others, ...(known ? [known] : [])].map(toPull).sort((a, b) => b.number - a.number);
    },

    async create(head, base, title, body) {
      return toPull(await call('POST', '/pulls', { head, base, title: `WIP: ${title}`, body }));
    },

    async edit(pull, edit) {
      const { body, ready, close } = edit;
      if (edit.addLabels.length > 0) await addLabels(pull, edit.addLabels);
      if (edit.removeLabels.length > 0) await removeLabels(pull, edit.removeLabels);
      if (body === undefined && !ready && !close) return;
      const title = ready ? pull.title.replace(WIP, '') : undefined;
      const state = close ? 'closed' : undefined;
      await call('PATCH', `/pulls/${pull.number}`, { title, body, state });
    },

    async involve({ number, assignees: there }, wanted, reviewers) {
      // Assigning an account without access fails as an outage would.
      const allowed = wanted.length > 0 ? loginsOf(await call<User[]>('GET', '/assignees')) : [];
      const taken = wanted.filter((it) => allowed.some((login) => isSame(login, it)));
      const refused = wanted.filter((login) => !taken.includes(login));
      if (taken.length > 0)
        await call('PATCH', `/pulls/${number}`, { assignees: [...there, ...taken] });
      for (const login of reviewers) {
        const asking = call('POST', `/pulls/${number}/requested_reviewers`, { reviewers: [login] });
        if (!(await unless([404, 422], asking))) refused.push(login);
      }
      return refused;
    },

    async listPosts({ number }) {
      const reviews = await giteaReviews(api, number).submitted();
      const counting = lastVerdicts(reviews).filter(({ dismissed }) => !dismissed);
      return [
        ...(await list<CommentData>(`/issues/${number}/comments`)).map(toComment),
        ...reviews.map((review) => ({
          ...toComment(review),
          inForce: counting.includes(review) ? ('verdict' as const) : undefined,
        })),
      ];
    },

    conversation: ({ number }) => giteaConversation(api, number),

    async post({ number }, { token, verdict, isNative, body, head, inline }) {
      const event = isNative ? EVENTS[verdict] : 'COMMENT';
      const comments = inline.map(({ path, line, body }) => ({ path, new_position: line, body }));
      const review = { event, body, commit_id: head, comments };
      if (await giteaReviews(api, number).submit(token, review)) return;
      await call('POST', `/issues/${number}/comments`, { body }, token);
    },

    async retire({ number }, { id }) {
      const message = 'A later draft, commit or verdict has taken its place.';
      // Only an admin may dismiss. The account's next verdict still outranks it.
      await unless([403], call('POST', `/pulls/${number}/reviews/${id}/dismissals`, { message }));
    },

    async merge({ number, base }, head, title) {
      for (let polls = 1; ; polls++) {
        const data = await call<PullData>('GET', `/pulls/${number}`);
        const isLast = polls >= MERGE_POLLS;
        if (data.merged) return undefined;
        if (isLast && !data.mergeable)
          return `It conflicts with ${base}, or Gitea is still finding out whether it does.`;
        try {
          if (isLast || (await hasTakenIn(data, head))) {
            // Without `force_merge`, an admin is held to the branch's protection like anyone.
            const how = { Do: 'merge', MergeTitleField: title, head_commit_id: head };
            await call('POST', `/pulls/${number}/merge`, how);
            return undefined;
          }
        } catch (error) {
          if (!(error instanceof ForgeError) || error.isOutage) throw error;
          if (isLast || !/try again later|push out of date/i.test(error.message))
            return error.message;
        }
        await clock.sleep(MERGE_POLL_MS, signal);
      }
    },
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
const isSame = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();
