import { expect, test } from '@jest/globals';
import type { Overview, PausedResult } from '@plenum/core';
import { approving, memoryIdea, type RunOptions, type Script } from './memory-idea.js';

const overviewOf = (result: unknown): Overview => (result as PausedResult).overview!;
const textsOf = ({ sections }: Overview) =>
  Object.fromEntries(sections.map(({ title, lines }) => [title, lines.join('\n')]));

test.each<RunOptions>([
  { track: 'fast' },
  { track: 'standard' },
  { track: 'standard', until: 'final' },
  { track: 'standard', plan: 'Retry three times.' },
  { strictGate: true },
])('the calls to come are those that a smooth idea then makes: %j', async (options) => {
  const idea = memoryIdea();
  const totals: number[] = [];
  let result = await idea.run(undefined, { ...options, budget: { maxCalls: 2 } });
  while (result.status === 'paused') {
    const { usage, estimate } = overviewOf(result);
    expect(estimate.cost_usd).toBeNull();
    totals.push(usage.calls + estimate.calls!);
    result = await idea.resume(undefined, { budget: { maxCalls: usage.calls + 4 } });
  }
  expect([...new Set(totals)]).toEqual([result.usage.calls]);
});

test('the gate shows a long plan shortened, the reservations, and the cost of the rest', async () => {
  const steps = Array.from({ length: 30 }, (_, at) => `${at + 1}. Step.`).join('\n');
  const script: Script = ({ kind, agent }) => ({
    ...(kind === 'final' && { says: steps.slice('1. '.length) }),
    ...(kind === 'signoff' && agent === 'bo' && { verdict: 'reserve', says: 'Too few tries.' }),
    result: agent === 'cy' ? {} : { usage: { costUsd: 0.5 } },
  });
  const overview = overviewOf(await memoryIdea().run(script, { onQuestion: undefined }));
  expect(textsOf(overview)).toMatchObject({
    Decisions: expect.any(String),
    'Reservation of bo': expect.stringContaining('Too few tries.'),
  });
  expect(overview.sections.find(({ title }) => title === 'Plan')).toMatchObject({
    lines: steps.split('\n').slice(0, 12),
    shortened: true,
    file: 'parley-deck/ideas/retry-policy/FINAL.md',
  });
  expect(overview.estimate).toEqual({ calls: 6, cost_per_call_usd: 0.5, cost_usd: 3 });
});

test('whoever is asked can read the block that opened a round, and the change with its findings', async () => {
  const seen: Record<string, Record<string, string>> = {};
  const script: Script = ({ kind, agent, round }) => {
    if (agent !== 'bo') return undefined;
    if (kind === 'signoff' && round === 2) return { verdict: 'block', says: 'It never gives up.' };
    return kind === 'review' && round === 1 ? { findings: ['[MAJOR] Empty input crashes'] } : {};
  };
  await memoryIdea().run(script, {
    ...{ track: 'deliberation', drafter: 'ann', checks: ['npm test'] },
    async onQuestion(question, _, overview) {
      seen[question.topic] = textsOf(await overview!());
      return approving(question);
    },
  });
  expect(seen['consensus-02']).toHaveProperty(['Position of cy in round-02']);
  expect(seen['round-03']['Block by bo']).toContain('It never gives up.');
  expect(Object.values(seen['fix-up-01'])).toEqual([
    expect.stringMatching(/^1 file, \+1 -0\nstate /),
    'passed: npm test',
    'bo [MAJOR] Empty input crashes',
    expect.stringContaining('Empty input crashes'),
  ]);
});

test('no finding and no check is cut off, and a blocked review is still shown', async () => {
  const seen: Record<string, Record<string, string>> = {};
  const findings = Array.from({ length: 14 }, (_, at) => `[MINOR] Case ${at} is untested`);
  const checks = Array.from({ length: 14 }, (_, at) => `make part${at}`);
  const script: Script = ({ kind, agent, round }) => {
    if (agent !== 'bo' || round !== 1) return undefined;
    if (kind === 'review') return { findings };
    return kind === 'review-signoff' ? { verdict: 'block', says: 'Not enough.' } : undefined;
  };
  await memoryIdea().run(script, {
    ...{ track: 'deliberation', drafter: 'ann', checks },
    async onQuestion(question, _, overview) {
      seen[question.topic] = textsOf(await overview!());
      return approving(question);
    },
  });
  expect(seen['review-02']).toMatchObject({
    Checks: expect.stringContaining('make part13'),
    'Findings of review round 1, by bo, cy': expect.stringMatching(
      /^That round is over[^]*Case 13/,
    ),
    'Block by bo': expect.stringContaining('Not enough.'),
  });
});

test('a translation that is still owed is among the calls to come', async () => {
  const idea = memoryIdea();
  const failing: Script = () => ({ reply: 'No.' });
  const options = { track: 'fast', translate: true, budget: { maxCalls: 1 } } as const;
  const { usage, estimate } = overviewOf(await idea.run(failing, options));
  const done = await idea.resume(undefined, { budget: { maxCalls: 99 } });
  expect(usage.calls + estimate.calls!).toBe(done.usage.calls);
});
