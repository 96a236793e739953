import { describe, expect, test } from '@jest/globals';
import { SLUG } from '../memory-idea.js';
import {
  header,
  prompt,
  filed,
  signed,
  SIGNOFFS,
  report,
  REVIEWED,
  ideaOf,
  read,
  warning,
  reads,
} from './by-hand.js';

describe('frontmatter', () => {
  reads([
    ['an unquoted colon', prompt('note: a: b', 'track: fast'), { track: 'fast' }],
    [
      'a repeated key',
      prompt('excluded: di: quota', 'excluded: ed'),
      { owed: ['ann', 'bo', 'cy'] },
    ],
    [
      'bracketed prose',
      prompt('dropped: [di, out of quota: twice]'),
      { owed: ['ann', 'bo', 'cy'] },
    ],
    ['a comment', prompt('track: fast # small', 'author: c#'), { track: 'fast', warnings: [] }],
    [
      'a remark after the track',
      prompt('track: Deliberation (security)'),
      { track: 'deliberation' },
    ],
    ['no track, and extra keys', prompt('colour: red'), { track: 'standard', warnings: [] }],
    ['a transport of its own', prompt('transport: github-pr'), { transport: 'github-pr' }],
    ['a flag in other words', prompt('strict-gate: Yes'), { policy: { strictGate: true } }],
    [
      'an excluded agent with a role and a file',
      { ...prompt('roles: {di: tests}'), ...filed('round-01', 'ann bo di') },
      { owed: ['cy'] },
    ],
    [
      'a status that lags',
      { ...prompt('status: implementation'), ...report('complete') },
      { phase: 'complete' },
    ],
    [
      'abandoned, whatever the files say',
      { ...prompt('status: abandoned'), ...REVIEWED },
      { phase: 'abandoned' },
    ],
    ['a candidate', prompt('status: candidate'), { phase: 'candidate', owed: [] }],
    [
      'a consensus that calls itself accepted',
      { 'consensus.md': header('status: accepted') },
      { owed: ['ann', 'bo', 'cy'] },
    ],
    ['`drafter`', { 'FINAL.md': header('drafter: bo') }, { design: { drafter: 'bo' } }],
    ['`agent`', { 'IMPLEMENTATION.md': header('agent: cy') }, { owed: ['ann', 'bo'] }],
    [
      'a commit of digits',
      { 'IMPLEMENTATION.md': header('head-commit: 0893989') },
      { build: { commit: '0893989' } },
    ],
    [
      'prose for a commit',
      { 'IMPLEMENTATION.md': header('head-commit: not yet') },
      { phase: 'review' },
    ],
    ...['review-round: 01', 'round: 7', 'responding-to:\n  - review/round-01/cy'].map(
      (line): Row => [
        `a review with ${line}`,
        { ...report('implemented'), ...filed('review/round-01', 'bo', header(line)) },
        { round: 1, owed: ['cy'] },
      ],
    ),
    ...[
      'ann, bo',
      '"ann; bo"',
      '\n  - ann\n  - bo',
      '[ann, bo] (cy is away)',
      '[`ann`, "bo"] # two',
    ].map((list): Row => [
      `participants: ${list}`,
      { '00-prompt.md': header(`participants: ${list}`) },
      { owed: ['ann', 'bo'] },
    ]),
    [
      'accents, composed or not',
      { '00-prompt.md': header('participants: [zoé, bo]'), 'consensus.md': signed('ZOE\u0301') },
      { owed: ['bo'] },
    ],
  ]);

  test.each([
    '---js\n{ agent: (globalThis.evaluated = true) }\n---\n',
    '--- coffee\nglobal.evaluated = true\n---\n',
    '---\na: &a [x, x]\nb: [*a, *a]\n---\n',
  ])('is refused and never evaluated: %j', async (text) => {
    const idea = ideaOf({ 'round-01/bo.md': text });
    expect(await idea.status()).toMatchObject({
      owed: ['ann', 'bo', 'cy'],
      ...warning('round-01/bo.md'),
    });
    expect(globalThis).not.toHaveProperty('evaluated');
    await idea.resume(undefined, { until: 'final' });
    expect(idea.read('round-01/bo-earlier-01.md')).toBe(text);
  });
});

