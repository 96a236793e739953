import { describe, expect, test } from '@jest/globals';
import { parleyReply } from '../../../adapters/src/testing.js';
import { BRANCH, table, type Script } from './table.js';

const findsUntil =
  (last: number): Script =>
  ({ kind, round, agent }) =>
    kind === 'review' &&
    agent === 'b' &&
    round <= last && { findings: [`[MAJOR] Crash number ${round}`] };
const topicOf = (result: object) =>
  (result as { pause: { questions: { topic: string }[] } }).pause.questions[0].topic;

describe('review', () => {
  test('a fix-up appends its cycle, archives the consensus, and is reviewed again', async () => {
    const idea = table({ script: findsUntil(2) });
    expect((await idea.run()).status).toBe('complete');
    expect(idea.file('IMPLEMENTATION.md')?.match(/^## Fix-up cycle \d/gm)).toEqual([
      '## Fix-up cycle 1',
      '## Fix-up cycle 2',
    ]);
    expect(idea.file('review/round-02/consensus.md')).toContain('review-cycle: 2');
    expect(idea.file('review/consensus.md')).toContain('outstanding_agreed_fixes: 0');
    const last = idea.turns('review').at(-1)!;
    expect(last.prompt).toMatch(/Crash number 1[^]*Crash number 2/);
    expect(last.data.commit).toBe(await idea.codebase.tip({ name: BRANCH, alsoCode: [] }));
  });

  test('the cap on fix-ups pauses with the trajectory, and each grant is for one more', async () => {
    const idea = table({ script: findsUntil(4) });
    expect(topicOf(await idea.run())).toBe('review-cap-04');
    expect(idea.turns('fix-up')).toHaveLength(2);
    expect(idea.transport.files.get(idea.inbox()[0])).toContain('Review round 3: 1 MAJOR');
    expect(topicOf(await idea.resume({ 'review-cap-04': 'grant' }))).toBe('review-cap-05');
    expect((await idea.resume({ 'review-cap': 'abandon' })).status).toBe('abandoned');
    expect(idea.file('IMPLEMENTATION.md')).not.toContain('status: complete');
  });

  test.each([
    [
      'leaves a finding out',
      (text: string) => text.replace('Crash number 1', 'something'),
      /No bullet cites b \[MAJOR\] Crash number 1/,
    ],
    [
      'miscounts its fixes',
      (text: string) => text.replace('fixes: 1', 'fixes: 0'),
      /is 0, but Agreed fixes lists 1/,
    ],
    [
      'hides a fix behind None',
      (text: string) => text.replace('fixes: 1', 'fixes: 0').replace('- b', 'None.\n\n- b'),
      /either the word None/,
    ],
  ])('a review consensus that %s goes back', async (_, spoil, problem) => {
    const idea = table();
    idea.script = (cue) =>
      cue.kind === 'review-consensus' && cue.round === 1 && cue.attempt === 1
        ? { reply: spoil(parleyReply(cue)) }
        : findsUntil(1)(cue);
    await idea.run();
    expect(idea.turns('review-consensus')[1].problems.join()).toMatch(problem);
    expect(idea.turns('fix-up')).toHaveLength(1);
  });

  test('a finding with an unknown tag goes back, since it would not be counted', async () => {
    const idea = table({
      script: ({ kind, attempt }) =>
        kind === 'review' && attempt === 1 && { findings: ['[HIGH] Leak'] },
    });
    await idea.run();
    expect(idea.turns('review').at(-1)?.problems.join()).toContain('"[HIGH] Leak" needs');
  });

  test('a blocked dismissal opens another review round, which spends a cycle', async () => {
    const idea = table({ track: 'fast' });
    idea.script = (cue) => ({
      ...findsUntil(9)(cue),
      disposition: 'dismissed',
      verdict: cue.kind === 'review-signoff' ? 'block' : 'accept',
    });
    expect(topicOf(await idea.run())).toBe('review-cap-03');
    expect(idea.file('review/round-01/consensus.md')).toContain('❌ BLOCK');
    expect(idea.turns('fix-up')).toEqual([]);
  });

  test('a fix-up that leaves the commit unchanged stops the run', async () => {
    const idea = table({
      script: (cue) => (cue.kind === 'fix-up' ? { files: {} } : findsUntil(1)(cue)),
    });
    expect(topicOf(await idea.run())).toBe('stalled-02');
    expect(idea.turns('review')).toHaveLength(2);
    idea.script = undefined;
    expect((await idea.resume({ stalled: 'The bug is in app.js.' })).status).toBe('complete');
    expect(idea.file('IMPLEMENTATION.md')?.match(/^## Fix-up cycle/gm)).toHaveLength(1);
    expect(idea.file('IMPLEMENTATION.md')).toContain('> The bug is in app.js.');
  });

  test('an implementation that changes no code goes back', async () => {
    const idea = table({
      script: ({ kind, attempt }) => kind === 'implement' && attempt === 1 && { files: {} },
    });
    expect((await idea.run()).status).toBe('complete');
    expect(idea.turns('implement')[1].problems.join()).toContain('No code was changed');
  });

  test('a commit that lands on the branch after the review is checked and reviewed too', async () => {
    const idea = table({ track: 'deliberation', checks: 'test' });
    await idea.run({ completion: undefined });
    idea.codebase.edit(BRANCH, { 'late.js': 'unreviewed' });
    await idea.codebase.commit(
      { name: BRANCH, alsoCode: [] },
      { slug: '', author: '', description: '' },
    );
    expect((await idea.resume()).status).toBe('complete');
    expect(idea.turns('review').at(-1)).toMatchObject({
      round: 2,
      prompt: expect.stringContaining('late.js'),
    });
    expect(idea.file('_receipts.jsonl')?.match(/"type":"checks"/g)).toHaveLength(2);
  });
});

describe('checks', () => {
  const breaks: Script = ({ kind, id }) => kind === 'implement' && { files: { broken: id } };

  test('a failure goes back to the implementer twice, and then to the user', async () => {
    const idea = table({ checks: [{ name: 'unit', command: 'npm test' }], script: breaks });
    expect(topicOf(await idea.run())).toBe('checks-03');
    expect(idea.turns('implement').map(({ prompt }) => prompt.includes('$ npm test'))).toEqual([
      false,
      true,
      true,
    ]);
    expect(idea.turns('review')).toEqual([]);
    expect(idea.file('IMPLEMENTATION.md')).toMatch(/## Validation evidence[^]*Check "unit" FAILED/);

    idea.script = undefined;
    expect(await idea.resume({ checks: 'grant' })).toMatchObject({
      status: 'complete',
      checks: ['npm test'],
    });
    expect(idea.file('IMPLEMENTATION.md')).not.toContain('FAILED');
  });

  test('checks that the user corrects run again, on record, with no further turn', async () => {
    const idea = table({ checks: 'test', script: breaks });
    await idea.run();
    await idea.resume({}, { amendment: { checks: 'other test' } });
    expect(idea.file('_receipts.jsonl')).toMatch(/"new-checks"[^]*"command":"other test"/);
    expect(idea.turns('implement')).toHaveLength(3);
  });

  test("the user's own mend on the branch ends the escalation, with no further turn", async () => {
    const idea = table({ checks: 'test', script: breaks });
    await idea.run();
    idea.codebase.edit(BRANCH, { broken: null, 'app.js': 'mended' });
    await idea.codebase.commit(
      { name: BRANCH, alsoCode: [] },
      { slug: '', author: '', description: '' },
    );
    expect((await idea.resume()).status).toBe('complete');
    expect(idea.turns('implement')).toHaveLength(3);
    expect(idea.inbox()).toEqual([]);
  });
});

describe('closing', () => {
  test('the strict gate needs a review with no finding at all, and then a goal check', async () => {
    const idea = table({
      strictGate: true,
      script: (cue) => ({ ...findsUntil(2)(cue), disposition: 'deferred' }),
    });
    expect((await idea.run()).status).toBe('complete');
    expect(idea.turns('review').at(-1)?.round).toBe(3);
    expect(idea.turns('goal-check')).toMatchObject([{ agent: 'b', output: null }]);
  });

  test('a failed goal check escalates, and an unsure one warns', async () => {
    const idea = table({
      strictGate: true,
      script: ({ round }) => ({ goal: round === 1 ? 'fail' : 'unsure', says: 'No retry seen.' }),
    });
    expect(topicOf(await idea.run())).toBe('goal-01');
    expect(idea.transport.files.get(idea.inbox()[0])).toContain('> No retry seen.');
    expect((await idea.resume({ goal: 'review' })).status).toBe('complete');
    expect(idea.warnings()).toContain('The goal check was inconclusive: No retry seen.');
  });

  test('auto_implement needs checks, and then asks for no approval from the implementation on', async () => {
    await expect(table({ autoImplement: true }).run()).rejects.toMatchObject({
      code: 'CHECKS_REQUIRED',
      exitCode: 2,
    });
    const idea = table({ autoImplement: true, checks: 'test' });
    expect((await idea.run()).status).toBe('complete');
    expect(idea.asked).toEqual(['round-02', 'consensus-02', 'finalization-02']);
  });

  test.each([
    [
      'a reservation',
      { script: (({ kind }) => kind === 'review-signoff' && { verdict: 'reserve' }) as Script },
    ],
    ['one reviewer', { ids: ['a', 'b'] }],
  ])('auto_implement does not complete over %s', async (_, options) => {
    const idea = table({ autoImplement: true, checks: 'test', ...options });
    expect(topicOf(await idea.run())).toBe('close-01');
    expect((await idea.resume({ close: 'accept' })).status).toBe('complete');
  });

  test('reviewers of the same family as the implementer warn, or escalate if that is required', async () => {
    const models = { a: 'claude-opus', b: 'claude-sonnet', c: 'claude-haiku' };
    const lenient = table({ models });
    expect((await lenient.run()).status).toBe('complete');
    expect(lenient.warnings().join()).toContain('shares the model family');
    expect(topicOf(await table({ models, requireModelDiversity: true }).run())).toBe(
      'model-diversity',
    );
    expect(
      (await table({ models: { ...models, c: 'gpt-5' }, requireModelDiversity: true }).run())
        .status,
    ).toBe('complete');
  });
});
