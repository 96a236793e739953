import { describe, expect, test } from '@jest/globals';
import { parleyReply } from '../../../adapters/src/testing.js';
import { SLUG, table, type Script } from './table.js';

const kinds = (idea: ReturnType<typeof table>) => [
  ...new Set(idea.cues.map(({ kind, round }) => `${kind} ${round}`)),
];
const blocksInRound =
  (...rounds: number[]): Script =>
  ({ kind, agent, round }) =>
    kind === 'signoff' &&
    agent === 'c' &&
    rounds.includes(round) && { verdict: 'block', says: 'Use a queue.' };

describe('tracks', () => {
  test('standard has one cross-review, and waits once, before the implementation', async () => {
    const idea = table({ ids: ['a', 'b', 'c', 'd'] });
    expect(await idea.run()).toMatchObject({ status: 'complete', branch: 'feature/tidy-up' });
    expect(kinds(idea)).toEqual([
      ...['analysis 1', 'cross-review 2', 'consensus 2', 'signoff 2', 'final 2', 'implement 2'],
      ...['review 1', 'review-consensus 1', 'review-signoff 1'],
    ]);
    expect(idea.asked).toEqual(['implementation']);
    expect(idea.turns('review-signoff').map(({ agent }) => agent)).toEqual(['b', 'c']);
    expect(idea.turns('cross-review').filter(({ data }) => data.adversary)).toHaveLength(1);
  });

  test('fast publishes the signed draft as FINAL.md, and takes one reviewer of another family', async () => {
    const idea = table({
      track: 'fast',
      models: { a: 'claude-opus', b: 'claude-haiku', c: 'gpt-5' },
    });
    expect((await idea.run()).status).toBe('complete');
    expect(idea.asked).toEqual([]);
    expect(kinds(idea).slice(0, 4)).toEqual([
      'analysis 1',
      'consensus 1',
      'signoff 1',
      'implement 1',
    ]);
    expect(idea.file('consensus.md')).toBeUndefined();
    expect(idea.file('FINAL.md')?.match(/^### Signoff/gm)).toHaveLength(3);
    expect(idea.turns('review').map(({ agent }) => agent)).toEqual(['c']);
  });

  test('deliberation waits at every change of phase, and everyone signs the review', async () => {
    const idea = table({ track: 'deliberation', ids: ['a', 'b', 'c', 'd'] });
    idea.script = ({ kind, round }) =>
      kind === 'review' && round === 1 && { findings: ['[NIT] Typo'] };
    expect((await idea.run()).status).toBe('complete');
    expect(idea.asked).toEqual([
      ...['round-02', 'consensus-02', 'finalization-02', 'implementation', 'review-01'],
      ...['review-consensus-01', 'fix-up-01', 'review-02', 'review-consensus-02', 'completion-02'],
    ]);
    expect(idea.turns('review')).toHaveLength(6);
    expect(idea.turns('review-signoff')).toHaveLength(8);
  });

  test('a block on fast raises the track and brings cross-review back', async () => {
    const idea = table({ track: 'fast', until: 'final', script: blocksInRound(1) });
    expect((await idea.run()).status).toBe('final');
    expect(idea.file('00-prompt.md')).toContain('track: standard');
    expect(kinds(idea).slice(3)).toEqual(['cross-review 2', 'consensus 2', 'signoff 2', 'final 2']);
  });

  test('the strictest floor wins, until the user overrules it on record', async () => {
    const floors = { a: 'standard', b: 'deliberation' };
    const idea = table({
      track: 'fast',
      script: ({ agent, kind }) => kind === 'analysis' && { trackFloor: floors[agent] },
    });
    await idea.run({ round: undefined });
    expect(await idea.status()).toMatchObject({
      track: 'deliberation',
      waitingFor: 'approval',
      owed: [],
    });
    expect((await idea.resume({}, { amendment: { track: 'standard' } })).status).toBe('complete');
    expect(idea.file('_receipts.jsonl')).toContain(
      '"from":"deliberation","to":"standard","by":"user"',
    );
    expect((await idea.status()).track).toBe('standard');
  });

  test("a reviewer's floor brings the other reviewers into the same round, unseen", async () => {
    const idea = table({ track: 'fast' });
    idea.script = ({ kind, agent }) =>
      kind === 'review' && agent === 'b' && { trackFloor: 'deliberation', says: 'MARKER' };
    expect((await idea.run()).status).toBe('complete');
    const [, late] = idea.turns('review');
    expect(late).toMatchObject({ agent: 'c', round: 1 });
    expect(late.prompt + [...late.files.values()].join()).not.toContain('MARKER');
  });

  test('a protocol change is forced to deliberation, and logged when it is finished', async () => {
    const idea = table({ slug: 'meta-protocol-change-quorum', track: 'fast', until: 'final' });
    await idea.run({ consensus: undefined });
    expect(idea.transport.files.has('meta/protocol-changelog.md')).toBe(false);
    await expect(idea.resume({}, { amendment: { track: 'fast' } })).rejects.toMatchObject({
      code: 'TRACK_FORCED',
    });
    await idea.resume();
    await idea.resume();
    expect(
      idea.transport.files.get('meta/protocol-changelog.md')?.match(/^## .*quorum$/gm),
    ).toHaveLength(1);
  });

  test('a design-only idea can be built later', async () => {
    const idea = table({ until: 'final' });
    expect(await idea.run()).toMatchObject({ status: 'final', branch: null });
    expect((await idea.resume()).status).toBe('final');
    expect((await idea.resume({}, { amendment: { until: 'complete' } })).status).toBe('complete');
  });
});

describe('consensus', () => {
  test('a block archives the draft, and the next round starts from the counter-proposal', async () => {
    const idea = table({ until: 'final', script: blocksInRound(2) });
    expect((await idea.run()).status).toBe('final');
    expect(idea.file('round-03-consensus-aborted-01.md')).toContain('❌ BLOCK');
    expect(idea.file('consensus.md')).not.toContain('BLOCK');
    for (const { prompt } of idea.turns('cross-review').slice(3)) {
      expect(prompt).toContain('Counter-proposal: Use a queue.');
      expect(prompt).toContain('c blocked the draft');
    }
  });

  test('a block at the cap pauses, cannot be sent to signoff, and outlasts its author', async () => {
    const idea = table({ until: 'final', script: blocksInRound(2, 3) });
    const paused = await idea.run();
    expect(paused).toMatchObject({
      pause: {
        reason: 'escalation',
        questions: [{ choices: [{ id: 'grant' }, { id: 'abandon' }] }],
      },
    });
    expect(idea.transport.files.get(idea.inbox()[0])).toContain('c blocks the draft');
    await expect(idea.resume({}, { amendment: { exclude: ['c'] } })).rejects.toMatchObject({
      code: 'BLOCK_STANDS',
    });
    expect(idea.file('FINAL.md')).toBeUndefined();
    expect((await idea.resume({ 'round-cap': 'grant' })).status).toBe('final');
    expect(idea.inbox()).toEqual([]);
  });

  test('open objections at the cap go to signoff only on the word of the user', async () => {
    const idea = table({
      until: 'final',
      script: ({ agent }) => agent === 'b' && { objections: 'open' },
    });
    expect((await idea.run()).status).toBe('paused');
    expect(idea.turns('consensus')).toEqual([]);
    expect(idea.transport.files.get(idea.inbox()[0])).toContain('Round 3: open objections from b');
    expect((await idea.resume({ 'round-cap': 'signoff' })).status).toBe('final');
    expect(idea.turns('consensus')[0].prompt).toContain('objections of b are still open');
  });

  test('signers see neither each other nor the same order of files', async () => {
    const idea = table({ until: 'final' });
    await idea.run();
    const firstShown = idea
      .turns('signoff')
      .map(({ prompt }) => /BEGIN (round-02\S+)/.exec(prompt)?.[1]);
    expect(new Set(firstShown).size).toBe(3);
    for (const { files, output } of idea.turns('signoff'))
      expect(files.get(output!)).not.toContain('### Signoff');
  });

  test('a reservation must be carried into FINAL.md under its author, and is in the result', async () => {
    const idea = table({ ids: ['ann-1', 'bo-1'], until: 'final' });
    idea.script = (cue) => {
      if (cue.kind === 'signoff' && cue.agent === 'bo-1')
        return { verdict: 'reserve', says: 'It is slow.' };
      return (
        cue.kind === 'final' &&
        cue.attempt === 1 && {
          reply: parleyReply({ ...cue, data: { ...cue.data, reservations: [] } }),
        }
      );
    };
    expect(await idea.run()).toMatchObject({
      reservations: [{ agent: 'bo-1', text: 'It is slow.' }],
    });
    expect(idea.turns('final')[1].problems).toEqual([
      'bo-1 signed with a reservation. State it, naming bo-1.',
    ]);
  });

  test('a changed draft voids its signoffs, and everyone signs again, once', async () => {
    const idea = table({ track: 'deliberation', until: 'final' });
    await idea.run({ finalization: undefined });
    idea.write(
      'consensus.md',
      idea.file('consensus.md')!.replace('Scripted text.', 'Something else.'),
    );
    expect(await idea.status()).toMatchObject({
      phase: 'consensus',
      owed: ['a', 'b', 'c'],
      signoffs: {},
    });
    await idea.resume();
    expect(idea.turns('signoff')).toHaveLength(6);
    expect(idea.file('consensus.md')?.match(/^### Signoff/gm)).toHaveLength(3);
  });

  test('a block that is edited into an acceptance does not count, and is put back', async () => {
    const idea = table({ until: 'final', script: blocksInRound(2, 3) });
    await idea.run();
    idea.write('consensus.md', idea.file('consensus.md')!.replace('❌ BLOCK', '✅ ACCEPT'));
    expect((await idea.resume()).status).toBe('paused');
    expect(idea.file('consensus.md')).toContain('❌ BLOCK');
    expect(idea.turns('signoff')).toHaveLength(6);
  });

  const block = (agent: string, rest = 'Status: ✅ ACCEPT') =>
    `### Signoff: ${agent} — 2026-03-02\n${rest}\n`;
  test.each([
    ["a peer's signoff", block('c'), /must start with the line/],
    ['two signoffs', block('b') + block('c'), /one block only/],
    ['two statuses', block('b', 'Status: ❌ BLOCK\nStatus: ✅ ACCEPT'), /exactly one status/],
    ['a condition', block('b', 'Status: ✅ ACCEPT if it is fast'), /exactly one status/],
    ['a bare block', block('b', 'Status: ❌ BLOCK\nNotes: No.'), /Counter-proposal/],
    ['a bare reservation', block('b', 'Status: 🟡 ACCEPT-WITH-RESERVATIONS'), /Notes:/],
    [
      'an open fence that would hide the next signoff',
      block('b', 'Status: ✅ ACCEPT\n```'),
      /open code fence/,
    ],
  ])('a signer who appends %s gets it back', async (_, reply, problem) => {
    const idea = table({ until: 'final' });
    idea.script = ({ kind, agent, attempt }) =>
      kind === 'signoff' && agent === 'b' && attempt === 1 && { reply };
    expect((await idea.run()).status).toBe('final');
    expect(
      idea
        .turns('signoff')
        .find(({ attempt }) => attempt === 2)
        ?.problems.join(),
    ).toMatch(problem);
    expect(idea.file('consensus.md')?.match(/^Status:/gm)).toHaveLength(3);
  });

  test('a drafter cannot bring signoffs along', async () => {
    const idea = table({ until: 'final' });
    idea.script = (cue) =>
      cue.kind === 'consensus' && {
        reply: `${parleyReply(cue)}\n${['a', 'b', 'c'].map((id) => block(id)).join('\n')}`,
      };
    expect(await idea.run()).toMatchObject({ pause: { reason: 'failed' } });
    expect(idea.turns('consensus')).toHaveLength(3);
    expect(idea.file('consensus.md')).toBeUndefined();
  });
});

describe('asking for changes at a gate', () => {
  test.each(['consensus-02', 'finalization-02'])(
    'at %s opens another round, which quotes the user',
    async (gate) => {
      const idea = table({ track: 'deliberation', until: 'final' });
      expect((await idea.run({ [gate]: 'Keep the old name.\n\nNo new files.' })).status).toBe(
        'final',
      );
      expect(idea.file('round-03/b.md')).toContain('## User direction\n\n> Keep the old name.');
      expect(idea.file('consensus.md')).not.toContain('User direction');
      expect(idea.turns('final')[0].prompt).toContain('Keep the old name.');
    },
  );

  test('an artifact that misquotes the user goes back', async () => {
    const idea = table({ track: 'deliberation', until: 'final' });
    idea.script = (cue) =>
      cue.round === 2 &&
      cue.attempt === 1 && { reply: parleyReply(cue).replace('old name', 'name') };
    await idea.run({ 'round-02': 'Keep the old name.' });
    expect(idea.turns('cross-review').at(-1)?.problems.join()).toContain('word for word');
  });

  test('before the implementation opens a second version, and leaves FINAL.md alone', async () => {
    const idea = table();
    expect(await idea.run({ implementation: 'Use a queue.' })).toMatchObject({
      status: 'final',
      supersededBy: `${SLUG}-v2`,
    });
    expect(idea.turns('implement')).toEqual([]);
    const prompt = idea.transport.files.get(`ideas/${SLUG}-v2/00-prompt.md`);
    expect(prompt).toMatch(/supersedes: tidy-up[^]*Tidy up[^]*> Use a queue\./);
    expect(prompt).toContain('status: round-01');
  });
});
