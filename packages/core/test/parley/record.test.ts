import { beforeAll, describe, expect, test } from '@jest/globals';
import { definitionOf, RunState, type Amendment } from '@plenum/core';
import { amend } from '../../src/protocols/parley/amend.js';
import { parley as parleyCall } from '../../src/protocols/parley/protocol.js';
import { startEdit } from '../../src/protocols/parley/publishing/edit.js';
import { manualAgent } from '../../../adapters/src/index.js';
import { parleyReply } from '../../../adapters/src/testing.js';
import { memoryIdea, SLUG, type MemoryIdea, type Script } from './memory-idea.js';

const FINDING = '[MAJOR] Empty input crashes';
const SILENT = { reply: null };

/** A block in the design, then a finding, a failed check and a fix-up. */
const eventful: Script = ({ kind, agent, round, id }) => {
  if (kind === 'signoff' && agent === 'bo' && round === 2) return { verdict: 'block' };
  if (kind === 'review' && agent === 'bo' && round === 1) return { findings: [FINDING] };
  return kind === 'fix-up' && id.endsWith(':1.0') ? { files: { state: 'broken' } } : undefined;
};
const stopAt =
  (stop: string, script?: Script): Script =>
  (turn, prompt) =>
    turn.kind === stop ? SILENT : script?.(turn, prompt);

const signoff = (agent: string, status = '✅ ACCEPT'): string =>
  `\n### Signoff: ${agent} — 2026-03-02\nStatus: ${status}\n`;
const append = (idea: MemoryIdea, name: string, text: string): void =>
  idea.write(name, idea.read(name) + text);
const claimCompletion = (idea: MemoryIdea): void =>
  idea.edit('IMPLEMENTATION.md', /^status: .*$/m, 'status: complete');
const containing = (...parts: string[]) => parts.map((part) => expect.stringContaining(part));

async function change(idea: MemoryIdea, amendment: Amendment): Promise<void> {
  const { ports, journal } = idea;
  const state = await RunState.restore({
    protocol: definitionOf(parleyCall),
    ports,
    journal,
    agents: [],
  });
  const edit = await startEdit(ports, state.now());
  await idea.transport.publish(amend(edit, state.snapshot.context.idea, amendment)!);
}

