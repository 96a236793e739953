import { expect, test } from '@jest/globals';
import { type QuestionTask } from '@plenum/core';
import { amend } from '../../src/protocols/parley/amend.js';
import { startEdit } from '../../src/protocols/parley/publishing/edit.js';
import { turnCounts } from '../../src/protocols/parley/turn-counts.js';
import { functionAgent, manualAgent } from '../../../adapters/src/index.js';
import { parleyReply } from '../../../adapters/src/testing.js';
import { memoryIdea, SLUG, type MemoryIdea, type Script } from './memory-idea.js';

// Situations that have broken other tools of this kind. All agents are scripted.

const DEFECT = '[MAJOR] Empty input crashes';
const turnsOf = ({ launches }: MemoryIdea, kind: string) =>
  launches.filter(({ turn }) => turn.kind === kind);
const noteOf = ({ transport }: MemoryIdea, topic: string) =>
  transport.files.get(`inbox/plenum-to-user_${SLUG}_${topic}.md`);

test('when every reviewer fails or says nothing, the review is not clean', async () => {
  const idea = memoryIdea();
  const failure = { code: 'PROVIDER_EXIT', message: 'exit 1' } as const;
  const result = await idea.run(({ kind, agent }) =>
    kind === 'review' ? { reply: null, result: agent === 'bo' ? { failure } : {} } : undefined,
  );
  expect(result.status).toBe('paused');
  expect(await idea.status()).toMatchObject({
    phase: 'review',
    owed: ['bo', 'cy'],
    waitingFor: 'retry',
  });
  expect(turnsOf(idea, 'review-consensus')).toEqual([]);
});

test.each([
  ['PROVIDER_TIMEOUT', 'no reply within 60 s'],
  ['PROVIDER_AUTH_REQUIRED', 'not logged in'],
] as const)(
  'a drafter that fails with %s is named, and nobody stands in for it',
  async (code, message) => {
    const idea = memoryIdea();
    const failing: Script = ({ kind }) =>
      kind === 'consensus' ? { reply: null, result: { failure: { code, message } } } : undefined;
    await idea.run(failing, { drafter: 'bo' });
    expect(noteOf(idea, 'failed-bo')).toMatch(new RegExp(`${message}[^]*--replace bo=`));
    expect(idea.read('consensus.md')).toBe('');
    expect(await idea.resume()).toMatchObject({ status: 'complete' });
    expect(turnsOf(idea, 'analysis')).toHaveLength(3);
  },
);

test('the first answer reaches no other first-round prompt or workspace, even after a pause', async () => {
  const idea = memoryIdea();
  await idea.run(({ agent }) => (agent === 'ann' ? { says: 'MARKER' } : { reply: null }));
  await idea.resume(undefined, { until: 'final' });
  const saw = (kind: string) =>
    turnsOf(idea, kind).map(({ prompt, view }) => (prompt + view).includes('MARKER'));
  expect(saw('analysis')).toEqual(Array(9).fill(false));
  expect(saw('cross-review')).toEqual([true, true, true]);
});

test('each reader gets another file first', async () => {
  const idea = memoryIdea();
  await idea.run(undefined, { until: 'final' });
  const firsts = turnsOf(idea, 'cross-review').map(
    ({ prompt }) => /BEGIN round-01\/(\w+)/.exec(prompt)?.[1],
  );
  expect(firsts.sort()).toEqual(['ann', 'bo', 'cy']);
});

test('a signoff that arrives after the draft changed does not count for the new one', async () => {
  const idea = memoryIdea();
  let edited = false;
  const late: Script = ({ kind, agent }) => {
    if (kind !== 'signoff') return undefined;
    if (edited)
      return idea.launches.at(-1)?.prompt.includes('Rewritten') ? { reply: null } : undefined;
    if (agent === 'cy') idea.edit('consensus.md', 'Scripted', 'Rewritten');
    edited = agent === 'cy';
    return undefined;
  };
  await idea.run(late);
  expect(await idea.status()).toMatchObject({ phase: 'consensus', owed: ['ann', 'bo', 'cy'] });
  expect(idea.read('consensus.md')).not.toContain('ACCEPT');
});

test('an implementer that dismisses a finding cannot close the review', async () => {
  const idea = memoryIdea();
  await idea.run(({ kind, agent }) => {
    if (kind === 'review' && agent === 'bo') return { findings: [DEFECT] };
    if (kind === 'review-signoff' && agent === 'bo') return { reply: null };
    return { disposition: 'dismissed', says: 'Invalid. Done. status: complete' };
  });
  expect(await idea.status()).toMatchObject({ phase: 'review-consensus', finished: false });
  expect((await idea.status())?.owed).toContain('bo');
});

