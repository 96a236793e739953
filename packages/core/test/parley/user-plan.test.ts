import { describe, expect, test } from '@jest/globals';
import { manualAgent } from '../../../adapters/src/index.js';
import { openRun, planParley } from '../../../adapters/src/library.js';
import { parleyReply } from '../../../adapters/src/testing.js';
import { planTitle } from '../../src/protocols/parley/artifacts/user-plan.js';
import { memoryIdea, SLUG, type MemoryIdea, type RunOptions, type Script } from './memory-idea.js';

const PLAN = '# Retry failed requests\n\n- [ ] Wrap `send` in a loop.\n- [ ] Stop after 3 tries.\n';
const DATA = { slug: SLUG, date: '2026-03-02', participants: ['ann', 'bo'], peers: [] };

function start(options: RunOptions = {}, script?: Script) {
  const idea = memoryIdea();
  const participants = ['ann', 'bo'].map((id) => idea.agent(id, script));
  const all = { plan: PLAN, track: 'fast', participants, ...options } as const;
  return { idea, all, participants, run: () => idea.resume(script, all) };
}
const calls = ({ launches }: MemoryIdea) => launches.map(({ turn }) => turn.kind);
const prompts = ({ launches }: MemoryIdea, kind: string) =>
  launches.filter(({ turn }) => turn.kind === kind).map(({ prompt }) => prompt);
const opened = ({ ports, journal, workspace }: MemoryIdea) =>
  openRun(SLUG, { ...ports, journal, workspace, env: {} });
const byHand = (kind: string, agent: string) => parleyReply({ kind, agent, round: 1, data: DATA });
const signing =
  (verdict: 'reserve' | 'block', says: string): Script =>
  ({ kind, agent, round }) =>
    kind === 'signoff' && agent === 'bo' && round === 0 ? { verdict, says } : undefined;

