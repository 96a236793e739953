import { describe, expect, it } from '@jest/globals';
import { openRun, rehearseParley } from '@plenum/adapters/library';
import { tokenOf, type FakeForge } from '../../packages/adapters/test/support/forge/fake-forge.js';
import { forkOf, hostedProject, KINDS } from '../../packages/adapters/test/support/forge/hosted.js';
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
import {
  blockAndFixUp,
  hostedDeck,
  routinely,
} from '../../packages/adapters/test/support/forge/whole-idea.js';

// Repositories as teams set them up: protections, queues, apps, forks and push rules.

const [DESIGN, FEATURE] = [`idea/${SLUG}`, `feature/${SLUG}`];
const agreed = design({ state: 'agreed', remarks: [remark('k', 'a', 'accept')] });
const refusal = (why: RegExp) => ({ status: 'refused', reason: expect.stringMatching(why) });
const paused = (why: RegExp) => ({
  status: 'paused',
  pause: { message: expect.stringMatching(why) },
});
const states = ({ pulls }: FakeForge) => pulls.map(({ state }) => state);

function pushTo({ clone }: FakeForge, branch: string, files: Record<string, string>): void {
  clone.git('fetch', '-q');
  clone.git('checkout', '-qf', '--detach', `origin/${branch}`);
  clone.commit(files);
  clone.git('push', '-q', 'origin', `HEAD:refs/heads/${branch}`);
}

/** The accounts whose approval counts now. */
function approvers(forge: FakeForge, number: number): string[] {
  const { posts, approvals, head } = forge.pull(number);
  const reviewed = posts.filter(({ state }) => state === 'APPROVED').map(({ author }) => author);
  return [...reviewed, ...Object.keys(approvals).filter((login) => approvals[login] === head)];
}

