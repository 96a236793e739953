import { verifyIdea } from '../../src/protocols/parley/verify/verify.js';
import { describe, expect, test } from '@jest/globals';
import type { ParleyMove } from '../../../adapters/src/testing.js';
import { BRANCH, SLUG, table, type Script } from './table.js';

// Ways to an outcome that was not earned. All agents are scripted.

type Table = ReturnType<typeof table>;
const CODE = { name: BRANCH, alsoCode: [] };
const CRITICAL: ParleyMove = { findings: ['[CRITICAL] Loses data'] };
const FAILS: ParleyMove = {
  reply: null,
  result: { failure: { code: 'PROVIDER_AUTH_REQUIRED', message: 'no' } },
};
const UNDOES = { files: { 'app.js': '', broken: null } } as unknown as ParleyMove;

const moves =
  (table: Record<string, ParleyMove>): Script =>
  ({ kind, round, agent }) =>
    table[`${kind} ${round} ${agent}`];
const verify = ({ transport, codebase }: Table) => verifyIdea({ slug: SLUG, transport, codebase });
const pauseOf = (result: object) =>
  (result as { pause: { reason: string; message: string } }).pause;

async function expectSoundEnd(idea: Table, result: { status: string }): Promise<void> {
  expect(result.status).toBe('complete');
  expect((await verify(idea)).violations).toEqual([]);
}