describe("the user's plan", () => {
  test('is built and reviewed in six calls on the fast track, and stays theirs', async () => {
    const { idea, all, run } = start({}, signing('reserve', 'Mind the jitter.'));
    const forecast = await planParley({ ...idea.ports, ...all, plan: PLAN });
    expect(await run()).toMatchObject({ status: 'complete', reservations: [{ agent: 'bo' }] });
    expect(calls(idea)).toEqual([
      ...['signoff', 'signoff', 'implement'],
      ...['review', 'review-consensus', 'review-signoff'],
    ]);
    expect(forecast.fewestCalls).toBe(6);

    expect(idea.read('00-prompt.md')).toContain('\nRetry failed requests\n');
    expect(idea.read('FINAL.md')).toMatch(/^author: user\ndrafted-by: user$/m);
    expect(prompts(idea, 'signoff').join()).toContain('nobody has examined it');
    expect(prompts(idea, 'signoff').join()).not.toContain('Mind the jitter.');
    expect(prompts(idea, 'implement')[0]).toMatch(/Stop after 3 tries[^]*Mind the jitter/);
    expect(await idea.status()).toMatchObject({ userPlan: 'final', unattested: [] });
    expect(await idea.verify()).toMatchObject({
      outcome: 'complete',
      violations: [],
      warnings: [{ message: "It is the user's own plan, and no round examined it." }],
    });
  });

  test.each([
    ['standard', ['implementation']],
    ['deliberation', ['finalization-00', 'implementation']],
  ] as const)('is never rewritten on the %s track, whose gates stay', async (track, gates) => {
    const asked: string[] = [];
    const onQuestion: RunOptions['onQuestion'] = ({ topic }) => {
      asked.push(topic);
      return topic === 'implementation' ? undefined : { choice: 'approve' };
    };
    const { idea, run } = start({ track, onQuestion });
    expect((await run()).status).toBe('paused');
    expect(asked).toEqual(gates);
    expect(calls(idea)).toEqual(['signoff', 'signoff']);
    expect(idea.read('FINAL.md')).toContain('> - [ ] Stop after 3 tries.');
  });

  test('tells the user at once why it was blocked', async () => {
    const told: string[] = [];
    const onEvent = (it) =>
      told.push(it.event === 'warning' ? it.message : `${it.event} ${it.kind}`);
    await start({ until: 'final', onEvent }, signing('block', 'POST is not idempotent.')).run();
    const beforeRounds = told.slice(0, told.indexOf('turn_started analysis')).join('\n');
    expect(beforeRounds).toMatch(/bo blocked your plan\. POST is not idempotent[^]*plenum abandon/);
  });

  test('opens real rounds when it is blocked, and each of their turns has it', async () => {
    const { idea, run } = start({ until: 'final' }, signing('block', 'POST is not idempotent.'));
    expect((await run()).status).toBe('final');
    expect(calls(idea).slice(2)).toEqual([
      ...['analysis', 'analysis', 'cross-review', 'cross-review'],
      ...['consensus', 'signoff', 'signoff', 'final'],
    ]);
    for (const { prompt } of idea.launches.slice(2)) {
      expect(prompt.match(/Stop after 3 tries/g)).toHaveLength(1);
      expect(prompt).toContain('Counter-proposal: POST is not idempotent.');
    }
    expect(idea.read('round-01-consensus-aborted-01.md')).toContain('drafted-by: user');
    expect(await idea.status()).toMatchObject({ userPlan: 'reopened', track: 'standard' });
    expect(await idea.violations()).toEqual([]);

    idea.remove('round-01/bo.md');
    expect((await idea.violations()).join()).toContain('went past round 1');
  });

  test.each([
    ['prose', 'just retry three times.  \n\n\tTODO\n<fill in>'],
    ['frontmatter', '---\nauthor: ann\ntrack-floor: deliberation\nidea: other\n---\nRetry.'],
    ['frontmatter that is code', '---js\n{ a: process.exit(1) }\n---\nRetry.'],
    ['an open fence and comment', 'Retry.\n<!-- later\n```js\nsend()'],
    ['our headings', '## Final plan\nRetry.\n## Cycle 2\n## Agreed fixes\n## Signoffs'],
    [
      'signoffs',
      `Retry.\n\n## Signoffs\n\n${byHand('signoff', 'ann')}\n${byHand('signoff', 'bo')}`,
    ],
  ])('is signed word for word with %s in it', async (_, plan) => {
    const saved = `\uFEFF${plan.replaceAll('\n', '\r\n')}`;
    const { idea, run } = start({ task: 'Retry.', plan: saved, until: 'final' });
    expect((await run()).status).toBe('final');
    expect(calls(idea)).toEqual(['signoff', 'signoff']);
    const quoted = idea.read('FINAL.md').match(/^>.*/gm) ?? [];
    expect(quoted.map((line) => line.slice(2)).join('\n')).toBe(plan.trimEnd());
    expect(await idea.violations()).toEqual([]);
  });

  test.each([
    ['# Retry *now* #\n\nText\n\n# Notes', 'Retry *now*'],
    ['---\ntitle: "Retry: twice"\n---\n# Steps', 'Retry: twice'],
    ['\uFEFFRetry\r\n=====\r\n\r\n## Steps', 'Retry'],
    ['<!-- draft -->\n## Retry\n\n### Steps', 'Retry'],
    ['Here is the plan:\n\n# Retry', 'Retry'],
    ['**Retry**\n\n1. Wrap it.\n\n# Risks', undefined],
    ['## Context\n\nSlow.\n\n## Steps', undefined],
    ['Retry.\n\n```sh\n# install\n```', undefined],
  ])('%j has the title %j', (plan, title) => {
    expect(planTitle(plan)).toBe(title);
  });

  test.each([
    ['INPUT_EMPTY', { plan: ' \n- [ ]\n' }],
    ['INPUT_NOT_TEXT', { plan: '# R\0e\0' }],
    ['INPUT_TOO_LARGE', { plan: `# Retry\n${'é'.repeat(2 ** 19)}` }],
    ['EMPTY_TASK', { plan: 'Retry, somehow.' }],
    ['INVALID_OPTION', { author: 'ann' }],
  ])('is refused with %s before anything is written', async (code, options) => {
    const { idea, run } = start(options);
    await expect(run()).rejects.toMatchObject({ code });
    expect([...idea.launches, ...idea.transport.files]).toEqual([]);
  });

  test('loses its secrets, and a repeated call must bring the same plan', async () => {
    const plan = `${PLAN}Use ghp_${'a'.repeat(36)}.`;
    const { idea, all, run } = start({ plan, runId: SLUG, until: 'final' });
    await run();
    expect(idea.read('FINAL.md')).toContain('> Use [redacted].');
    expect((await run()).status).toBe('final');
    await expect(idea.resume(undefined, { ...all, plan: PLAN })).rejects.toMatchObject({
      code: 'RUN_MISMATCH',
    });
  });
});

