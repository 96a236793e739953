import { expect, it } from '@jest/globals';
import { deckStatus } from '@plenum/adapters/library';
import { KINDS } from '../../packages/adapters/test/support/forge/hosted.js';
import { SLUG } from '../../packages/adapters/test/support/forge/views.js';
import {
  blockAndFixUp,
  hostedDeck,
  onShow,
} from '../../packages/adapters/test/support/forge/whole-idea.js';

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
      `${note} | ✅ ACCEPT — b's signoff on the fixes to make`,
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
  expect(forge.effects).toEqual([]);
  expect(warnings).toEqual([
    expect.stringContaining('mine.txt'),
    expect.stringContaining('already fails before any change'),
    'The change touches what the checks run: retry.js.',
  ]);
  expect([forge.bare.git('branch'), project.git('branch')]).toEqual(['* main', '* main']);
  expect([project.git('rev-parse', 'HEAD'), project.git('status', '-s')]).toEqual([
    start,
    '?? mine.txt',
  ]);
  expect((await deckStatus(options)).ideas).toMatchObject([{ phase: 'complete', finished: true }]);
});
