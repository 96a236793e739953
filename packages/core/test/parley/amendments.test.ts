import { describe, expect, test } from '@jest/globals';
import { type Amendment } from '@plenum/core';
import { verifyIdea } from '../../src/protocols/parley/verify/verify.js';
import type { ParleyMove } from '../../../adapters/src/testing.js';
import { BRANCH, SLUG, table } from './table.js';

// No amendment loses work that was accepted. All agents are scripted.

const FAILS: ParleyMove = {
  reply: null,
  result: { failure: { code: 'PROVIDER_AUTH_REQUIRED', message: 'no' } },
};
const CRITICAL: ParleyMove = { findings: ['[CRITICAL] Loses data'] };
type Table = ReturnType<typeof table>;
type Change = Omit<Amendment, 'agents'>;

/** Runs an idea in which these turns, named as `kind round agent`, go so. They do only once. */
async function paused(
  moves: Record<string, ParleyMove>,
  options: Parameters<typeof table>[0] = {},
) {
  const idea = table({
    ...options,
    script: ({ kind, round, agent }) => moves[`${kind} ${round} ${agent}`],
  });
  expect((await idea.run()).status).toBe('paused');
  idea.script = undefined;
  return idea;
}
const amended = (idea: Table, ids: string, amendment: Change) =>
  idea.resume({}, { agents: [...ids].map(idea.agent), amendment });
const violations = async ({ transport, codebase }: Table) =>
  (await verifyIdea({ slug: SLUG, transport, codebase })).violations.map(({ message }) => message);

async function expectFixed(idea: Table): Promise<void> {
  expect((await idea.status()).phase).toBe('complete');
  expect(idea.turns('review-consensus').at(-2)?.prompt).toContain('### [CRITICAL] Loses data');
  expect(idea.turns('fix-up')[0]?.prompt).toContain('[CRITICAL] Loses data');
  expect(await violations(idea)).toEqual([]);
}

describe.each<[string, Change]>([
  ['adc', { replace: { b: 'd' } }],
  ['ac', { exclude: ['b'] }],
])('when b leaves %s behind', (ids, change) => {
  test.each(['review-consensus 1 a', 'review 1 c'])(
    'its finding stands, after a failed %s',
    async (turn) => {
      const idea = await paused({ 'review 1 b': CRITICAL, [turn]: FAILS });
      await amended(idea, ids, change);
      await expectFixed(idea);
      const path = 'review/round-01/consensus.md';
      idea.write(path, idea.file(path)!.replace('Loses data', 'Other'));
      expect((await violations(idea)).join()).toContain(
        '"[CRITICAL] Loses data" of b is not agreed',
      );
    },
  );

  test('its analysis is read, and its track floor holds', async () => {
    const moves = {
      'analysis 1 b': { says: 'MARKER', trackFloor: 'deliberation' },
      'analysis 1 c': FAILS,
    };
    const idea = await paused(moves, { until: 'final' });
    await amended(idea, ids, change);
    const seeing = (kind: string) =>
      idea
        .turns(kind)
        .map(({ prompt, files }) => [prompt, ...files.values()].join().includes('MARKER'));
    expect(seeing('analysis')).not.toContain(true);
    expect(seeing('cross-review')).toEqual([...ids].map(() => true));
    expect(await idea.status()).toMatchObject({ phase: 'final', track: 'deliberation' });
  });

  test('its reservation reaches FINAL.md', async () => {
    const idea = await paused(
      { 'signoff 2 b': { verdict: 'reserve' }, 'signoff 2 c': FAILS },
      { until: 'final' },
    );
    await amended(idea, ids, change);
    expect(idea.file('FINAL.md')).toContain('Reserved by b.');
    expect(await violations(idea)).toEqual([]);
  });
});

describe('a held turn', () => {
  test.each<Change>([{ track: 'fast' }, { checks: 'npm test' }])('survives %j', async (change) => {
    const idea = await paused({ 'review 1 c': CRITICAL, 'review 1 b': FAILS });
    await amended(idea, 'abc', change);
    await expectFixed(idea);
    expect(
      idea.turns('review').filter(({ agent, round }) => agent === 'c' && round === 1),
    ).toHaveLength(1);
  });

  test('survives a track that has no cross-review', async () => {
    const idea = await paused({ 'cross-review 2 c': FAILS }, { until: 'final' });
    expect((await amended(idea, 'abc', { track: 'fast' })).status).toBe('final');
    expect(idea.file('round-02/a.md')).toContain('agent: a');
    expect(await violations(idea)).toEqual([]);
  });

  test.each<[string, Change]>([
    ['abd', { replace: { c: 'd' } }],
    ['abc', { track: 'deliberation' }],
  ])('stays sealed if it is only put off (%s)', async (ids, change) => {
    const idea = await paused({ 'cross-review 2 c': FAILS }, { until: 'final' });
    const published: unknown[] = [];
    idea.script = ({ kind }) =>
      void (kind === 'cross-review' && published.push(idea.file('round-02/a.md')));
    expect((await amended(idea, ids, change)).status).toBe('final');
    expect(published).toEqual([undefined]);
  });
});

test('the findings of a round that new code overtook go to the next consensus', async () => {
  const idea = await paused({ 'review 1 b': CRITICAL, 'review-consensus 1 a': FAILS });
  idea.codebase.edit(BRANCH, { 'other.js': 'by hand' });
  await idea.codebase.commit(
    { name: BRANCH, alsoCode: [] },
    { slug: SLUG, author: 'user', description: 'edit' },
  );
  const { transport } = idea;
  const review = `ideas/${SLUG}/_receipts.jsonl`;
  const commit = await idea.codebase.tip({ name: BRANCH, alsoCode: [] });
  transport.files.set(
    review,
    `${transport.files.get(review)}${JSON.stringify({ v: 1, at: '', type: 'adopted', commit })}\n`,
  );
  const report = idea.file('IMPLEMENTATION.md')!;
  idea.write('IMPLEMENTATION.md', report.replace(/^head-commit: .*/m, `head-commit: ${commit}`));
  await idea.resume();
  expect(idea.file('review/round-01/consensus.md')).toBeUndefined();
  await expectFixed(idea);
  const path = 'review/round-02/consensus.md';
  idea.write(path, idea.file(path)!.replace('Loses data', 'Other'));
  expect((await violations(idea)).join()).toContain('"[CRITICAL] Loses data" of b is not agreed');
});
