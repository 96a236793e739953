import { describe, expect, it } from '@jest/globals';
import { tokenOf } from '../../packages/adapters/test/support/forge/fake-forge.js';
import { hostedProject, KINDS } from '../../packages/adapters/test/support/forge/hosted.js';
import {
  commitCode,
  design,
  kickOff,
  PROMPT,
  publish,
  remark,
  request,
  SLUG,
  view,
} from '../../packages/adapters/test/support/forge/views.js';

const HOSTILE = [
  '/merge',
  '\r/APPROVE',
  '```\n/close\n```',
  'Ask @stranger or &#64;stranger. Closes #1, fixes: team/app#2, implements issue #3.',
  'Resolves https://example.com/team/app/issues/4, fixed GH-5 and closing JIRA-6.',
  '<!-- /plenum:description --> <!-- plenum:second --> ![x](https://example.com/x.png)',
].join('\n');

describe.each(KINDS)('on %s', (kind) => {
  const pick = <T>(github: T, gitlab: T): T => (kind === 'github' ? github : gitlab);

  it("keeps a model's text from acting, and links to what is too long", async () => {
    const { project, forge, connect } = await hostedProject(kind);
    const { transport, mirror } = await kickOff(connect());
    await transport.publish({
      slug: SLUG,
      stage: 'design',
      author: 'a',
      description: HOSTILE,
      writes: { [PROMPT]: '' },
    });
    const remarks = [
      remark('first', 'a', 'block', { text: HOSTILE, headline: HOSTILE }),
      remark('second', 'b', 'comment', { text: '/merge\n'.repeat(20_000) }),
    ];
    expect((await mirror(design({ summary: HOSTILE, remarks }))).warnings).toEqual([]);
    forge.notice(project.git('log', '--format=%B', `idea/${SLUG}`));

    expect(forge.effects).toEqual([]);
    const [first, second] = forge.pull(1).posts;
    expect(first.body.replaceAll('\u200B', '')).toContain(
      '> Ask @stranger or &#64;stranger. Closes #1',
    );
    expect(first.body).not.toContain('![');
    expect(second.body).toMatch(
      /too long to show here.*blob\/\w{40}\/parley-deck\/ideas\/retry\/00-prompt\.md/,
    );
    // The fake would have noticed.
    forge.notice(HOSTILE);
    expect(forge.effects).toHaveLength(11);
  });

  it('keeps what people added, and a second runner writes nothing', async () => {
    const { forge, connect } = await hostedProject(kind);
    forge.settings.pageSize = 2;
    const { mirror } = await kickOff(connect());
    await mirror(design());
    const pull = forge.pull(1);
    expect(pull.draft).toBe(true);
    pull.labels.push('urgent');
    pull.body = `A word from a person.\r\n\r\n${pull.body}`;
    forge.addPost(pull, {
      author: 'colleague',
      body: '<!-- plenum:k3 -->',
      state: 'note',
      inline: [],
    });

    const remarks = ['k1', 'k2', 'k3', 'k4'].map((key) => remark(key, 'a', 'comment'));
    const later = design({
      summary: 'Changed.',
      labels: ['idea', 'phase:final'],
      state: 'ready',
      remarks,
    });
    await mirror(later);
    expect(pull).toMatchObject({
      draft: false,
      title: '[retry] design',
      labels: ['idea', 'urgent', 'phase:final'],
    });
    expect([pull.body, pull.posts.length]).toEqual([
      expect.stringMatching(/^A word[^]*> Changed/),
      5,
    ]);

    const before = forge.log.length;
    await connect().forge?.mirror(later);
    expect(new Set(forge.log.slice(before).map(({ method }) => method))).toEqual(new Set(['GET']));
  });

  it('under one token, never lets an approval hide a block', async () => {
    const { project, forge, connect } = await hostedProject(kind);
    const { mirror } = await kickOff(connect());
    await mirror(design());
    const env = {
      ...project.env,
      GITHUB_TOKEN: tokenOf('colleague'),
      GITLAB_TOKEN: tokenOf('colleague'),
    };
    await connect({ env }).forge?.mirror(
      design({ remarks: [remark('k1', 'a', 'block'), remark('k2', 'b', 'accept')] }),
    );
    const { posts, approvals } = forge.pull(1);
    expect(posts.map(({ state }) => state)).toEqual(
      pick(['CHANGES_REQUESTED', 'COMMENTED'], ['open', 'note']),
    );
    expect(approvals).toEqual({});
  });

  it('with a token per agent, gives native verdicts and takes back stale ones', async () => {
    const { project, forge, connect } = await hostedProject(kind);
    const variable = `PLENUM_${kind.toUpperCase()}_TOKEN`;
    const env = {
      ...project.env,
      [`${variable}_A`]: tokenOf('a-bot'),
      [`${variable}_B`]: tokenOf('b-bot'),
    };
    const { transport, mirror, merge } = await kickOff(connect({ env }));
    const first = [remark('k1', 'a', 'accept'), remark('k2', 'b', 'block')];
    const states = () => forge.pull(1).posts.map(({ author, state }) => `${author} ${state}`);
    await mirror(design({ remarks: first }));
    expect(states()).toEqual(
      pick(['a-bot APPROVED', 'b-bot CHANGES_REQUESTED'], ['a-bot note', 'b-bot open']),
    );
    expect(Object.keys(forge.pull(1).approvals)).toEqual(pick([], ['a-bot']));

    const stale = first.map((it) => ({ ...it, stands: false }));
    await mirror(design({ remarks: stale, awaited: ['b'] }));
    expect(states()).toEqual(
      pick(['a-bot DISMISSED', 'b-bot DISMISSED'], ['a-bot note', 'b-bot resolved']),
    );
    expect(forge.pull(1)).toMatchObject({
      approvals: {},
      reviewers: ['b-bot'],
      assignees: pick(['a-bot', 'b-bot'], ['a-bot']),
    });

    const remarks = [...stale, remark('k3', 'a', 'reserve'), remark('k4', 'b', 'accept')];
    await mirror(design({ remarks }));
    await publish(transport, { [PROMPT]: 'A push clears approvals.' });
    forge.settings.requiredApprovals = 2;
    expect(await merge(design({ remarks, state: 'agreed' }), 'design')).toEqual({
      status: 'merged',
    });
  });

  it('warns of an account that cannot be added, and mentions only mapped ones', async () => {
    const { forge, connect } = await hostedProject(kind);
    const { mirror } = await kickOff(connect());
    const remarks = [remark('k', 'plenum', 'comment', { calls: ['a', 'c'] })];
    const { warnings } = await mirror({
      ...design({ awaited: ['a', 'b', 'c'], remarks }),
      handles: { a: '@owner', b: 'outsider', c: 'x @all' },
    });
    expect(new Set(warnings)).toEqual(new Set([expect.stringContaining('would not add outsider')]));
    expect([forge.pull(1).assignees, forge.effects]).toEqual([['owner'], ['@owner']]);
  });

  it('puts a finding inline only on a line of the diff', async () => {
    const numbered = Array.from({ length: 20 }, (_, line) => `line ${line + 1}\n`).join('');
    const { project, forge, connect } = await hostedProject(kind, { 'a.js': numbered });
    const { transport, mirror, branchOut } = await kickOff(connect());
    await branchOut(SLUG);
    await publish(transport, { [PROMPT]: 'Begun.' }, 'implementation');
    const commit = await commitCode(project, { 'a.js': `added\n${numbered}` });
    await publish(transport, { [PROMPT]: 'Reviewed.' }, 'implementation');

    const findings = [1, 3, 15].map((line) => ({ path: 'a.js', line, text: 'A bug.' }));
    const review = remark('k1', 'b', 'block', {
      commit,
      findings: [...findings, { path: '../x', line: 1, text: '' }],
    });
    await mirror(view(request('implementation', { remarks: [review] })));
    expect(forge.pull(1).posts.flatMap(({ inline }) => inline.map(({ line }) => line))).toEqual([
      1, 3,
    ]);

    forge.fault = ({ body }) =>
      (body.comments ?? body.position) ? { answer: [pick(422, 400), {}] } : undefined;
    await mirror(view(request('implementation', { remarks: [review, { ...review, key: 'k2' }] })));
    expect(forge.pull(1).posts.at(-1)).toMatchObject({
      body: expect.stringContaining('plenum:k2 '),
      inline: [],
    });
  });

  it("leaves a request that a person closed, and closes an abandoned idea's", async () => {
    const { forge, connect } = await hostedProject(kind);
    const { mirror, merge } = await kickOff(connect());
    await mirror(design());
    forge.pull(1).state = 'closed';
    expect(await merge(design({ state: 'agreed' }), 'design')).toMatchObject({
      reason: expect.stringContaining('Reopen'),
    });
    forge.pull(1).state = 'open';
    await mirror(design({ state: 'abandoned' }));
    expect(forge.pulls.map(({ state }) => state)).toEqual(['closed']);
  });

  it('gives the reason for each refused merge', async () => {
    const { forge, connect } = await hostedProject(kind);
    const { merge } = await kickOff(connect());
    const agreed = design({ state: 'agreed', remarks: [remark('k', 'a', 'accept')] });
    const refusal = (reason: RegExp) => ({
      status: 'refused',
      reason: expect.stringMatching(reason),
    });
    Object.assign(forge.settings, { requiredApprovals: 1, authorMayApprove: false });
    expect(await merge(agreed, 'design')).toEqual(refusal(/approv/));
    Object.assign(forge.settings, { requiredApprovals: 0, mergeCommits: false });
    expect(await merge(agreed, 'design')).toEqual(refusal(/not allowed|fast-forwards/));
    forge.settings.mergeCommits = true;
    forge.clone.git('switch', '-q', 'main');
    forge.clone.commit({ [`parley-deck/${PROMPT}`]: 'Something else.' });
    forge.clone.git('push', '-q');
    expect(await merge(agreed, 'design')).toEqual(refusal(/conflicts/));
  });
});

