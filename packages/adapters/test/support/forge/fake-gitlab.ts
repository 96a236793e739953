import {
  MEMBERS,
  timeOf,
  type Answer,
  type Exchange,
  type FakeForge,
  type FakePost,
  type FakePull,
  type Routes,
} from './fake-forge.js';

const PROJECT = '/lab/api/v4/projects/7';
const REQUEST = `${PROJECT}/merge_requests/:n`;
const IDS_PER_REQUEST = 1000;

const user = (username: string) => ({ id: MEMBERS.indexOf(username) + 1, username });
const isDraft = (title: string): boolean => /^(draft:|\[draft\]|\(draft\))/i.test(title);
const listed = (labels = ''): string[] => labels.split(',').filter(Boolean);

/** A free-tier GitLab under a subpath, whose project has moved and squashes by default. */
export function gitlabRoutes(forge: FakeForge): Routes {
  const { settings } = forge;
  /** A push clears approvals. */
  const approvers = (pull: FakePull) =>
    Object.keys(pull.approvals).filter((it) => pull.approvals[it] === pull.head);
  const shown = (pull: FakePull) => ({
    iid: pull.number,
    web_url: `${forge.origin}/lab/group/team/app/-/merge_requests/${pull.number}`,
    state: pull.state === 'open' ? 'opened' : pull.state,
    draft: pull.draft,
    title: pull.title,
    description: pull.body,
    author: user(pull.author),
    sha: pull.head,
    project_id: 7,
    source_project_id: pull.fromFork ? 8 : 7,
    source_branch: pull.branch,
    target_branch: pull.base,
    labels: pull.labels,
    assignees: pull.assignees.map(user),
    reviewers: pull.reviewers.map(user),
    detailed_merge_status: 'unchecked',
  });

  const everyone = () => [...MEMBERS, ...Object.keys(forge.visitors)];
  function note(n: string, post: FakePost) {
    const { id, author: username, body, state, inline, fields } = post;
    const [at] = inline;
    return {
      id: Number(n) * IDS_PER_REQUEST + id,
      body,
      author: { id: everyone().indexOf(username) + 1, username },
      created_at: timeOf(post),
      system: false,
      resolvable: state !== 'note',
      resolved: state === 'resolved',
      position: at && {
        new_path: at.path,
        new_line: at.line ?? null,
        old_line: at.oldLine ?? null,
      },
      ...fields,
    };
  }

  function mergeStatus(pull: FakePull): string {
    if (pull.state !== 'open') return 'not_open';
    if (pull.draft) return 'draft_status';
    if (pull.posts.some(({ state }) => state === 'open')) return 'discussions_not_resolved';
    if (approvers(pull).length < settings.requiredApprovals) return 'not_approved';
    if (settings.redChecks) return 'ci_must_pass';
    if (!forge.tryMerge(pull)) return 'conflict';
    return forge.isBehind(pull) ? 'need_rebase' : 'mergeable';
  }

  function comment(
    { user: author, body: { body, position } }: Exchange,
    pull: FakePull,
    state: string,
  ): Answer {
    const at = position as
      | {
          new_path: string;
          new_line?: number;
          old_line?: number;
          base_sha: string;
          head_sha: string;
        }
      | undefined;
    const fits =
      !at ||
      (at.base_sha &&
        at.head_sha === pull.head &&
        (at.new_line === undefined
          ? forge.removes(pull, at.new_path, at.old_line ?? 0)
          : forge.lineInDiff(pull, at.new_path, at.new_line) === (at.old_line ?? 'added')));
    if (!fits)
      return [
        400,
        { message: '400 Bad request - Note {:line_code=>["must be a valid line code"]}' },
      ];
    const line = at?.new_line === undefined ? { oldLine: at?.old_line } : { line: at.new_line };
    const inline = at ? [{ path: at.new_path, ...line }] : [];
    return [
      201,
      { id: forge.addPost(pull, { author, body: forge.notice(body), state, inline }).id },
    ];
  }

  function editNote({ user: login, body }: Exchange, n: string, id: string): Answer {
    const post = forge.pull(n).posts[(Number(id) % IDS_PER_REQUEST) - 1];
    if (post.author !== login) return [403, { message: '403 Forbidden' }];
    post.body = forge.notice(body.body);
    return [200, { id: post.id }];
  }

  const project = (): Answer => [
    200,
    {
      id: 7,
      path_with_namespace: `group/${settings.owner}/app`,
      merge_trains_enabled: settings.queue,
      merge_pipelines_enabled: settings.queue,
      merge_method: settings.upToDate ? 'rebase_merge' : settings.mergeCommits ? 'merge' : 'ff',
      squash_option: 'default_on',
      permissions: {
        project_access: null,
        group_access: { access_level: settings.readOnly ? 20 : 40 },
      },
    },
  ];

  const fork = (): Answer => [
    200,
    {
      id: 8,
      path_with_namespace: 'me/app',
      forked_from_project: { path_with_namespace: `group/${settings.owner}/app` },
      permissions: { project_access: { access_level: 50 }, group_access: null },
    },
  ];

  function create({ user: author, body }: Exchange, id: string): Answer {
    const { source_branch: branch, target_branch: base, title, description, squash = true } = body;
    const fromFork = id === '8';
    if (fromFork && body.target_project_id !== 7)
      return [400, { message: 'The fake has none in the fork' }];
    if (!forge.headOf(branch, fromFork ? forge.fork : forge.bare))
      return [400, { message: { source_branch: ['does not exist'] } }];
    if (forge.pulls.some((pull) => pull.branch === branch && pull.state === 'open')) {
      return [
        409,
        { message: ['Another open merge request already exists for this source branch'] },
      ];
    }
    const fields = { branch, base, title, author, fromFork, draft: isDraft(title) };
    const pull = forge.open({ ...fields, body: forge.notice(description) });
    return [201, shown(Object.assign(pull, { squash }))];
  }

  return {
    'GET /lab/api/v4/projects/(?:8|me%2Fapp)': fork,
    'GET /lab/api/v4/projects/8/merge_requests': () => [200, []],
    [`GET ${PROJECT}/push_rule`]: () => [
      200,
      settings.authorDomain ? { author_email_regex: `${settings.authorDomain}\\z` } : null,
    ],
    [`GET ${PROJECT}/merge_trains/merge_requests/:n`]: (_request, n) =>
      forge.pull(n).queued ? [200, { status: 'fresh' }] : undefined,
    [`POST ${PROJECT}/merge_trains/merge_requests/:n`]({ body }, n) {
      const pull = forge.pull(n);
      if (pull.queued || body.sha !== pull.head) return [409, { message: '409 Conflict' }];
      pull.queued = body.sha;
      return [201, [{ status: 'idle' }]];
    },
    'GET /lab/api/v4/user': (request) => [200, user(request.user)],
    'GET /lab/api/v4/users': ({ url }) => [
      200,
      MEMBERS.filter((it) => it === url.searchParams.get('username')).map(user),
    ],
    'GET /lab/api/v4/projects/group%2F\\w+%2Fapp': () => [
      301,
      {},
      { location: forge.origin + PROJECT },
    ],
    'P[A-Z]+ /lab/api/v4/projects/group%2F.*': () => [405, { message: '405 Method Not Allowed' }],
    [`GET ${PROJECT}`]: project,
    [`GET ${PROJECT}/repository/branches/:name`]: (_request, name) => [
      200,
      { name, can_push: true },
    ],
    [`GET ${PROJECT}/approval_rules`]: () =>
      settings.requiredApprovals > 0
        ? [200, [{ approvals_required: settings.requiredApprovals }]]
        : [404, { error: '404 Not Found' }],

    [`GET ${PROJECT}/merge_requests`](request) {
      const pulls = forge.pulls.filter(
        ({ branch }) => branch === request.url.searchParams.get('source_branch'),
      );
      return forge.page(
        pulls.reverse().map(({ number }) => shown(forge.pull(number))),
        request,
      );
    },
    'POST /lab/api/v4/projects/:id/merge_requests': create,
    [`GET ${REQUEST}`](_request, n) {
      if (Number(n) > forge.pulls.length) return [404, { message: '404 Not found' }];
      const pull = forge.pull(n);
      const base_sha = forge.headOf(pull.base);
      const diff_refs =
        settings.diffLag-- > 0 ? null : { base_sha, start_sha: base_sha, head_sha: pull.head };
      return [200, { ...shown(pull), diff_refs, detailed_merge_status: mergeStatus(pull) }];
    },
    [`PUT ${REQUEST}`]({ body }, n) {
      const pull = forge.pull(n);
      const firstOf = (ids?: number[]) => ids?.slice(0, 1).map((id) => MEMBERS[id - 1]);
      pull.title = body.title ?? pull.title;
      pull.draft = isDraft(pull.title);
      pull.squash = body.squash ?? pull.squash;
      if (body.description) pull.body = forge.notice(body.description);
      if (body.state_event === 'close') pull.state = 'closed';
      const labels = new Set([...pull.labels, ...listed(body.add_labels)]);
      pull.labels = [...labels].filter((label) => !listed(body.remove_labels).includes(label));
      pull.assignees = firstOf(body.assignee_ids) ?? pull.assignees;
      pull.reviewers = firstOf(body.reviewer_ids) ?? pull.reviewers;
      return [200, shown(pull)];
    },

    'GET /lab/api/v4/users/:id': (_request, id) => [
      200,
      { id: Number(id), bot: forge.visitors[everyone()[Number(id) - 1]] === 'bot' },
    ],
    [`GET ${PROJECT}/members/all/:id`](_request, id) {
      const login = everyone()[Number(id) - 1];
      if (login === undefined) return [404, { message: '404 Not found' }];
      if (login === 'owner' && settings.readOnly)
        return [200, { access_level: settings.invitedLevel || 20 }];
      const levels = { triage: 20, maintain: 40, bot: 40 };
      return [200, { access_level: levels[forge.visitors[login]] ?? 30 }];
    },
    [`GET ${REQUEST}/discussions`](request, n) {
      const { posts } = forge.pull(n);
      const discussions = posts
        .filter(({ within }) => within === undefined)
        .map(({ id }) => ({
          id: String(id),
          notes: posts
            .filter((post) => (post.within ?? post.id) === id)
            .map((post) => note(n, post)),
        }));
      return forge.page(discussions, request);
    },
    [`POST ${REQUEST}/notes`]: (request, n) => comment(request, forge.pull(n), 'note'),
    [`POST ${REQUEST}/discussions`]: (request, n) => comment(request, forge.pull(n), 'open'),
    [`PUT ${REQUEST}/notes/:id`]: editNote,
    [`PUT ${REQUEST}/discussions/:thread/notes/:id`]: (request, n, _thread, id) =>
      editNote(request, n, id),
    [`PUT ${REQUEST}/discussions/:id`]({ body }, n, id) {
      forge.pull(n).posts[Number(id) - 1].state = body.resolved ? 'resolved' : 'open';
      return [200, { id }];
    },

    [`GET ${REQUEST}/approvals`]: (_request, n) => [
      200,
      { approved_by: approvers(forge.pull(n)).map((it) => ({ user: user(it) })) },
    ],
    [`POST ${REQUEST}/approve`]({ user: login, body }, n) {
      const pull = forge.pull(n);
      if (body.sha !== pull.head)
        return [409, { message: 'SHA does not match HEAD of source branch' }];
      const mayNot =
        approvers(pull).includes(login) || (login === pull.author && !settings.authorMayApprove);
      if (mayNot) return [401, { message: '401 Unauthorized' }];
      pull.approvals[login] = pull.head;
      return [201, {}];
    },
    [`POST ${REQUEST}/unapprove`]({ user: login }, n) {
      if (!approvers(forge.pull(n)).includes(login)) return [404, { message: '404 Not Found' }];
      delete forge.pull(n).approvals[login];
      return [201, {}];
    },

    [`PUT ${REQUEST}/merge`]({ body }, n) {
      const pull = forge.pull(n);
      if (settings.readOnly && !settings.invitedLevel)
        return [401, { message: '401 Unauthorized' }];
      if (!body.sha) return [400, { message: 'SHA must be provided when merging' }];
      if (mergeStatus(pull) !== 'mergeable') return [405, { message: '405 Method Not Allowed' }];
      if (body.sha !== pull.head)
        return [409, { message: 'SHA does not match HEAD of source branch' }];
      forge.merge(pull, body.merge_commit_message, pull.squash ? 'squash' : 'merge');
      return [200, shown(pull)];
    },
  };
}