describe('a completed idea', () => {
  let files: Record<string, string>;
  beforeAll(async () => {
    const idea = memoryIdea();
    await idea.run(eventful, { checks: 'npm test' });
    files = Object.fromEntries(idea.transport.files);
  });

  test('verifies from its files alone, through every move and repair', async () => {
    expect(Object.keys(files).join()).toMatch(/consensus-aborted-01.*round-01\/consensus\.md/);
    expect(await memoryIdea(files).verify()).toEqual({
      outcome: 'complete',
      violations: [],
      warnings: [],
    });
  });

  test('verifies when it is checked out with CRLF', async () => {
    const crlf = Object.entries(files).map(([path, text]) => [path, text.replace(/\n/g, '\r\n')]);
    expect(await memoryIdea(Object.fromEntries(crlf)).violations()).toEqual([]);
  });

  test('names any artifact that is altered or removed', async () => {
    const names = Object.keys(files).flatMap(
      (path) => /^ideas\/.*?\/(.*\.md)$/.exec(path)?.[1] ?? [],
    );
    expect(names.length).toBeGreaterThan(18);
    for (const name of names.filter((it) => it !== '00-prompt.md')) {
      const [altered, removed] = [memoryIdea(files), memoryIdea(files)];
      altered.edit(name, /^## .*$/m, '$& (edited)');
      removed.remove(name);
      expect(await altered.violations()).toContainEqual(expect.stringMatching(`^${name}: `));
      expect(await removed.violations()).toContainEqual(expect.stringMatching(`^${name}: `));
    }
  });

  test.each<[string, string, string | RegExp, string, string]>([
    ['the task', '00-prompt.md', 'Retry failed', 'Drop failed', 'The task changed'],
    ['the quorum', '00-prompt.md', '[ann, bo, cy]', '[ann, cy]', 'bo was taken out of'],
    ['the track', '00-prompt.md', 'track: standard', 'track: fast', '`track` changed'],
    ['the checks', '00-prompt.md', 'npm test', 'exit 0', '`checks` or `setup` changed'],
    ['strictness', '00-prompt.md', 'track:', 'strict_gate: true\ntrack:', '`strict_gate` changed'],
    ['a receipt', '_receipts.jsonl', '"sha256"', '"sha"', 'Line 1 is not a valid receipt'],
    ['a past block', 'round-03-consensus-aborted-01.md', '❌ BLOCK', '✅ ACCEPT', 'signoff is not'],
    ['a signed draft', 'consensus.md', 'Scripted', 'Other', 'without a signoff by bo'],
    ['text below the signoffs', 'consensus.md', /$/, '\n## Also\n\nMore.\n', 'nobody signed it'],
    ['a fix-up section', 'IMPLEMENTATION.md', '### Fixes applied', '$&\n\nAll.', 'fix-up cycle 1'],
    ['the evidence', 'IMPLEMENTATION.md', '$ npm test', '$ npm run all', 'validation evidence'],
    ['the commit', 'IMPLEMENTATION.md', /head-commit: .*/, 'head-commit: abc1234', 'head-commit'],
    ['an author', 'round-01/bo.md', 'agent: bo', 'agent: ann', 'says that ann wrote it'],
    ['what a review judged', 'review/round-02/bo.md', /commit: .*/, 'commit: abc1234', 'abc1234'],
    ['a disposition', 'review/round-01/consensus.md', 'Empty input', 'Other', 'is not agreed'],
    ['the count', 'review/round-01/consensus.md', 'fixes: 1', 'fixes: 0', 'lists 1'],
  ])('fails when someone edits %s', async (_, name, from, to, message) => {
    const idea = memoryIdea(files);
    idea.edit(name, from, to);
    const own = (await idea.violations()).filter((it) => it.startsWith(`${name}: `));
    expect(own).toContainEqual(expect.stringContaining(message));
  });

  test('leaves the forge links of the report free', async () => {
    const idea = memoryIdea(files);
    idea.edit('IMPLEMENTATION.md', 'design-pr: n/a', 'design-pr: https://example.com/pull/1');
    expect(await idea.violations()).toEqual([]);
  });
});

describe('an unfinished idea', () => {
  const kinds = ['analysis', 'cross-review', 'consensus', 'signoff', 'final', 'implement'];
  test.each([...kinds, 'review', 'review-consensus', 'review-signoff', 'fix-up'])(
    'passes while it waits for a %s',
    async (kind) => {
      const idea = memoryIdea();
      await idea.run(stopAt(kind, eventful), { checks: 'npm test' });
      const { outcome, violations } = await idea.verify();
      expect({ outcome, violations }).toEqual({
        outcome: (await idea.status())?.phase,
        violations: [],
      });
    },
  );

  test('fails on a signoff or a file that Plenum did not collect', async () => {
    const idea = memoryIdea();
    await idea.run(stopAt('signoff'));
    append(idea, 'consensus.md', signoff('bo'));
    idea.write('review/round-01/cy.md', '## Findings\n\nNone.\n');
    expect(await idea.violations()).toEqual(
      expect.arrayContaining([
        expect.stringMatching(/^consensus.md: The signoff on line \d+ has no receipt, and bo is/),
        ...containing('review/round-01/cy.md: The file has no receipt'),
      ]),
    );
  });

  test('only warns of an edited draft once everyone has signed it', async () => {
    const idea = memoryIdea();
    await idea.run(stopAt('final'), { until: 'final' });
    idea.edit('consensus.md', 'Scripted', 'Better');
    expect(await idea.violations()).toEqual(containing('consensus.md: The draft is not as'));
    await idea.resume();
    expect(await idea.verify()).toMatchObject({
      outcome: 'final',
      violations: [],
      warnings: [{ message: expect.stringContaining('and signed as it is') }],
    });
  });

  test.each<[string, Script, string]>([
    ['review', stopAt('review'), 'the review of bo and the review of cy'],
    ['review-consensus', stopAt('review-signoff'), 'the review-signoff of bo'],
    ['fix-up', stopAt('fix-up', eventful), 'agreed fixes are outstanding'],
    [
      'implementation',
      ({ kind }) => (kind === 'implement' ? { files: { state: 'broken' } } : undefined),
      'the checks failed',
    ],
    [
      'review-consensus',
      ({ kind }) => (kind === 'review-signoff' ? { verdict: 'block' } : undefined),
      'the review consensus is blocked',
    ],
  ])('stays in %s when someone writes "complete" (%#)', async (outcome, script, why) => {
    const idea = memoryIdea();
    await idea.run(script, { checks: 'npm test' });
    claimCompletion(idea);
    expect(await idea.violations()).toEqual([
      expect.stringMatching(`^IMPLEMENTATION.md: .*${why}`),
    ]);
    expect((await idea.verify()).outcome).toBe(outcome);
  });
});

describe('changes on record', () => {
  test.each(['cross-review', 'signoff', 'final', 'review', 'review-signoff'])(
    'a participant may be excluded or replaced at its %s',
    async (kind) => {
      for (const replacement of [[], ['di']]) {
        const idea = memoryIdea();
        await idea.run(stopAt(kind));
        const agents = ['ann', 'cy', ...replacement].map((id) => idea.agent(id));
        const how = replacement[0] ? { replace: { bo: replacement[0] } } : { exclude: ['bo'] };
        await change(idea, { agents, ...how });
        await idea.resume(undefined, { participants: agents });
        expect(await idea.verify()).toMatchObject({ outcome: 'complete', violations: [] });
      }
    },
  );

  test('a later receipt does not cover a participant who was removed by hand', async () => {
    const idea = memoryIdea();
    await idea.run(stopAt('signoff'));
    idea.edit('00-prompt.md', '[ann, bo, cy]', '[ann, cy]');
    const participants = [idea.agent('ann', undefined, 'm2'), idea.agent('cy')];
    await expect(idea.resume(undefined, { participants })).rejects.toThrow('bo was taken out of');
    expect(await idea.violations()).toEqual(containing('bo was taken out of'));
  });

  test('a solo exception is a warning, and its absence a violation', async () => {
    const idea = memoryIdea();
    await idea.run(undefined, {
      participants: [idea.agent('ann')],
      solo: 'Only one is installed.',
    });
    expect(await idea.verify()).toMatchObject({
      violations: [],
      warnings: [{ message: expect.stringContaining('solo exception') }],
    });
    idea.transport.files.delete(`inbox/user-to-all_${SLUG}_solo-exception.md`);
    expect(await idea.violations()).toEqual(containing('fewer than two', 'ruling on solo'));
  });

  test('a manual participant needs no receipt', async () => {
    const idea = memoryIdea();
    const participants = [idea.agent('ann'), manualAgent('pat')];
    const options = { participants, track: 'fast', until: 'final', drafter: 'ann' } as const;
    await idea.run(undefined, options);
    const data = { slug: SLUG, date: '2026-03-02', participants: ['ann', 'pat'], peers: [] };
    idea.write('round-01/pat.md', parleyReply({ kind: 'analysis', agent: 'pat', round: 1, data }));
    await idea.resume(undefined, { participants });
    append(idea, 'consensus.md', signoff('pat'));
    await idea.resume(undefined, { participants });
    expect(await idea.verify()).toMatchObject({ outcome: 'final', violations: [] });
  });
});

describe('an idea that people ran', () => {
  const byHand = (changes: Record<string, string | undefined>): MemoryIdea => {
    const idea = memoryIdea();
    const signed = `## Signoffs\n${signoff('ann')}${signoff('bo')}`;
    const files = {
      '00-prompt.md': '---\nparticipants: [ann, bo]\n---\nRetry.',
      'round-01/ann.md': 'Back off.',
      'round-01/bo.md': 'Give up.',
      'consensus.md': signed,
      'FINAL.md': 'Back off, then give up.',
      'IMPLEMENTATION.md': '---\nstatus: complete\nimplementer: ann\nhead-commit: abc1234\n---\n',
      'review/round-01/bo.md': '---\nreviewed-commit: abc1234\n---\nFine.',
      'review/consensus.md': `## Agreed fixes\n\nNone.\n\n${signed}`,
      ...changes,
    };
    for (const [name, text] of Object.entries(files)) if (text) idea.write(name, text);
    return idea;
  };

  test('passes the quality gates, and is said to be unattested', async () => {
    const { outcome, violations, warnings } = await byHand({}).verify();
    expect({ outcome, violations }).toEqual({ outcome: 'complete', violations: [] });
    expect(warnings[0]?.message).toContain('Plenum did not open this idea');
  });

  test.each<[string, string | undefined, string]>([
    ['round-01/bo.md', undefined, 'without a file from bo'],
    ['round-01/BO.md', 'Again.', 'a second file'],
    ['consensus.md', `## Signoffs\n${signoff('ann')}`, 'without a signoff by bo'],
    [
      'consensus.md',
      `## Signoffs\n${signoff('ann')}${signoff('bo', '❌ BLOCK')}`,
      'over the block',
    ],
    ['consensus.md', undefined, 'rests on no signed consensus.md'],
    ['FINAL.md', undefined, 'there is no plan'],
    ['review/round-01/bo.md', undefined, 'without a review by bo'],
    ['review/round-01/bo.md', '---\nreviewed-commit: def5678\n---\nFine.', 'judges commit def5678'],
    ['review/round-01/bo.md', '### [CRITICAL] Loses data', 'is not agreed, deferred or dismissed'],
  ])('fails on %s (%#)', async (name, text, message) => {
    expect(await byHand({ [name]: text }).violations()).toEqual(containing(message));
  });

  test.each<[Record<string, string>, string]>([
    [{ 'round-01/bo.md': 'The claim of ann is WRONG.' }, 'no PRIMARY, SECONDARY or RECALL'],
    [{ 'round-01/bo.md': 'Повторять запросы нельзя.' }, 'does not look like English'],
    [{ 'round-01/bo.md': 'Das ist nicht die Lösung, und der Plan ist nicht gut.' }, 'English'],
    [{ 'round-02/ann.md': 'Yes.', 'round-02/bo.md': 'Yes.' }, 'Adversarial alternative'],
    [
      { 'consensus.md': `DISPUTED.\n\n## Signoffs\n${signoff('ann')}${signoff('bo')}` },
      'Verdict conflicts',
    ],
  ])('only warns about %j', async (files, message) => {
    const { violations, warnings } = await byHand(files).verify();
    expect(violations).toEqual([]);
    expect(warnings.map((it) => it.message)).toContainEqual(expect.stringContaining(message));
    expect(JSON.stringify(await byHand({}).verify())).not.toContain(message);
  });
});
