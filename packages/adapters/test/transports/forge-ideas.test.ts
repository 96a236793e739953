import { expect, it } from '@jest/globals';
import { deckStatus, openRun } from '@plenum/adapters/library';
import { KINDS, pathWith } from '../support/forge/hosted.js';
import { SLUG } from '../support/forge/views.js';
import { blockAndFixUp, hostedDeck, onShow } from '../support/forge/whole-idea.js';

const REPORT = `parley-deck/ideas/${SLUG}/IMPLEMENTATION.md`;

it.each(KINDS)('runs an idea with a block and a fix-up to its merge on %s', async (kind) => {
  const { project, forge, warnings, options, run } = await hostedDeck(kind, blockAndFixUp);
  project.write({ 'mine.txt': 'work in progress' });
  const start = project.git('rev-parse', 'HEAD');
  expect(await run({ merge: true, checks: 'test -f retry.js' })).toMatchObject({
    status: 'complete',
  });

  const [note, thread] = kind === 'github' ? ['COMMENTED', 'COMMENTED'] : ['note', 'resolved'];
  const review = "b's review, round-01: 1 finding";
  const [design, implementation] = onShow(forge);
  expect(design).toMatchObject({
    title: '[retry] design',
    state: 'merged',
    labels: ['idea', 'phase:final'],
  });
  expect(design.posts.toSorted()).toEqual(
    [
      `${note} | Round 1 complete — cross-review opens.`,
      `${note} | ✅ ACCEPT — a's signoff`,
      `${thread} | ❌ BLOCK — b's signoff`,
      `${note} | ✅ ACCEPT — a's signoff`,
      `${thread} | 🟡 reservation — b's signoff`,
    ].sort(),
  );
  expect(implementation).toEqual({
    title: '[retry] implementation',
    state: 'merged',
    draft: false,
    labels: ['implementation', 'phase:complete'],
    posts: [
      ...(kind === 'github'
        ? [`${note} | ${review} | retry.js:1`]
        : [`${thread} | \`b\` found: | retry.js:1`, `${thread} | ${review}`]),
      `${note} | ✅ ACCEPT — b's signoff`,
      `${note} | Fix-up cycle 1 is pushed at . Please review it.`,
      `${note} | b's review, round-02: 0 findings`,
      `${note} | ✅ ACCEPT — b's signoff`,
    ],
  });
  const labelled = forge.log.flatMap(
    ({ body }) => String(body.labels ?? body.add_labels).match(/phase:[\w-]+/) ?? [],
  );
  expect(labelled.join(' ').replaceAll('phase:', '')).toBe(
    'round-01 round-02 consensus round-03 consensus final implementation review-round-01 ' +
      'review-consensus fix-up-1 review-round-02 review-consensus complete',
  );

  expect(forge.bare.git('log', '--first-parent', '--format=%s', 'main').split('\n')).toEqual([
    '[a] retry: implementation — complete',
    '[a] retry: FINAL.md + close idea',
    'Start',
  ]);
  expect(forge.bare.git('show', 'main:retry.js')).toBe('let tries = 1;');
  expect(forge.bare.git('show', `main:${REPORT}`)).toMatch(
    /design-pr: \S+\/1\S?\nimplementation-pr: \S+\/2/,
  );
  expect([forge.effects, warnings]).toEqual([[], [expect.stringContaining('mine.txt')]]);
  expect([forge.bare.git('branch'), project.git('branch')]).toEqual(['* main', '* main']);
  expect([project.git('rev-parse', 'HEAD'), project.git('status', '-s')]).toEqual([
    start,
    '?? mine.txt',
  ]);
  expect((await deckStatus(options)).ideas).toMatchObject([{ phase: 'complete', finished: true }]);
});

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
    message: expect.stringContaining('approving review is required'),
  };
  expect(await run({ merge: true })).toMatchObject({ status: 'paused', pause: refused });
  expect((await deckStatus(options)).ideas).toMatchObject([
    { finished: false, waitingFor: 'merge' },
  ]);
  forge.settings.requiredApprovals = 0;
  expect(await run()).toMatchObject({ status: 'complete' });
  expect(forge.pulls).toMatchObject([{ state: 'merged' }, { state: 'merged', head }]);
});

it("deliberates through an outage, goes on from a fresh clone, and notices a person's squash", async () => {
  const { project, forge, url, warnings, run } = await hostedDeck('gitlab');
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
