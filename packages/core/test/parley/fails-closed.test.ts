import { describe, expect, test } from '@jest/globals';
import { sha256 } from '../../src/documents/hash.js';
import { parleyReply } from '../../../adapters/src/testing.js';
import {
  agreed,
  filed,
  header,
  ideaOf,
  prompt,
  read,
  report,
  REVIEWED,
  warning,
} from './decks/by-hand.js';
import { memoryIdea, SLUG } from './memory-idea.js';
import { table, type Cue } from './table.js';

// Text that only resembles "none", "agreed" or "done" is never taken for it.

const LOGGED = '#### Critical: the token is logged';
const withLeak = (review: string): string =>
  review.replace(/(## Findings\n\n)None\./, `$1${LOGGED}`);

/** The problems that a fast idea's first reply of this kind gets after `reword`. */
async function problemsOf(
  kind: string,
  reword: (reply: string) => string,
  findings: string[] = [],
) {
  const first = (cue: Cue) => cue.kind === kind && cue.attempt === 1;
  const idea = table({
    ids: ['a', 'b'],
    track: 'fast',
    script: (cue) => {
      const move = { findings, disposition: 'dismissed' as const };
      return first(cue) ? { reply: reword(parleyReply(cue, move)) } : move;
    },
  });
  expect((await idea.run()).status).toBe('complete');
  return idea
    .turns(kind)
    .flatMap(({ problems }) => problems)
    .join('\n');
}

describe('a review whose finding would not be counted', () => {
  test('goes back to its author, who was asked for a count', async () => {
    const idea = table({ ids: ['a', 'b'], track: 'fast' });
    idea.script = (cue) => cue.kind === 'review' && { reply: withLeak(parleyReply(cue)) };
    expect((await idea.run()).status).toBe('paused');
    const [first, second] = idea.turns('review');
    expect(first?.prompt).toContain('`findings: N`');
    expect(second?.problems.join()).toContain('"Critical: the token is logged" needs');
    expect(idea.turns('review-consensus')).toEqual([]);
  });

  test('does not count when a manual participant wrote it', async () => {
    const idea = table({ ids: ['a', 'm'], manual: ['m'], track: 'fast' });
    const text = (kind: string, more = {}) =>
      parleyReply({
        kind,
        agent: 'm',
        round: 1,
        data: { slug: 'tidy-up', date: '2026-03-02', participants: ['a', 'm'], peers: [], ...more },
      });
    await idea.run();
    idea.write('round-01/m.md', text('analysis'));
    await idea.resume();
    idea.write('consensus.md', `${idea.file('consensus.md')}\n${text('signoff')}`);
    await idea.resume();
    const commit = /head-commit: "?(\w+)/.exec(idea.file('IMPLEMENTATION.md') ?? '')?.[1];
    idea.write('review/round-01/m.md', withLeak(text('review', { commit })));
    expect((await idea.resume()).status).toBe('paused');
    expect((await idea.status()).warnings.join()).toContain('the token is logged');
    expect(idea.turns('review-consensus')).toEqual([]);
  });

  test('is owed again in an open idea that another tool began', async () => {
    const review = (text: string) =>
      read({ ...REVIEWED, ...filed('review/round-01', 'bo', `## Findings\n${text}`) });
    expect(await review(LOGGED)).toMatchObject({ phase: 'review', owed: ['bo'] });
    expect(await review('### What I looked at\nThe diff.')).toMatchObject({
      phase: 'review-consensus',
      ...warning('bo.md:2 may hold a finding'),
    });
  });

  test('stands with a warning once it has a receipt', async () => {
    const idea = memoryIdea();
    await idea.run(undefined, { track: 'fast', drafter: 'ann' });
    const path = 'review/round-01/bo.md';
    const [before, after] = [idea.read(path), withLeak(idea.read(path))];
    idea.write(path, after);
    idea.edit('_receipts.jsonl', sha256(before), sha256(after));
    const { length } = idea.launches;
    expect((await idea.resume()).status).toBe('complete');
    expect(idea.launches).toHaveLength(length);
    const { violations, warnings } = await idea.verify();
    expect(violations).toEqual([]);
    expect(JSON.stringify(warnings)).toContain('may hold a finding that is not counted');
  });

  test('shows in the status once it is edited, or if an earlier version accepted it', async () => {
    const idea = memoryIdea();
    await idea.run(undefined, { track: 'fast', drafter: 'ann' });
    const warnings = async () => (await idea.status())?.warnings.join();
    const path = 'review/round-01/bo.md';
    const [before, after] = [idea.read(path), withLeak(idea.read(path))];
    idea.write(path, after);
    expect(await warnings()).toContain('may hold a finding that is not counted');

    idea.edit('_receipts.jsonl', sha256(before), sha256(after));
    idea.edit('_receipts.jsonl', '"asksForMarks":true,', '');
    expect(await warnings()).toContain('may hold a finding that is not counted');
  });
});

test.each([
  ['Counter-proposal: Use a queue instead.', true],
  ['Notes: I cannot sign this until the leak is closed.', true],
  ['Counter-proposal: None needed.', false],
  ['Counter-proposal: N/A (accepting)', false],
  ['Notes: I do not block. I reject the idea of a queue, as the draft does.', false],
])('an acceptance with %j goes back: %s', async (line, back) => {
  const problems = await problemsOf('signoff', (reply) => `${reply}${line}\n`);
  expect(problems).toEqual(back ? expect.stringContaining('Block, or take that out') : '');
});

test.each(['blocked', 'partially implemented', 'implemented, except the tests'])(
  'an implementation with the status %j goes back',
  async (status) => {
    const reword = (reply: string) =>
      reply.replace(/^status: .*\n/m, '').replace('---\n', `---\nstatus: ${status}\n`);
    expect(await problemsOf('implement', reword)).toContain('Finish the work');
  },
);

test.each([
  ['None, except that we mask the token.', 'qualifies it'],
  ['None.\n\n## Agreed fixes\n\n- Mask the token.', 'Only one section'],
  ['None.\n\n## Required fixes\n\n- Mask the token.', 'Only one section'],
])('the agreed fixes %j go back', async (text, problem) => {
  const reword = (reply: string) =>
    reply.replace('## Agreed fixes\n\nNone.', `## Agreed fixes\n\n${text}`);
  expect(await problemsOf('review-consensus', reword)).toContain(problem);
});

test('a title inside a longer title does not cite its finding', async () => {
  const findings = ['[CRITICAL] Token is logged', '[NIT] Token is logged with a typo'];
  const reword = (reply: string) => reply.replace('- b [CRITICAL] Token is logged\n', '');
  expect(await problemsOf('review-consensus', reword, findings)).toContain(
    'No bullet cites b [CRITICAL]',
  );
});

test("an item about one reviewer's finding does not dispose of its namesake", async () => {
  const idea = ideaOf({
    ...REVIEWED,
    'review/round-01/bo.md': '## Findings\n### [NIT] Input is not checked',
    'review/round-01/cy.md': '## Findings\n### [CRITICAL] Input is not checked',
    ...agreed('## Agreed fixes\nNone.\n## Dismissed findings\n- bo [NIT] Input is not checked'),
  });
  expect(JSON.stringify((await idea.verify()).warnings)).toContain(
    'may not mean the finding of cy',
  );
});

test.each([
  ...['none', 'None.', 'no', '[]', 'none remaining'].map((value) => [value, false] as const),
  ...['no consensus yet', 'none except the queue', '[the queue]', 'open\nobjections: none'].map(
    (value) => [value, true] as const,
  ),
])('`objections: %s` objects: %s', async (value, objects) => {
  const { design } = await read({
    ...filed('round-01', 'ann bo cy'),
    'round-02/bo.md': header(`objections: ${value}`),
  });
  expect(design.filed.bo?.objects).toBe(objects);
});

test.each([
  [header('blocking: Yes, before the build'), true],
  [header('blocking: yes', 'blocking: no'), true],
  ['**Blocking:** yes\n', true],
  [header('blocking: no (for your information)'), false],
  ['', false],
])('a note that opens with %j blocks: %s', async (opening, blocks) => {
  const { questions } = await read({ [`inbox/bo-to-user_${SLUG}_which.md`]: `${opening}Which?` });
  expect(questions).toHaveLength(Number(blocks));
});

test.each(['blocked', 'partial', 'not started'])(
  'a report that is %j is no delivery',
  async (status) => {
    expect((await read(report(status))).phase).toBe('implementation');
  },
);

describe("an agent's note of a solo exception", () => {
  const AUTHORIZED =
    'No other agent can be invoked (auth), so the user explicitly authorized a solo exception.';
  const alone = (name: string, text: string) =>
    read({
      '00-prompt.md': prompt()['00-prompt.md']!.replace(', bo, cy', ''),
      [`inbox/${name}`]: text,
    });

  test.each([
    [`ann-to-all_${SLUG}_solo-exception.md`, AUTHORIZED],
    [
      `ann-to-all_${SLUG}_alone.md`,
      '## Solo exception\n\nNo peer has quota. I go on by explicit owner authorization.',
    ],
    [`ann-to-user_${SLUG}_blocker.md`, '## User-authorized solo exception\n\ncodex timed out.'],
    [
      `ann-to-user_${SLUG}_solo_exception.md`,
      'Authorized by the user because codex is not installed.',
    ],
  ])('is seen in %s', async (name, text) => {
    expect((await alone(name, text)).policy.soloException).toBe(true);
  });

  test.each([
    'Please authorize a solo exception.',
    "A solo exception needs the user's approval.",
    'I go on only if the user explicitly authorizes a solo exception.',
    'A solo exception was not authorized by the user.',
  ])('is not %j', async (text) => {
    expect(await alone(`ann-to-user_${SLUG}_solo-exception.md`, text)).toMatchObject({
      policy: { soloException: false },
      ...warning('is not taken as a solo exception'),
    });
  });

  test('is not the word of an agent that Plenum launches', async () => {
    const idea = table({ ids: ['a'], solo: 'Offline.', until: 'final' });
    await idea.run();
    idea.transport.files.delete('inbox/user-to-all_tidy-up_solo-exception.md');
    idea.transport.files.set('inbox/a-to-all_tidy-up_solo-exception.md', AUTHORIZED);
    expect((await idea.status()).questions).toMatchObject([{ topic: 'solo' }]);
  });
});
