import { expect, it } from '@jest/globals';
import { deckStatus, openRun } from '@plenum/adapters/library';
import { pathWith } from '../../packages/adapters/test/support/forge/hosted.js';
import { SLUG } from '../../packages/adapters/test/support/forge/views.js';
import { hostedDeck, onShow } from '../../packages/adapters/test/support/forge/whole-idea.js';

const REPORT = `parley-deck/ideas/${SLUG}/IMPLEMENTATION.md`;

it('merges only on approval; changes and new code reopen the review, and a refusal pauses', async () => {
  const { forge, options, run } = await hostedDeck('github');
  const atGate = (topic: string) => ({
    status: 'paused',
    pause: { reason: 'gate', questions: [{ topic }] },
  });
  expect(await run()).toMatchObject(atGate('merge-01'));
  expect(forge.pulls).toMatchObject([
    { state: 'open', draft: false },
    { state: 'open', draft: false },
  ]);

  await (await openRun(SLUG, options)).answer('Look at the timeouts.');
  expect(await run()).toMatchObject(atGate('merge-02'));
  expect(forge.pull(2).posts.at(-2)?.body).toContain('Look at the timeouts.');

  forge.clone.git('fetch', '-q');
  forge.clone.git('switch', '-q', `feature/${SLUG}`);
  const pushed = forge.clone.commit({ 'late.js': 'unreviewed' });
  forge.clone.git('push', '-q');
  await (await openRun(SLUG, options)).approve();
  expect(await run()).toMatchObject(atGate('merge-03'));
  expect(forge.bare.git('show', `feature/${SLUG}:${REPORT}`)).toContain(pushed);

  forge.settings.requiredApprovals = 1;
  const head = forge.headOf(`feature/${SLUG}`);
  const refused = {
    reason: 'refused',
    message: expect.stringContaining('lacks a passing check, an approval'),
  };
  expect(await run({ merge: true })).toMatchObject({ status: 'paused', pause: refused });
  expect((await deckStatus(options)).ideas).toMatchObject([
    { finished: false, waitingFor: 'merge' },
  ]);
  forge.settings.requiredApprovals = 0;
  expect(await run()).toMatchObject({ status: 'complete' });
  expect(forge.pulls).toMatchObject([{ state: 'merged' }, { state: 'merged', head }]);
  expect((await (await openRun(SLUG, options)).verify()).violations).toEqual([]);
});

it("deliberates through an outage, goes on from a fresh clone, and notices a person's squash", async () => {
  const { project, forge, url, options, warnings, run } = await hostedDeck('gitlab');
  forge.fault = () => ({ answer: [503, {}] });
  expect(await run({ track: 'fast' })).toMatchObject({
    pause: { questions: [{ topic: 'merge-01' }] },
  });
  expect([forge.pulls, warnings.at(-1)]).toEqual([[], expect.stringContaining('Nothing is lost')]);

  forge.fault = undefined;
  project.git('clone', '-q', url, '../elsewhere');
  const elsewhere = { cwd: project.at('../elsewhere').root, env: project.env };
  expect((await deckStatus(elsewhere)).ideas).toMatchObject([
    { slug: SLUG, waitingFor: 'approval' },
  ]);
  await run(elsewhere);
  expect(onShow(forge).map(({ posts }) => posts.length)).toEqual([2, 2]);

  forge.merge(forge.pull(2), 'Squashed by hand', 'squash');
  expect(await run(elsewhere)).toMatchObject({ status: 'complete' });
  expect(project.at('../elsewhere').git('branch', '--list', 'feature/*')).toBe('');
  // The first clone still has the branch as it was, and must not take that for the latest.
  expect(await run()).toMatchObject({ status: 'complete' });
  for (const where of [elsewhere, options]) {
    expect((await (await openRun(SLUG, where)).verify()).violations).toEqual([]);
  }
});

it('builds on a design that a person merged at the gate, with no second design request', async () => {
  const { forge, options, participants, run } = await hostedDeck('github');
  await run({ track: 'fast', until: 'final' });
  forge.merge(forge.pull(1), 'Rebased by hand', 'rebase');
  expect(await run()).toMatchObject({ status: 'final' });
  await (
    await openRun(SLUG, options)
  ).resume({ agents: participants, until: 'complete', merge: true });
  expect(onShow(forge)).toMatchObject([
    { state: 'merged' },
    { title: '[retry] implementation', state: 'merged' },
  ]);
});

it('opens a second version when changes are asked for at the merge of a design', async () => {
  const { forge, options, run } = await hostedDeck('github');
  await run({ track: 'fast', until: 'final' });
  await (await openRun(SLUG, options)).answer('Use jitter.');
  expect(await run()).toMatchObject({ status: 'final', supersededBy: 'retry-v2' });
  expect((await deckStatus(options)).ideas).toMatchObject([
    { finished: true },
    { slug: 'retry-v2', phase: 'round' },
  ]);
  expect(forge.pulls).toMatchObject([{ state: 'open' }]);
});

it('with no token, completes and lists what is left, in order', async () => {
  const { project, forge, run } = await hostedDeck('github');
  const env = { ...project.env, GITHUB_TOKEN: undefined, PATH: pathWith(project) };
  let remaining: unknown;
  const onEvent = (event: object) =>
    (remaining = (event as Record<string, unknown>).remaining_actions);
  expect(await run({ track: 'fast', env, merge: true, onEvent })).toMatchObject({
    status: 'complete',
  });
  const verbs = (remaining as string[]).map((action) => action.split(' ')[0]).join(' ');
  expect(verbs).toBe('Open For For Merge Open For Merge');
  expect(forge.bare.git('show', `feature/${SLUG}:${REPORT}`)).toContain('status: complete');
});
