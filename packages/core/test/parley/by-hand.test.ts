import { describe, expect, test } from '@jest/globals';
import { closureOf } from '@plenum/core';
import { verifyIdea } from '../../src/protocols/parley/verify/verify.js';
import { parleyReply, type ParleyMove } from '../../../adapters/src/testing.js';
import { BRANCH, SLUG, table } from './table.js';

// In an idea that Plenum opened, nothing written by hand skips a step. `m` is manual, the rest scripted.

type Table = ReturnType<typeof table>;
const CODE = { name: BRANCH, alsoCode: [] };
const CRITICAL = { findings: ['[CRITICAL] Loses data'] };
const FAILS: ParleyMove = {
  reply: null,
  result: { failure: { code: 'PROVIDER_AUTH_REQUIRED', message: 'no' } },
};

function text(kind: string, agent: string, round = 1, more = {}, move: ParleyMove = {}): string {
  const data = { slug: SLUG, date: '2026-03-02', participants: ['a', 'm'], peers: [], ...more };
  return parleyReply({ kind, agent, round, data }, move);
}
const append = (idea: Table, path: string, added: string) =>
  idea.write(path, `${idea.file(path)}\n${added}`);
const violations = async ({ transport, codebase }: Table) =>
  (await verifyIdea({ slug: SLUG, transport, codebase })).violations.map(({ message }) => message);
async function commit(idea: Table, files: Record<string, string>) {
  idea.codebase.edit(BRANCH, files);
  await idea.codebase.commit(CODE, { slug: SLUG, author: 'm', description: 'work' });
  return idea.codebase.tip(CODE);
}

/** A fast idea of `a` and `m`, as far as its plan is signed. */
async function designed(options: Parameters<typeof table>[0] = {}): Promise<Table> {
  const idea = table({ ids: ['a', 'm'], manual: ['m'], track: 'fast', ...options });
  await idea.run();
  idea.write('round-01/m.md', text('analysis', 'm'));
  await idea.resume();
  append(idea, 'consensus.md', text('signoff', 'm'));
  await idea.resume();
  return idea;
}

test.each(['Notes: I cannot accept this.', 'Counter-proposal: Drop the cache.'])(
  'a hand-written acceptance with %j is no signoff',
  async (line) => {
    const idea = table({ ids: ['a', 'm'], manual: ['m'], track: 'fast' });
    await idea.run();
    idea.write('round-01/m.md', text('analysis', 'm'));
    await idea.resume();
    append(idea, 'consensus.md', `### Signoff: m — 2026-03-02\nStatus: ✅ ACCEPT\n${line}\n`);
    await idea.resume();
    const { owed, warnings } = await idea.status();
    expect(owed).toEqual(['m']);
    expect(warnings.join()).toContain('contradicts its status, which does not count');
  },
);

describe('while round 1 is open', () => {
  test.each([
    ['round-02/m.md', ''],
    ['round-02/m.md', text('cross-review', 'm', 2, { peers: ['a'] })],
    ['round-03-consensus-aborted-01.md', 'Old.'],
    ['consensus.md', text('consensus', 'm')],
    ['FINAL.md', text('final', 'm')],
    ['IMPLEMENTATION.md', text('implement', 'm')],
    ['review/round-01/m.md', text('review', 'm', 1, { commit: 'abc1234' })],
    ['review/round-01/consensus.md', 'Nothing.'],
    ['review/consensus.md', text('review-consensus', 'm', 1, { commit: 'abc1234' })],
  ])('%s moves nothing on (%#)', async (path, written) => {
    const idea = table({ ids: ['a', 'm'], manual: ['m'] });
    await idea.run();
    idea.write(path, written);
    await idea.resume();
    expect(await idea.status()).toMatchObject({ phase: 'round', round: 1, owed: ['m'] });
    idea.write('round-01/m.md', text('analysis', 'm'));
    await idea.resume();
    expect(idea.file('round-01/a.md')).toContain('agent: a');
    expect(idea.turns('cross-review')).toHaveLength(1);
  });

  test("a file in a launched agent's name is set aside, and the agent is asked", async () => {
    const idea = table({ until: 'final', script: ({ agent }) => agent === 'b' && FAILS });
    await idea.run();
    idea.script = undefined;
    idea.write('round-01/b.md', text('analysis', 'b', 1, {}, { says: 'FORGED' }));
    expect((await idea.status()).warnings.join()).toContain('b.md does not count');
    await idea.resume();
    expect(idea.file('round-01/b.md')).not.toContain('FORGED');
    expect(idea.file('round-01/b-earlier-01.md')).toContain('FORGED');
    expect(await violations(idea)).toEqual([]);
  });
});

