import {
  APPS,
  MEMBERS,
  timeOf,
  type Answer,
  type Exchange,
  type FakeForge,
  type FakePost,
  type FakePull,
  type Routes,
} from './fake-forge.js';

const REPO = '/api/v3/repos/(?!me/)[\\w-]+/app';
const DENIED: Answer = [403, { message: 'Resource not accessible by integration' }];
const IDS_PER_PULL = 1000;
const STATES = { APPROVE: 'APPROVED', REQUEST_CHANGES: 'CHANGES_REQUESTED', COMMENT: 'COMMENTED' };

const invalid = (...errors: unknown[]): Answer => [422, { message: 'Validation Failed', errors }];
const isTooLong = (body?: string): boolean => (body?.length ?? 0) > 65_536;
const accounts = (logins: string[]) => logins.map((login) => ({ login }));
const labels = (pull: FakePull) => pull.labels.map((name) => ({ name }));

/** GitHub Enterprise's paths, and the refusals that GitHub is known for. */
export function githubRoutes(forge: FakeForge): Routes {
  const { settings } = forge;
  const ownerOf = (pull: FakePull) => (pull.fromFork ? 'me' : settings.owner);
  const shown = (pull: FakePull) => ({
    number: pull.number,
    node_id: `PR_${pull.number}`,
    html_url: `${forge.origin}/team/app/pull/${pull.number}`,
    state: pull.state === 'open' ? 'open' : 'closed',
    merged_at: pull.state === 'merged' ? '2030-01-01T00:00:00Z' : null,
    draft: pull.draft,
    title: pull.title,
    body: pull.body,
    user: { login: pull.author },
    head: { ref: pull.branch, sha: pull.head, label: `${ownerOf(pull)}:${pull.branch}` },
    base: { ref: pull.base, sha: forge.headOf(pull.base), user: { login: settings.owner } },
    labels: labels(pull),
    assignees: accounts(pull.assignees),
    requested_reviewers: accounts(pull.reviewers),
  });

  // An id is unique in the repository.
  const idOf = (pull: FakePull, id: number) => pull.number * IDS_PER_PULL + id;
  const written = (pull: FakePull, { id, author, body, fields }: FakePost) => ({
    id: idOf(pull, id),
    user: { login: author, type: forge.visitors[author] === 'bot' ? 'Bot' : 'User' },
    body,
    html_url: `${forge.origin}/team/app/pull/${pull.number}#${idOf(pull, id)}`,
    ...fields,
  });
  const review = (pull: FakePull, post: FakePost) => ({
    ...written(pull, post),
    state: post.state,
    submitted_at: post.state === 'PENDING' ? undefined : timeOf(post),
  });
  const comment = (pull: FakePull, post: FakePost) => ({
    created_at: timeOf(post),
    ...post.inline[0],
    pull_request_review_id: post.within && idOf(pull, post.within),
    ...written(pull, post),
  });
  const listComments = (state: string) => (request: Exchange, n: string) => {
    const pull = forge.pull(n);
    const posts = pull.posts.filter((post) => post.state === state);
    return forge.page(
      posts.map((post) => comment(pull, post)),
      request,
    );
  };
  function addComment(
    { user: author, body: { body } }: Exchange,
    pull: FakePull,
    inline: FakePost['inline'],
  ): Answer {
    if (isTooLong(body)) return invalid({ message: 'Body is too long' });
    const state = inline.length > 0 ? 'open' : 'note';
    return [
      201,
      comment(pull, forge.addPost(pull, { author, body: forge.notice(body), state, inline })),
    ];
  }
  const editComment =
    (state: string) =>
    ({ body: { body } }: Exchange, id: string): Answer => {
      const pull = forge.pull(Math.floor(Number(id) / IDS_PER_PULL));
      const post = pull.posts[(Number(id) % IDS_PER_PULL) - 1];
      if (post.state !== state) return [404, { message: 'Not Found' }];
      if (isTooLong(body)) return invalid({ message: 'Body is too long' });
      return [200, comment(pull, Object.assign(post, { body: forge.notice(body) }))];
    };

  function mergeState(pull: FakePull): string {
    const approvers = new Set(
      pull.posts.filter(({ state }) => state === 'APPROVED').map((it) => it.author),
    );
    if (forge.isBehind(pull)) return 'behind';
    return settings.redChecks || approvers.size < settings.requiredApprovals ? 'blocked' : 'clean';
  }

  function graphql({ user, body }: Exchange): object {
    const query: string = body.query;
    if (query.includes('viewer')) return { data: { viewer: { login: user } } };
    const { id, sha } = body.variables as { id: string; sha?: string };
    const pull = forge.pull(id.slice('PR_'.length));
    if (query.includes('isInMergeQueue')) {
      return {
        data: { node: { isMergeQueueEnabled: settings.queue, isInMergeQueue: !!pull.queued } },
      };
    }
    if (query.includes('markPullRequestReadyForReview')) pull.draft = false;
    else if (!query.includes('enqueuePullRequest'))
      return { errors: [{ message: 'Unknown field' }] };
    else if (pull.queued || sha !== pull.head || mergeState(pull) === 'blocked')
      return { errors: [{ message: 'Pull request cannot be added to the queue' }] };
    else pull.queued = sha;
    return { data: {} };
  }

  function rules(): Answer {
    const { requiredApprovals: required_approving_review_count, authorDomain: pattern } = settings;
    const active = [
      required_approving_review_count && {
        type: 'pull_request',
        parameters: { required_approving_review_count },
      },
      pattern && {
        type: 'commit_author_email_pattern',
        parameters: { operator: 'ends_with', pattern },
      },
      settings.linearHistory && { type: 'required_linear_history' },
    ].filter(Boolean);
    if (active.length > 0) return [200, active];
    return [403, { message: 'Upgrade to GitHub Pro or make this repository public.' }];
  }

  return {
    'GET /api/v3/user': ({ user }) => (APPS.includes(user) ? DENIED : [200, { login: user }]),
    'GET /api/v3/repos/me/app': () => [
      200,
      {
        full_name: 'me/app',
        parent: { full_name: `${settings.owner}/app` },
        permissions: { push: true },
      },
    ],
    'GET /api/v3/repos/me/app/pulls': () => [200, []],
    [`[A-Z]+ ${REPO}(?:/.*)?`]({ method, url, user }) {
      const location = url.href.replace(/repos\/[\w-]+/, `repos/${settings.owner}`);
      if (location !== url.href) return [method === 'GET' ? 301 : 307, {}, { location }];
      const needsWrite = /labels|assignees|requested_reviewers|dismissals|merge$/.test(
        url.pathname,
      );
      return needsWrite && settings.readOnly && !APPS.includes(user) ? DENIED : undefined;
    },
    [`GET ${REPO}`]: ({ user }) => [
      200,
      {
        full_name: `${settings.owner}/app`,
        allow_merge_commit: settings.mergeCommits,
        permissions: { push: !settings.readOnly && !APPS.includes(user) },
      },
    ],
    [`GET ${REPO}/branches/:name`]: () => [200, { protected: settings.requiredApprovals > 0 }],
    [`GET ${REPO}/rules/branches/:name`]: rules,

    [`GET ${REPO}/pulls`](request) {
      const { head, state = 'open' } = Object.fromEntries(request.url.searchParams);
      const pulls = forge.pulls
        .map(({ number }) => forge.pull(number))
        .filter((pull) => !head?.includes(':') || head === `${ownerOf(pull)}:${pull.branch}`)
        .filter((pull) => state === 'all' || pull.state === 'open');
      return forge.page(pulls.reverse().map(shown), request);
    },
    [`POST ${REPO}/pulls`]({ user: author, body: { head, base, title, body, draft } }) {
      const [branch, owner = settings.owner] = String(head).split(':').reverse();
      const source = { me: forge.fork, [settings.owner]: forge.bare }[owner];
      const fromFork = owner === 'me';
      if (!source || !forge.headOf(branch, source) || !forge.headOf(base))
        return invalid({ field: 'head', code: 'invalid' });
      if (forge.pulls.some((pull) => pull.branch === branch && pull.state === 'open')) {
        return invalid({ message: `A pull request already exists for team:${branch}.` });
      }
      if (source.git('rev-list', `${base}..${branch}`) === '') {
        return invalid({ message: `No commits between ${base} and ${branch}` });
      }
      if (draft && !settings.drafts)
        return [422, { message: 'Draft pull requests are not supported in this repository.' }];
      if (isTooLong(body)) return invalid({ message: 'Body is too long' });
      return [
        201,
        shown(
          forge.open({ branch, base, title, body: forge.notice(body), author, draft, fromFork }),
        ),
      ];
    },
    [`GET ${REPO}/pulls/:n`](_request, n) {
      if (Number(n) > forge.pulls.length) return [404, { message: 'Not Found' }];
      const pull = forge.pull(n);
      const mergeable = pull.checked && pull.state === 'open' ? forge.tryMerge(pull) : null;
      pull.checked = true;
      const mergeable_state =
        mergeable === null ? 'unknown' : mergeable ? mergeState(pull) : 'dirty';
      return [200, { ...shown(pull), merged: pull.state === 'merged', mergeable, mergeable_state }];
    },
    [`PATCH ${REPO}/pulls/:n`]({ body: { body, state } }, n) {
      if (isTooLong(body)) return invalid({ message: 'Body is too long' });
      return [
        200,
        shown(
          Object.assign(forge.pull(n), body && { body: forge.notice(body) }, state && { state }),
        ),
      ];
    },
    'POST /api/graphql': (request) => [200, graphql(request)],

    [`POST ${REPO}/issues/:n/labels`]({ body }, n) {
      const pull = forge.pull(n);
      pull.labels = [...new Set([...pull.labels, ...(body.labels as string[])])];
      return [200, labels(pull)];
    },
    [`DELETE ${REPO}/issues/:n/labels/:name`](_request, n, name) {
      const pull = forge.pull(n);
      if (!pull.labels.includes(name)) return [404, { message: 'Label does not exist' }];
      pull.labels = pull.labels.filter((label) => label !== name);
      return [200, labels(pull)];
    },
    [`POST ${REPO}/issues/:n/assignees`]({ body }, n) {
      const pull = forge.pull(n);
      const known = (body.assignees as string[]).filter((login) => MEMBERS.includes(login));
      pull.assignees = [...new Set([...pull.assignees, ...known])].slice(0, 10);
      return [201, { assignees: accounts(pull.assignees) }];
    },
    [`POST ${REPO}/pulls/:n/requested_reviewers`]({ body }, n) {
      const [pull, reviewers] = [forge.pull(n), body.reviewers as string[]];
      if (reviewers.some((login) => login === pull.author || !MEMBERS.includes(login))) {
        return [422, { message: 'Reviews may only be requested from collaborators.' }];
      }
      pull.reviewers = [...new Set([...pull.reviewers, ...reviewers])];
      return [201, shown(pull)];
    },

    [`GET ${REPO}/collaborators/:login/permission`](_request, login) {
      const role_name = MEMBERS.includes(login) ? 'write' : (forge.visitors[login] ?? 'read');
      if (role_name === 'bot') return [404, { message: `${login} is not a user` }];
      const permission = ['write', 'maintain'].includes(role_name) ? 'write' : 'read';
      return [200, { permission, role_name }];
    },
    [`GET ${REPO}/issues/:n/comments`]: listComments('note'),
    [`POST ${REPO}/issues/:n/comments`]: (request, n) => addComment(request, forge.pull(n), []),
    [`PATCH ${REPO}/issues/comments/:id`]: editComment('note'),
    [`GET ${REPO}/pulls/:n/comments`]: listComments('open'),
    [`POST ${REPO}/pulls/:n/comments`](request, n) {
      const { commit_id, path, line, side, subject_type } = request.body;
      const pull = forge.pull(n);
      const at = { ...pull, head: commit_id };
      const outside = (field: string) =>
        invalid({ field: `pull_request_review_thread.${field}`, message: 'could not be resolved' });
      if (!forge.patchOf(at, path)) return outside('path');
      if (subject_type === 'file') return addComment(request, pull, [{ path }]);
      const isOld = side === 'LEFT';
      if (!(isOld ? forge.removes(at, path, line) : forge.lineInDiff(at, path, line)))
        return outside('line');
      return addComment(request, pull, [isOld ? { path, oldLine: line } : { path, line }]);
    },
    [`PATCH ${REPO}/pulls/comments/:id`]: editComment('open'),

    [`GET ${REPO}/pulls/:n/reviews`]: (request, n) =>
      forge.page(
        forge
          .pull(n)
          .posts.filter(({ state }) => !['note', 'open'].includes(state))
          .map((post) => review(forge.pull(n), post)),
        request,
      ),
    [`POST ${REPO}/pulls/:n/reviews`]({ user: author, body: { event, body, comments = [] } }, n) {
      const pull = forge.pull(n);
      const inline = comments as { path: string; line: number; body: string }[];
      if (event !== 'COMMENT' && author === pull.author)
        return invalid('Can not approve your own pull request');
      if ((event !== 'APPROVE' && !body) || isTooLong(body))
        return invalid('Body is blank or too long');
      if (inline.some(({ path, line }) => !forge.lineInDiff(pull, path, line))) {
        return invalid('Pull request review thread line must be part of the diff');
      }
      for (const text of [body, ...inline.map((comment) => comment.body)]) forge.notice(text);
      pull.reviewers = pull.reviewers.filter((login) => login !== author);
      const places = inline.map(({ path, line }) => ({ path, line }));
      return [
        200,
        review(
          pull,
          forge.addPost(pull, { author, body, state: STATES[event] ?? 'PENDING', inline: places }),
        ),
      ];
    },
    [`PUT ${REPO}/pulls/:n/reviews/:id/dismissals`]({ body }, n, id) {
      const post = forge.pull(n).posts[(Number(id) % IDS_PER_PULL) - 1];
      if (!/APPROVED|CHANGES/.test(post.state)) return invalid('Can not dismiss this review');
      Object.assign(post, { state: 'DISMISSED', dismissal: body.message });
      return [200, review(forge.pull(n), post)];
    },
    [`GET ${REPO}/issues/:n/events`](request, n) {
      const pull = forge.pull(n);
      const dismissed = pull.posts.filter(({ state }) => state === 'DISMISSED');
      const events = dismissed.map(({ id, dismissal = null }) => ({
        event: 'review_dismissed',
        dismissed_review: { review_id: idOf(pull, id), dismissal_message: dismissal },
      }));
      return forge.page(events, request);
    },

    [`PUT ${REPO}/pulls/:n/merge`]({ body: { sha, merge_method, commit_title } }, n) {
      const pull = forge.pull(n);
      if (pull.draft || pull.state !== 'open')
        return [405, { message: 'Pull Request is not mergeable' }];
      if (!settings.mergeCommits)
        return [405, { message: 'Merge commits are not allowed on this repository.' }];
      if (
        !settings.admin &&
        (settings.queue || settings.linearHistory || mergeState(pull) !== 'clean')
      )
        return [405, { message: 'Repository rule violations found' }];
      if (sha !== pull.head) return [409, { message: 'Head branch was modified.' }];
      const merged = forge.merge(pull, commit_title, merge_method);
      return merged ? [200, { merged }] : [405, { message: 'Pull Request is not mergeable' }];
    },
  };
}