describe('signoffs', () => {
  const verdictIn = async (text: string) => {
    const { signoffs, warnings } = await read({
      'consensus.md': `# Title\n\n## 1. Decisions\n\n## Signoffs\n${text}`,
    });
    return { verdict: signoffs?.bo, warnings };
  };

  test.each([
    [
      '### Signoff: bo - 2026-03-02\nStatus: ACCEPT\nNotes: one\ntwo\n### Signoff: cy\nStatus: BLOCK',
      'accept',
    ],
    [
      '### Signoff: bo — 2026-03-02\nStatus: ✅ ACCEPT\n\nNo label, and no reason to block.',
      'accept',
    ],
    ['### bo — ✅ ACCEPT', 'accept'],
    ['### bo — ACCEPT (2026-03-02)', 'accept'],
    ['### bo — 🟡 accept with reservations', 'reserve'],
    ['### bo\nverdict: BLOCK', 'block'],
    ['### bo\nverdict: BLOCK\n\n## Signoffs, again\n\n### bo\nverdict: ACCEPT', 'accept'],
    ['### Signoff: bo\n**Verdict:** ❌ I would accept it with a test', 'block'],
    ['### Signoff: bo\nStatus: ❌ CHANGES REQUESTED', 'block'],
    ['### Signoff: bo (second look) — 2026-03-02\n- **Status**: ✅️ Accepted.', 'accept'],
    [`_None yet._\n\n${signed('bo')}`, 'accept'],
    ['> > ### Signoff: bo — 2026-03-01\n> > Status: ✅ ACCEPT', undefined],
    [`<!--\n${signed('bo')}-->`, undefined],
    [`\`\`\`\n${signed('bo')}\`\`\``, undefined],
    [signed('bob'), undefined],
  ])('%j is %s', async (text, verdict) => expect((await verdictIn(text)).verdict).toBe(verdict));

  test.each([
    ...[
      '✅ ACCEPT | ❌ BLOCK',
      'ACCEPT if the tests pass',
      'NOT ACCEPTED',
      '✅ BLOCK',
      'ACCEPT?',
      '',
    ],
    ...[
      '[ ] ACCEPT',
      '<ACCEPT>',
      '👎 ACCEPT',
      '~~ACCEPT~~',
      "ACCEPT (don't merge)",
      '✅ (rejected)',
    ],
    'ACCEPT\nStatus: BLOCK',
  ])('the status %j is reported with its line, and does not count', async (status) => {
    expect(await verdictIn(signed('bo', status))).toEqual({
      verdict: undefined,
      ...warning('consensus.md:6 holds an ambiguous signoff by bo'),
    });
  });

  const blocked = { 'consensus.md': `## Signoffs\n${signed('ann cy')}${signed('bo', 'BLOCK')}` };
  reads([
    [
      'a renamed section',
      { 'consensus.md': '## Participant sign-offs\n### bo — ACCEPT' },
      { owed: ['ann', 'cy'] },
    ],
    [
      'an unfilled template',
      { 'consensus.md': '### Signoff: bo — YYYY-MM-DD\nStatus: ACCEPT' },
      { owed: ['ann', 'bo', 'cy'] },
    ],
    ['a non-participant', { 'consensus.md': signed('di', 'BLOCK') }, warning('no participant')],
    [
      'one in a review',
      {
        ...REVIEWED,
        'review/round-01/bo.md': signed('bo'),
        'review/consensus.md': '## Agreed fixes\nNone.',
      },
      { owed: ['bo', 'cy'] },
    ],
    [
      'a loose file',
      { 'consensus.md': 'Draft.', 'signoff2-bo.md': signed('bo') },
      { owed: ['ann', 'bo', 'cy'], ...warning('signoff2-bo.md') },
    ],
    [
      'a draft rewritten after a block',
      { 'round-03-consensus-aborted-01.md': signed('bo', 'BLOCK'), 'consensus.md': signed('ann') },
      { phase: 'consensus', owed: ['bo', 'cy'] },
    ],
    [
      'a blocked draft beside the round that it opened',
      { ...blocked, ...filed('round-02', 'ann bo cy'), ...filed('round-03', 'bo') },
      { round: 3, owed: ['ann', 'cy'] },
    ],
    [
      'all in a fast FINAL.md',
      { ...prompt('track: fast'), 'FINAL.md': SIGNOFFS },
      { phase: 'final' },
    ],
    [
      'some in a fast FINAL.md',
      { ...prompt('track: fast'), 'FINAL.md': signed('ann') },
      { phase: 'consensus', owed: ['bo', 'cy'] },
    ],
  ]);
});

describe('the inbox', () => {
  const asking = `${header(`idea: ${SLUG}`, 'blocking: yes')}Which?`;
  reads([
    [
      'hyphens in names',
      { [`inbox/claude-1-to-zcode-1_${SLUG}_how-to-test.md`]: 'Hi.' },
      { notes: [{ from: 'claude-1', to: 'zcode-1', topic: 'how-to-test' }] },
    ],
    [
      'a short slug and a stranger',
      { 'inbox/driver-to-user_retry_cap.md': asking },
      { waitingFor: 'answer' },
    ],
    [
      'the note of another idea',
      { [`inbox/bo-to-user_${SLUG}_cap.md`]: asking.replace(SLUG, 'other') },
      { notes: [] },
    ],
    [
      'both archives',
      { 'inbox/archive/bo-to-user_a_b.md': asking, 'inbox/archived/bo-to-user_a_b.md': asking },
      { notes: [] },
    ],
  ]);
});