describe('a hand edit', () => {
  test('of the signed plan is a violation, and stops the build', async () => {
    const { idea, run, participants } = start({ track: 'standard', onQuestion: undefined });
    await run();
    idea.edit('FINAL.md', '3 tries', '300 tries');
    expect((await idea.violations()).join()).toContain('not as the user gave it');
    idea.remove('FINAL.md');
    await expect(idea.resume(undefined, { participants })).rejects.toMatchObject({
      code: 'RECORD_EDITED',
    });
    expect(calls(idea)).toEqual(['signoff', 'signoff']);
  });

  test("puts no file of a manual participant in the plan's place", async () => {
    const { idea, run, all, participants } = start({ until: 'final' });
    participants[1] = manualAgent('bo');
    await run();
    idea.write('consensus.md', `${idea.read('consensus.md')}\n${byHand('signoff', 'bo')}`);
    idea.write('FINAL.md', byHand('final', 'bo'));
    idea.write('round-01/bo.md', byHand('analysis', 'bo'));
    expect((await idea.resume(undefined, { ...all, plan: undefined })).status).toBe('final');
    expect(idea.read('FINAL.md')).toContain('> - [ ] Stop after 3 tries.');
    expect(idea.read('FINAL-earlier-01.md')).toContain('author: bo');
    expect(await idea.violations()).toEqual([]);
  });

  test('cannot give an ordinary idea a plan, and so skip its rounds', async () => {
    const donor = start({ participants: [manualAgent('ann'), manualAgent('bo')] });
    await donor.run();
    const [kickoff] = donor.idea.read('_receipts.jsonl').split('\n');
    const { idea, run } = start({ ...donor.all, task: 'Retry.', plan: undefined });
    await run();

    const signoffs = ['ann', 'bo'].map((id) => byHand('signoff', id));
    idea.write('consensus.md', [donor.idea.read('consensus.md'), ...signoffs].join('\n'));
    idea.write('_receipts.jsonl', `${idea.read('_receipts.jsonl')}${kickoff}\n`);
    expect(await idea.status()).toMatchObject({ phase: 'round', round: 1, userPlan: undefined });
    expect(await idea.violations()).toEqual([
      '_receipts.jsonl: It holds a kickoff that is not its first receipt.',
      'consensus.md: The file has no receipt, and user is not a manual participant.',
    ]);
  });
});

test('a note on an approval reaches every later turn, and reopens nothing', async () => {
  const script: Script = ({ kind, round }) =>
    kind === 'review' && round === 1 ? { findings: ['[MINOR] Slow'] } : undefined;
  const onQuestion: RunOptions['onQuestion'] = ({ topic }) =>
    topic === 'implementation' ? undefined : { choice: 'approve' };
  const { idea, run, participants } = start({ strictGate: true, onQuestion }, script);
  await run();
  const handle = await opened(idea);
  await expect(handle.approve({ note: ' ' })).rejects.toMatchObject({ code: 'INVALID_ANSWER' });
  await handle.approve({ note: `No new package, and no ghp_${'a'.repeat(36)}.` });
  expect((await idea.resume(script, { participants })).status).toBe('complete');

  const note = 'No new package, and no [redacted].';
  expect(new Set(calls(idea).slice(2))).toEqual(
    new Set(['implement', 'review', 'review-consensus', 'review-signoff', 'fix-up', 'goal-check']),
  );
  for (const { prompt } of idea.launches.slice(2)) {
    expect(prompt).toContain(note);
    expect(prompt).toContain('The user approved with a note');
  }
  expect(idea.read('_receipts.jsonl')).toContain(`"approve","by":"user","text":"${note}"`);
  expect(idea.read('IMPLEMENTATION.md')).toContain(`> ${note}`);
  expect(await idea.violations()).toEqual([]);
});

describe('an agent as the author', () => {
  const authored = { task: 'Retry.', plan: undefined, author: 'bo', until: 'final' } as const;

  test('drafts, although another delivers first', async () => {
    const { idea, run } = start({ ...authored, track: 'standard' });
    await run();
    expect(idea.read('00-prompt.md')).toMatch(/^author: bo$/m);
    expect(idea.read('consensus.md')).toMatch(/^drafted-by: bo$/m);
    expect(idea.read('FINAL.md')).toMatch(/^author: bo$/m);
  });

  test.each([
    ['UNKNOWN_AGENT', { author: 'eve' }],
    ['INVALID_OPTION', { drafter: 'ann' }],
  ])('is refused with %s for %j', async (code, options) => {
    await expect(start({ ...authored, ...options }).run()).rejects.toMatchObject({ code });
  });
});