describe('what was signed', () => {
  test('goes word for word into every turn that builds or judges, and wins over FINAL.md', async () => {
    const idea = table({ strictGate: true, checks: 'test' });
    idea.script = (cue) => {
      if (cue.kind === 'consensus') return { says: 'Never retry a POST.' };
      if (cue.kind === 'final') return { says: 'Always retry a POST.' };
      if (cue.kind === 'implement') return !cue.id.endsWith('.0') && { files: { broken: 'x' } };
      return moves({ 'review 1 b': CRITICAL })(cue);
    };
    await idea.run();
    const signed = idea.file('consensus.md')!.split('### Signoff')[0].trim();
    const later = idea.cues.slice(idea.cues.findIndex(({ kind }) => kind === 'final') + 1);
    expect([...new Set(later.map(({ kind }) => kind))].join(' ')).toBe(
      'implement review review-consensus review-signoff fix-up goal-check',
    );
    expect(idea.turns('implement')).toHaveLength(2);
    for (const { prompt } of later) {
      expect(prompt).toContain(signed);
      expect(prompt).toMatch(/the signed text wins.*conflict is a finding/);
    }
  });

  test('is shown once on the fast track, where FINAL.md is the signed text', async () => {
    const idea = table({ track: 'fast' });
    await idea.run();
    expect(idea.turns('review')[0].prompt.match(/## Final plan/g)).toHaveLength(1);
  });
});

test('a change to what the checks run is told to the user and the reviewers, on record', async () => {
  const files = { 'app.js': 'new', 'check.sh': 'exit 0' };
  const idea = table({ track: 'fast', checks: './check.sh' });
  idea.script = ({ kind }) => kind === 'implement' && { files };
  await expectSoundEnd(idea, await idea.run());
  const caution = 'The change touches what the checks run: check.sh.';
  expect(idea.warnings()).toEqual([caution]);
  expect(idea.turns('review')[0].prompt).toContain(caution);
  expect(idea.file('_receipts.jsonl')).toContain(caution);
  expect((await idea.status()).warnings).toEqual([caution]);
  expect((await verify(idea)).warnings).toEqual([{ message: caution }]);
});

describe('a branch that holds no change', () => {
  test.each<[string, Script, number]>([
    ['implement', ({ id }) => (id.endsWith('.0') ? UNDOES : { files: { broken: 'x' } }), 0],
    ['fix-up', () => UNDOES, 1],
  ])('after a repeated %s is not reviewed', async (kind, script, reviews) => {
    const idea = table({ track: 'fast', checks: 'test' });
    idea.script = (cue) => (cue.kind === kind ? script : moves({ 'review 1 b': CRITICAL }))(cue);
    for (const result of [await idea.run(), await idea.resume()]) {
      expect(pauseOf(result).message).toContain('This undoes the whole change');
    }
    expect(idea.turns('review')).toHaveLength(reviews);
    idea.script = undefined;
    await expectSoundEnd(idea, await idea.resume());
  });

  test("after the user's own revert is put to the user, and cannot be sent to review", async () => {
    const idea = table({ track: 'deliberation' });
    await idea.run({ completion: undefined });
    idea.codebase.edit(BRANCH, { 'app.js': '' });
    await idea.codebase.commit(CODE, { slug: SLUG, author: 'user', description: 'revert' });
    expect(pauseOf(await idea.resume()).message).toContain('The branch holds no change');
    const [{ choices }] = (await idea.status()).questions;
    expect(choices.map(({ id }) => id)).toEqual(['retry', 'abandon']);
    expect(idea.turns('review')).toHaveLength(2);
    await expectSoundEnd(idea, await idea.resume({ stalled: 'retry' }));
  });
});

describe("an absent reviewer's finding", () => {
  /** b reviews, fails its signoff and leaves. */
  async function abandonedBy(finding: string, disposition: ParleyMove['disposition'], ids = 'ac') {
    const idea = table();
    idea.script = moves({
      'review 1 b': { findings: [finding] },
      'review-consensus 1 a': { disposition },
      'review-signoff 1 b': FAILS,
    });
    await idea.run();
    const amendment = ids === 'ac' ? { exclude: ['b'] } : { replace: { b: 'd' } };
    const agents = [...ids].map(idea.agent);
    const resume = (answers = {}, more = {}) => idea.resume(answers, { agents, ...more });
    return { idea, resume, result: await resume({}, { amendment }) };
  }

  test.each([
    ['[CRITICAL] Loses data', 'dismissed', 'ac'],
    ['[MAJOR] Loses data', 'deferred', 'adc'],
  ] as const)('%s is %s only by the user', async (finding, disposition, ids) => {
    const { idea, resume, result } = await abandonedBy(finding, disposition, ids);
    expect(pauseOf(result)).toMatchObject({ reason: 'escalation' });
    expect(pauseOf(result).message).toContain(`- b ${finding}`);
    await expectSoundEnd(idea, await resume({ absent: 'accept' }));
    expect((await verify(idea)).warnings).toEqual([]);

    // The released build asked nobody. Its ideas stay sound.
    const receipts = idea.file('_receipts.jsonl')!.replace(/.*"topic":"absent.*\n/, '');
    idea.write('_receipts.jsonl', receipts);
    expect(await verify(idea)).toEqual({
      outcome: 'complete',
      violations: [],
      warnings: [expect.objectContaining({ message: expect.stringContaining(finding) })],
    });
  });

  test('is fixed, and reviewed again, if the user says so', async () => {
    const { idea, resume } = await abandonedBy('[CRITICAL] Loses data', 'dismissed');
    await expectSoundEnd(idea, await resume({ absent: 'It is real.' }));
    expect(idea.turns('fix-up')[0].prompt).toMatch(/overruled.*\n- b \[CRITICAL\] Loses data/);
    expect(idea.turns('review').at(-1)).toMatchObject({ agent: 'c', round: 2 });
  });

  test.each([
    ['[MINOR] Odd name', 'dismissed'],
    ['[CRITICAL] Loses data', 'agreed'],
  ] as const)('%s is %s without a question', async (finding, disposition) => {
    const { idea, result } = await abandonedBy(finding, disposition);
    await expectSoundEnd(idea, result);
  });

  test('outlasts the consensus that its reviewer blocked before it left', async () => {
    const idea = table();
    idea.script = (cue) => ({
      disposition: 'dismissed',
      ...moves({
        'review 1 b': CRITICAL,
        'review-signoff 1 b': { verdict: 'block' },
        'review 2 b': FAILS,
      })(cue),
    });
    await idea.run();
    const rest = { agents: [...'ac'].map(idea.agent), amendment: { exclude: ['b'] } };
    expect(pauseOf(await idea.resume({}, rest)).message).toContain('- b [CRITICAL] Loses data');
    expect(idea.file('review/consensus.md')).toContain('Loses data');
  });
});

describe('an edit by hand', () => {
  const reword = (text: string) => text.replace('Scripted text.', 'My own text.');
  test.each<[string, string, (text: string) => string]>([
    ['implementation', 'FINAL.md', reword],
    ['implementation', 'consensus.md', reword],
    ['consensus', 'round-01/b.md', reword],
    ['consensus', 'round-01/b.md', () => ''],
    ['round', '00-prompt.md', (text) => text.replace('Tidy up', 'Rewrite it all')],
    ['review-01', '00-prompt.md', (text) => text.replace(/^checks:.*\n/m, '')],
    ['review-01', 'IMPLEMENTATION.md', reword],
    ['review-01', 'consensus.md', (text) => `${text}\n## Afterthought\n\nMore.\n`],
    ['review-consensus', 'review/round-01/b.md', reword],
    ['completion', 'FINAL.md', reword],
  ])('at the %s gate to %s is refused before any call (%#)', async (gate, path, change) => {
    const idea = table({ ids: ['a', 'b'], track: 'deliberation', checks: 'test' });
    await idea.run({ [gate]: undefined });
    const [before, calls] = [idea.file(path)!, idea.cues.length];
    idea.write(path, change(before));
    const refusal = await idea.resume().then(
      (result) => pauseOf(result).message,
      ({ message, next }) => `${message} ${next}`,
    );
    expect(refusal).toMatch(new RegExp(`Undo the edit to \\S*${path}.*plenum answer ${SLUG}`));
    expect(idea.cues).toHaveLength(calls);

    idea.write(path, before);
    await expectSoundEnd(idea, await idea.resume());
  });
});

test('auto_implement cannot be relieved of its checks', async () => {
  const idea = table({ autoImplement: true, checks: 'test' });
  await idea.run({ round: undefined });
  await expect(idea.resume({}, { amendment: { checks: [] } })).rejects.toMatchObject({
    code: 'CHECKS_REQUIRED',
  });
});

test('no review is bought of a commit that the repository lacks', async () => {
  const idea = table({ track: 'deliberation' });
  await idea.run({ 'review-01': undefined });
  await expect(idea.resume({}, { codebase: table().codebase })).rejects.toMatchObject({
    code: 'COMMIT_MISSING',
  });
  expect(idea.turns('review')).toEqual([]);
});