describe.each(KINDS)('on %s', (kind) => {
  const variable = `PLENUM_${kind.toUpperCase()}_TOKEN`;

  it("merges with an admin's token only what a member could, and joins a queue once", async () => {
    const { forge, connect } = await hostedProject(kind);
    const { merge } = await kickOff(connect());
    Object.assign(forge.settings, { admin: true, redChecks: true });
    expect(await merge(agreed, 'design')).toMatchObject(
      refusal(/passing check|pipeline must pass/),
    );
    Object.assign(forge.settings, { redChecks: false, queue: true });
    for (let tries = 0; tries < 2; tries++)
      expect(await merge(agreed, 'design')).toMatchObject(refusal(/merge queue/));
    expect(forge.pull(1)).toMatchObject({ state: 'open', queued: forge.headOf(DESIGN) });
    expect(forge.log.filter(({ url }) => url.pathname.endsWith('/merge'))).toEqual([]);
    forge.merge(forge.pull(1));
    expect(await merge(agreed, 'design')).toEqual({ status: 'merged' });
  });

  it('takes in the base where it must, checks the two together, and renews approvals', async () => {
    const { project, forge, options, run } = await hostedDeck(kind);
    Object.assign(project.env, { [`${variable}_B`]: tokenOf('b-bot') });
    Object.assign(forge.settings, { admin: true, upToDate: true, dismissStale: true });
    const ran = project.at('../ran');
    ran.write({ log: '' });
    const command = `echo run >> '${ran.root}/log'; ! grep -s broken base.js`;
    await run({ track: 'fast', checks: [{ name: 'test', command }] });
    Object.assign(forge.settings, { requiredApprovals: 1, authorMayApprove: false });

    const reviewed = forge.headOf(FEATURE);
    pushTo(forge, 'main', { 'base.js': 'broken\n' });
    expect(await run({ merge: true })).toMatchObject(
      paused(/checks fail on the two together.\ntest: broken/),
    );
    expect([states(forge), forge.headOf(FEATURE), project.git('rev-parse', FEATURE)]).toEqual([
      ['merged', 'open'],
      reviewed,
      reviewed,
    ]);

    pushTo(forge, 'main', { 'base.js': 'mended\n' });
    ran.write({ log: '' });
    expect(await run({ budget: { maxCalls: 0 } })).toMatchObject({ status: 'complete' });
    expect([states(forge), ran.read('log')]).toEqual([['merged', 'merged'], 'run\n']);
    expect(forge.bare.git('log', '-1', '--format=%B', 'main^2')).toContain('Plenum-Catch-Up: yes');
    expect((await (await openRun(SLUG, options)).verify()).violations).toEqual([]);
  });

  it('renews a dismissed approval once, and never for code that came after it', async () => {
    const { project, forge, connect } = await hostedProject(kind);
    forge.settings.dismissStale = true;
    const env = { ...project.env, [`${variable}_A`]: tokenOf('a-bot') };
    const { transport, mirror } = await kickOff(connect({ env }));
    await mirror(agreed);
    await publish(transport, { [PROMPT]: 'A later step.' });
    await mirror(agreed);
    await connect({ env }).forge?.mirror(agreed);
    expect(approvers(forge, 1)).toEqual(['a-bot']);
    forge.settings.dismissStale = false;
    pushTo(forge, DESIGN, { 'late.js': 'unreviewed' });
    await connect({ env }).forge?.mirror(agreed);
    expect(approvers(forge, 1)).toEqual([]);
    forge.clone.git('rm', '-q', 'late.js');
    forge.clone.git('commit', '-qm', 'Revert');
    forge.clone.git('push', '-q', 'origin', `HEAD:refs/heads/${DESIGN}`);
    await connect({ env }).forge?.mirror(agreed);
    expect(approvers(forge, 1)).toEqual(['a-bot']);
  });

  it('shows no approval while fixes are owed, or after the goal check has failed', async () => {
    const { project, forge, run } = await hostedDeck(kind, (request) =>
      request.turn.kind === 'goal-check' ? { goal: 'fail' } : blockAndFixUp(request),
    );
    Object.assign(project.env, { [`${variable}_B`]: tokenOf('b-bot') });
    const atFixUp = await run({
      ...{ track: 'deliberation', strictGate: true },
      onQuestion: (it) => (it.topic.startsWith('fix-up') ? undefined : routinely(it)),
    });
    expect(atFixUp).toMatchObject({
      pause: { questions: [{ topic: expect.stringMatching(/^fix-up/) }] },
    });
    expect(approvers(forge, 2)).toEqual([]);
    const review = forge.pull(2).posts.find(({ body }) => body.includes("b's review, round-01"));
    expect(review?.state).toMatch(/CHANGES_REQUESTED|open/);
    expect(await run()).toMatchObject(paused(/goal|criteria/));
    expect(approvers(forge, 2)).toEqual([]);
  });

  it('waits for the forge to notice a push, so that findings arrive on their lines', async () => {
    const { project, forge, connect } = await hostedProject(kind);
    const { transport, mirror, branchOut } = await kickOff(connect());
    await branchOut(SLUG);
    await publish(transport, { [PROMPT]: 'Begun.' }, 'implementation');
    await mirror(view(request('implementation')));
    const commit = await commitCode(project, { 'a.js': 'added\n' });
    const findings = [{ path: 'a.js', line: 1, text: 'A bug.' }];
    const reviewed = view(
      request('implementation', { remarks: [remark('k', 'b', 'block', { commit, findings })] }),
    );
    forge.settings.headLag = Infinity;
    expect((await mirror(reviewed)).warnings.join()).toContain('does not show the last push');
    Object.assign(forge.settings, { headLag: 4, diffLag: 2 });
    expect((await mirror(reviewed, true)).warnings).toEqual([]);
    expect(forge.pull(1).posts.flatMap(({ inline }) => inline)).toEqual([
      { path: 'a.js', line: 1 },
    ]);
  });

  it('finds the requests of a repository that was transferred', async () => {
    const { forge, connect } = await hostedProject(kind);
    await (await kickOff(connect())).mirror(design());
    forge.settings.owner = 'heirs';
    expect(await connect().forge?.merge(agreed, 'design')).toEqual({ status: 'merged' });
    expect(forge.pulls).toMatchObject([
      { state: 'merged', body: expect.stringContaining('heirs/app') },
    ]);
  });

  it("sends an idea's branches to the fork, and its requests to the parent", async () => {
    const hosted = await hostedDeck(kind);
    const { project, forge, url, options, warnings, run } = hosted;
    project.git('remote', 'set-url', 'origin', forkOf(hosted));
    pushTo(forge, 'main', { 'newer.js': 'The fork lacks this.\n' });
    const settings = project.read('.git/config');
    const notes = await rehearseParley({ ...options, slug: SLUG });
    expect(notes.join()).toMatch(/your fork, origin, and the requests to \S+team\/app/);
    expect([project.read('.git/config'), project.git('branch', '-r')]).toEqual([
      settings,
      expect.not.stringContaining('upstream'),
    ]);
    expect(await run({ track: 'fast', merge: true })).toMatchObject(paused(/Only a maintainer/));
    expect(warnings.filter((it) => /lags|would not/.test(it))).toEqual([]);
    expect(project.git('config', 'remote.upstream.url')).toBe(url);
    expect(forge.fork?.git('ls-tree', '--name-only', DESIGN)).toContain('newer.js');
    forge.merge(forge.pull(1));
    expect(await run()).toMatchObject(paused(/Only a maintainer/));
    expect(forge.bare.git('branch', '--format=%(refname:short)')).toBe('main');
    forge.merge(forge.pull(2));
    expect(await run()).toMatchObject({ status: 'complete' });
    expect(forge.pulls).toMatchObject([{ fromFork: true }, { fromFork: true }]);
    expect(forge.fork?.git('branch', '--format=%(refname:short)')).toBe('main');
    expect((await (await openRun(SLUG, options)).verify()).violations).toEqual([]);
  });

  it('finds a fork that is another remote, and leaves a fork with code of its own alone', async () => {
    const hosted = await hostedProject(kind);
    const { project, forge, connect } = hosted;
    const fork = forkOf(hosted);
    project.git('remote', 'add', 'mine', fork);
    const { mirror, preflight } = await kickOff(connect());
    expect((await preflight(SLUG)).join()).toMatch(/your fork, mine.*a maintainer must merge/);
    expect((await mirror(design({ remarks: agreed.requests[0].remarks }))).warnings).toEqual([]);
    expect([forge.pull(1).fromFork, forge.headOf(DESIGN)]).toEqual([true, undefined]);

    project.git('clone', '-q', fork, '../own');
    const own = project.at('../own');
    own.commit({ 'ours.js': 'A project of its own.' });
    own.git('push', '-q');
    await connect({ root: own.root }).forge?.mirror({ slug: 'other', requests: [] });
    expect([own.git('remote'), own.git('config', 'plenum.baseRemote')]).toEqual([
      'origin',
      'origin',
    ]);
  });

  it("stops at kickoff where a rule refuses agents' addresses, unless the user is the author", async () => {
    const { project, forge, connect } = await hostedProject(kind);
    forge.settings.authorDomain = '@example.com';
    await expect(connect().forge?.preflight(SLUG)).rejects.toMatchObject({
      code: 'AUTHOR_REFUSED',
      next: expect.stringContaining('commit_author = "user"'),
    });
    await expect(kickOff(connect({ commitAuthor: 'user' }))).rejects.toMatchObject({
      code: 'NO_IDENTITY',
    });
    project.git('config', 'user.name', 'User');
    project.git('config', 'user.email', 'user@example.com');
    const { preflight, mirror } = await kickOff(connect({ commitAuthor: 'user' }));
    await preflight(SLUG);
    await mirror(design());
    expect(forge.bare.git('log', '-1', '--format=%ae %(trailers)', DESIGN)).toBe(
      'user@example.com Plenum-Agent: a',
    );
  });
});