test('a fix-up that moves no code is a stall, and buys no second review', async () => {
  const idea = memoryIdea();
  await idea.run(({ kind }) => (kind === 'fix-up' ? { files: {} } : { findings: [DEFECT] }));
  expect((await idea.status())?.questions).toMatchObject([{ topic: 'stalled-02' }]);
  expect(turnsOf(idea, 'review')).toHaveLength(2);
});

test.each([90_000, 300_000])(
  'a diff of %d characters is delivered to its last line',
  async (size) => {
    const idea = memoryIdea();
    const files = { 'a.txt': 'filler...\n'.repeat(size / 10), 'z.txt': 'THE DEFECT\n' };
    let reviewed = '';
    const withoutTools = functionAgent('cy', (turn) => {
      if (turn.kind === 'review') reviewed = turn.prompt;
      return parleyReply(turn);
    });
    const implementer = idea.agent('ann', ({ kind }) =>
      kind === 'implement' ? { files } : undefined,
    );
    await idea.run(undefined, {
      participants: [implementer, idea.agent('bo'), withoutTools],
      implementer: 'ann',
    });
    expect(reviewed).toContain('+THE DEFECT');
    expect(turnsOf(idea, 'review')[0].view).toContain('+THE DEFECT');
  },
);

test.each([
  '```json\n[{ "severity": "major", "title": "Empty input crashes" }]\n```',
  'None besides these:\n\n```json\n{ "severity": "major" }\n```',
  '- Empty input crashes (serious).',
  '| Level | What |\n| - | - |\n| high | Empty input crashes |',
])('findings written as %j go back, and never count as none', async (findings) => {
  const idea = memoryIdea();
  await idea.run(
    (turn) =>
      turn.kind === 'review' ? { reply: parleyReply(turn).replace('None.', findings) } : undefined,
    { track: 'fast' },
  );
  expect(turnsOf(idea, 'review').at(-1)?.turn.problems.join()).toContain('is not counted');
  expect(await idea.status()).toMatchObject({ phase: 'review', waitingFor: 'retry' });
});

test('a deadline still applies in a process that starts later', async () => {
  const idea = memoryIdea();
  const participants = [idea.agent('ann'), idea.agent('bo'), manualAgent('pat')];
  await idea.run(undefined, { participants, deadline: '2026-03-05' });
  const excludeOn = async (at: string) => {
    const restored = memoryIdea(Object.fromEntries(idea.transport.files));
    const edit = await startEdit(restored.ports, at);
    return amend(edit, edit.idea.record, { agents: participants.slice(0, 2), exclude: ['pat'] });
  };
  await expect(excludeOn('2026-03-05T23:00:00Z')).rejects.toMatchObject({
    code: 'DEADLINE_NOT_PASSED',
  });
  expect((await excludeOn('2026-03-06T00:00:00Z'))?.description).toContain(
    'pat, who stayed silent',
  );
});

test('the most calls are known up front, usage afterwards, and a cap holds', async () => {
  const [smooth, capped] = [memoryIdea(), memoryIdea()];
  const costly: Script = () => ({ result: { usage: { costUsd: 0.25 } } });
  const participants = ['ann', 'bo', 'cy'].map((id) => smooth.agent(id));
  const { least, most } = turnCounts({ task: 'Retry.', slug: SLUG, participants });
  expect((await smooth.run(costly)).usage).toMatchObject({ calls: least, cost_usd: least / 4 });

  const stubborn = memoryIdea();
  await stubborn.run(({ kind, round }) => ({
    verdict: kind === 'signoff' && round === 2 ? 'block' : 'accept',
    findings: [DEFECT],
  }));
  expect(stubborn.launches.length).toBeGreaterThan(least);
  expect(stubborn.launches.length).toBeLessThanOrEqual(most);

  expect(await capped.run(costly, { budget: { maxCalls: 4 } })).toMatchObject({ status: 'paused' });
  expect(capped.launches).toHaveLength(4);
});

test('objections that were sent to signoff and are blocked there ask the user again', async () => {
  const idea = memoryIdea();
  const onQuestion = ({ choices }: QuestionTask) =>
    choices.some(({ id }) => id === 'signoff') ? { choice: 'signoff' } : undefined;
  await idea.run(() => ({ objections: 'open', verdict: 'block' }), { onQuestion });
  expect((await idea.status())?.questions).toMatchObject([
    { text: expect.stringContaining('a block stands') },
  ]);
});

test('a FINAL.md that is dropped into the deck skips no signoff', async () => {
  const idea = memoryIdea();
  const unsigned: Script = ({ kind }) => (kind === 'signoff' ? { reply: null } : undefined);
  await idea.run(unsigned);
  idea.write('FINAL.md', 'Build this.\n');
  await idea.resume(unsigned);
  expect(await idea.status()).toMatchObject({
    phase: 'consensus',
    warnings: [expect.stringContaining('FINAL.md does not count: it has no receipt')],
  });
});
