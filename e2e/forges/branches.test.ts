import { expect, it } from '@jest/globals';
import { gitCodebase, githubTransport } from '@plenum/adapters';
import { hostedProject, pathWith } from '../../packages/adapters/test/support/forge/hosted.js';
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

const BRANCH = `idea/${SLUG}`;
const DRAFT = `ideas/${SLUG}/consensus.md`;
const signoff = (agent: string) => `\n### Signoff: ${agent}\nStatus: ACCEPT\n`;

it("never touches the user's checkout, and a fresh clone finds the idea and its base", async () => {
  const { project, forge, url, connect } = await hostedProject('github');
  forge.clone.git(
    'push',
    '-q',
    'origin',
    `${forge.clone.commit({ 'next.txt': '' })}:refs/heads/next`,
  );
  project.write({ 'README.md': 'Mine.', 'staged.txt': '' });
  project.git('add', 'staged.txt');
  const before = project.git('status', '-sb');
  const { transport, mirror } = await kickOff(connect({ base: 'next' }));
  await mirror(design());
  await transport.close(SLUG);
  expect([
    project.git('status', '-sb'),
    project.git('worktree', 'list').split('\n').length,
  ]).toEqual([before, 1]);

  project.git('clone', '-q', url, '../elsewhere');
  const elsewhere = githubTransport(project.at('../elsewhere'));
  expect(await elsewhere.listIdeas()).toEqual([SLUG]);
  expect(await elsewhere.read(SLUG)).toMatchObject({
    merged: false,
    texts: new Map([[PROMPT, 'Add retries.\n']]),
  });
  await publish(elsewhere, { [PROMPT]: 'Done.' });
  await connect().forge?.mirror(design());
  expect(await elsewhere.forge?.merge(design({ state: 'agreed' }), 'design')).toEqual({
    status: 'merged',
  });
  expect(forge.pulls).toMatchObject([{ base: 'next', state: 'merged' }]);
  expect(await elsewhere.read(SLUG)).toMatchObject({
    merged: true,
    texts: new Map([[PROMPT, 'Done.']]),
  });
});

it('keeps both signoffs when a push loses a race, and never forces one that conflicts', async () => {
  const { forge, connect } = await hostedProject('github');
  const { transport, mirror } = await kickOff(connect());
  await publish(transport, { [DRAFT]: 'Draft.\n' });
  await mirror(design());
  function pushAsColleague(text: string): string {
    forge.clone.git('fetch', '-q');
    forge.clone.git('checkout', '-q', `origin/${BRANCH}`);
    const commit = forge.clone.commit({ [`parley-deck/${DRAFT}`]: text });
    forge.clone.git('push', '-q', 'origin', `HEAD:${BRANCH}`);
    return commit;
  }

  pushAsColleague(`Draft.\n${signoff('b')}`);
  await publish(transport, { [DRAFT]: `Draft.\n${signoff('a')}` });
  expect((await mirror(design())).warnings).toEqual([]);
  const both = `Draft.\n${signoff('b')}${signoff('a')}`;
  expect((await transport.read(SLUG)).texts.get(DRAFT)).toBe(both);
  expect(forge.bare.git('show', `${BRANCH}:parley-deck/${DRAFT}`)).toBe(both.trimEnd());

  const theirs = pushAsColleague('Theirs.\n');
  await publish(transport, { [DRAFT]: 'Ours.\n' });
  expect((await mirror(design())).warnings.join()).toMatch(/never forces.*consensus\.md/);
  expect([forge.headOf(BRANCH), (await transport.read(SLUG)).texts.get(DRAFT)]).toEqual([
    theirs,
    'Ours.\n',
  ]);
});

it.each(['merge', 'squash', 'rebase'] as const)(
  'goes on after a person did a %s of the design',
  async (how) => {
    const { project, forge, connect } = await hostedProject('github');
    const { transport, mirror, merge } = await kickOff(connect());
    await publish(transport, { [PROMPT]: 'Built.\n' }, 'implementation');
    await commitCode(project, { 'retry.js': 'code' });
    await mirror(view(request('design'), request('implementation')));
    forge.clone.commit({ 'other.js': 'unrelated work' });
    forge.clone.git('push', '-q');
    forge.merge(forge.pull(1), 'By hand', how);
    const tip = () => gitCodebase(project).tip({ name: `feature/${SLUG}`, alsoCode: [] });
    const reviewed = await tip();

    const agreed = view(
      request('design', { state: 'agreed' }),
      request('implementation', { state: 'agreed' }),
    );
    expect(await merge(agreed, 'design')).toEqual({ status: 'merged' });
    expect(await tip()).toBe(reviewed);
    expect(await merge(agreed, 'implementation')).toEqual({ status: 'merged' });
    await mirror(agreed, true);
    expect(forge.bare.git('show', `main:parley-deck/${PROMPT}`)).toBe('Built.');
    expect([forge.pulls.length, forge.bare.git('branch'), project.git('branch')]).toEqual([
      2,
      '* main',
      '* main',
    ]);
  },
);

it('with no token, pushes and lists exactly what is left', async () => {
  const { project, forge, connect } = await hostedProject('github');
  const env = { ...project.env, GITHUB_TOKEN: undefined, PATH: pathWith(project) };
  const { mirror, preflight } = await kickOff(connect({ env }));
  expect((await preflight(SLUG)).join()).toContain('no token');
  const { remaining } = await mirror(
    design({ state: 'agreed', remarks: [remark('k', 'b', 'accept')] }),
    true,
  );
  expect(remaining).toEqual([
    `Open a pull request "[retry] design" from ${BRANCH} into main, labelled idea and phase:round-01, that links to parley-deck/${PROMPT}.`,
    `For b, approve on "[retry] design", citing parley-deck/${PROMPT}.`,
    `Merge "[retry] design" with a merge commit, "[a] retry: design done", and delete ${BRANCH}.`,
  ]);
  expect([forge.headOf(BRANCH), forge.log]).toEqual([project.git('rev-parse', BRANCH), []]);
});

it('commits while the remote is away, and pushes when it is back', async () => {
  const { project, forge, clock, connect } = await hostedProject('github');
  const { transport, mirror } = await kickOff(connect());
  forge.bare.write({ 'hooks/pre-receive': '#!/bin/sh\necho down for repairs; exit 1\n' }, 0o755);
  expect((await mirror(design())).warnings.join()).toContain('down for repairs');
  await publish(transport, { [PROMPT]: 'Went on.' });
  forge.bare.remove('hooks');
  await clock.sleep(60_000);
  await mirror(design());
  expect(forge.pull(1).head).toBe(project.git('rev-parse', BRANCH));
});

it('leaves no branch of an opening that a hook refuses', async () => {
  const { project, connect } = await hostedProject('github');
  project.hook('pre-commit', 'exit 1');
  await expect(kickOff(connect())).rejects.toMatchObject({ code: 'COMMIT_REFUSED' });
  expect(project.git('branch')).toBe('* main');
});