it("on github, holds an admin's token to a linear history", async () => {
  const { forge, connect } = await hostedProject('github');
  Object.assign(forge.settings, { admin: true, linearHistory: true });
  expect(await (await kickOff(connect())).merge(agreed, 'design')).toMatchObject(refusal(/linear/));
});

it('on github, renews no approval that a person dismissed, and gives none for earlier work', async () => {
  const { project, forge, connect } = await hostedProject('github');
  const env = { ...project.env, PLENUM_GITHUB_TOKEN_A: tokenOf('a-bot') };
  const remarks = [remark('old', 'a', 'accept', { stands: false }), remark('k', 'a', 'accept')];
  await (await kickOff(connect({ env }))).mirror(design({ remarks }));
  Object.assign(forge.pull(1).posts[1], { state: 'DISMISSED', dismissal: 'Not before Monday.' });
  await connect({ env }).forge?.mirror(design({ remarks }));
  expect(forge.pull(1).posts.map(({ state }) => state)).toEqual(['COMMENTED', 'DISMISSED']);
});

it('checks the code that comes in with a squashed design, and only when the idea is run', async () => {
  const { project, forge, options, run } = await hostedDeck('github');
  const ran = project.at('../ran');
  ran.write({ log: '' });
  const command = `echo run >> '${ran.root}/log'; test -f mended.js || ! grep -s broken base.js`;
  await run({ track: 'fast', checks: [{ name: 'test', command }] });
  const reviewed = forge.headOf(FEATURE);
  pushTo(forge, 'main', { 'base.js': 'broken\n' });
  forge.merge(forge.pull(1), 'Squashed by hand', 'squash');
  ran.write({ log: '' });
  await (await openRun(SLUG, options)).approve();
  expect(ran.read('log')).toBe('');
  expect(await run()).toMatchObject(paused(/checks fail on the two together.\ntest: broken/));
  expect([states(forge), forge.headOf(FEATURE), ran.read('log')]).toEqual([
    ['merged', 'open'],
    reviewed,
    'run\n',
  ]);

  pushTo(forge, FEATURE, { 'mended.js': '' });
  expect(await run()).toMatchObject({ pause: { questions: [{ topic: 'merge-02' }] } });
  expect(await run({ merge: true })).toMatchObject({ status: 'complete' });
  expect((await (await openRun(SLUG, options)).verify()).violations).toEqual([]);
});