it('on github, opens a plain pull request where drafts are not offered, and retries a moved base', async () => {
  const { forge, connect } = await hostedProject('github');
  forge.settings.drafts = false;
  const { merge } = await kickOff(connect());
  const refusals = [{ message: 'Base branch was modified. Review and try the merge again.' }];
  forge.fault = ({ url }) =>
    url.pathname.endsWith('/merge') && refusals[0] ? { answer: [405, refusals.pop()] } : undefined;
  expect(await merge(design({ state: 'agreed' }), 'design')).toEqual({ status: 'merged' });
  expect(new Set(forge.log.map(({ headers }) => headers['x-github-api-version']))).toEqual(
    new Set(['2022-11-28']),
  );
});

it('on gitlab, can ready an idea called draft, and readies again what a fixup commit re-drafted', async () => {
  const { forge, connect } = await hostedProject('gitlab');
  const { mirror, merge } = await kickOff(connect());
  await mirror(design({ title: '[draft] design', state: 'ready' }));
  expect(forge.pull(1)).toMatchObject({ title: 'Idea [draft] design', draft: false });
  Object.assign(forge.pull(1), { title: 'Draft: Idea [draft] design', draft: true });
  expect(await merge(design({ state: 'agreed' }), 'design')).toEqual({ status: 'merged' });
});