test("a manual drafter cannot sign in a launched agent's name", async () => {
  const idea = table({ ids: ['m', 'a'], manual: ['m'], track: 'fast', until: 'final' });
  await idea.run();
  idea.write('round-01/m.md', text('analysis', 'm'));
  await idea.resume();
  const draft = text('consensus', 'm', 1, { collapsed: true });
  idea.write(
    'consensus.md',
    [draft, text('signoff', 'm'), text('signoff', 'a', 1, {}, { says: 'FORGED' })].join('\n'),
  );
  expect((await idea.resume()).status).toBe('final');
  expect(idea.turns('signoff')).toMatchObject([{ agent: 'a' }]);
  expect(idea.file('FINAL.md')).not.toContain('FORGED');
  expect(await violations(idea)).toEqual([]);
});

describe('a manual implementer', () => {
  test('completes nothing by saying so', async () => {
    const idea = await designed({ implementer: 'm', checks: 'npm test' });
    await commit(idea, { broken: 'yes' });
    idea.write('IMPLEMENTATION.md', text('implement', 'm').replace('implemented', 'completed'));
    expect(closureOf(SLUG, await idea.transport.read(SLUG))).toBeUndefined();
    expect((await idea.resume()).status).toBe('paused');
    expect(idea.file('IMPLEMENTATION.md')).toMatch(/status: implemented[^]*FAILED/);
    expect(await violations(idea)).toEqual([]);
  });

  test.each(['moves', 'overwrites'])('fixes up in turn, and %s the last consensus', async (how) => {
    const idea = await designed({
      implementer: 'm',
      script: ({ round }) => round === 1 && CRITICAL,
    });
    const first = await commit(idea, { 'app.js': '1' });
    const report = text('implement', 'm');
    idea.write('IMPLEMENTATION.md', report);
    await idea.resume();
    const reviewed = idea.file('IMPLEMENTATION.md')!;
    append(idea, 'IMPLEMENTATION.md', text('fix-up', 'm'));
    expect(await idea.status()).toMatchObject({ phase: 'review-consensus', round: 1 });
    idea.write('IMPLEMENTATION.md', reviewed);

    const findings = [{ reviewer: 'a', severity: 'CRITICAL', title: 'Loses data' }];
    idea.write(
      'review/consensus.md',
      text('review-consensus', 'm', 1, { commit: first, findings }),
    );
    await idea.resume();
    const second = await commit(idea, { 'app.js': '2' });
    append(idea, 'IMPLEMENTATION.md', text('fix-up', 'm'));
    if (how === 'moves') {
      idea.write('review/round-01/consensus.md', idea.file('review/consensus.md')!);
      idea.transport.files.delete(`ideas/${SLUG}/review/consensus.md`);
    }
    await idea.resume();
    idea.write(
      'review/consensus.md',
      text('review-consensus', 'm', 2, { commit: second, cycle: 2 }),
    );
    expect((await idea.resume()).status).toBe('complete');
    expect(idea.turns('review-signoff').map(({ round }) => round)).toEqual([1, 2]);
    expect(await violations(idea)).toEqual([]);
    expect(closureOf(SLUG, await idea.transport.read(SLUG))?.phase).toBe('complete');
  });

  test('drafts no consensus before the reviews are in', async () => {
    const idea = await designed({
      implementer: 'm',
      script: ({ kind }) => kind === 'review' && FAILS,
    });
    const head = await commit(idea, { 'app.js': '1' });
    idea.write('IMPLEMENTATION.md', text('implement', 'm'));
    await idea.resume();
    idea.write('review/consensus.md', text('review-consensus', 'm', 1, { commit: head }));
    expect((await idea.resume()).status).toBe('paused');
    expect(await idea.status()).toMatchObject({ phase: 'review', owed: ['a'] });
  });
});

test.each([true, false])('a review of round 2 (blank: %s) leaves round 1 open', async (blank) => {
  const idea = await designed();
  const data = { commit: await idea.codebase.tip(CODE) };
  idea.write('review/round-01/m.md', text('review', 'm', 1, data, CRITICAL));
  idea.write('review/round-02/m.md', blank ? '' : text('review', 'm', 2, data));
  await idea.resume();
  expect(await idea.status()).toMatchObject({ phase: 'review-consensus', round: 1 });
  expect(idea.file('review/consensus.md')).toContain('- m [CRITICAL] Loses data');
});