it("on github, works with Apps' tokens, and two Apps post each review once", async () => {
  const { project, forge, connect } = await hostedProject('github');
  const as = (app: string, more = {}) =>
    connect({ env: { ...project.env, GITHUB_TOKEN: tokenOf(app), ...more } });
  expect(await as('first[bot]').forge?.preflight(SLUG)).toEqual([]);
  await (await kickOff(as('first[bot]'))).mirror(design());
  const remarks = [remark('k1', 'a', 'accept'), remark('k2', 'b', 'comment', { calls: ['a'] })];
  const second = as('second[bot]', { PLENUM_GITHUB_TOKEN_A: tokenOf('second[bot]') });
  for (const runner of [second, as('first[bot]'), as('second[bot]')])
    expect((await runner.forge?.mirror(design({ remarks })))?.warnings).toEqual([]);
  expect([forge.pull(1).posts.map(({ state }) => state), forge.effects]).toEqual([
    ['APPROVED', 'COMMENTED'],
    [],
  ]);
});

it('on github, goes on while the design is queued, and approves no code that a person pushed', async () => {
  const { project, forge, run } = await hostedDeck('github');
  Object.assign(project.env, { PLENUM_GITHUB_TOKEN_B: tokenOf('b-bot') });
  Object.assign(forge.settings, { queue: true, dismissStale: true });
  expect(await run({ track: 'fast', merge: true })).toMatchObject(
    paused(/design is not merged.*queue/),
  );
  expect(approvers(forge, 2)).toEqual(['b-bot']);
  forge.merge(forge.pull(1), 'Squashed by the queue', 'squash');
  expect(await run()).toMatchObject(paused(/implementation is not merged.*queue/));

  pushTo(forge, FEATURE, { 'late.js': 'unreviewed' });
  const before = forge.log.length;
  expect(await run({ budget: { maxCalls: 0 } })).toMatchObject({ status: 'paused' });
  expect(forge.log.slice(before).filter(({ body }) => body.event === 'APPROVE')).toEqual([]);
  expect(forge.pull(2)).toMatchObject({ state: 'open', queued: undefined });
});

it('on gitlab, counts the role that an invited group gives', async () => {
  const { forge, connect } = await hostedProject('gitlab');
  Object.assign(forge.settings, { readOnly: true, invitedLevel: 30 });
  expect(await connect().forge?.preflight(SLUG)).toEqual([]);
});
