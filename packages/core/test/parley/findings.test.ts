import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { outline } from '../../src/documents/markdown.js';
import { SEVERITIES } from '../../src/findings/severity.js';
import { readFindings } from '../../src/protocols/parley/artifacts/findings.js';
import { readIdea } from '../../src/protocols/parley/reading/idea.js';
import { validate } from '../../src/protocols/parley/turns/validator.js';
import { reviewValidator } from '../../src/protocols/parley/turns/review.js';

const SEEDED = { seed: 2026, numRuns: 400 };
const COMMIT = 'abc1234';
const idea = readIdea('idea', {
  texts: new Map([
    ['ideas/idea/00-prompt.md', '---\nparticipants: [ann, bo]\n---\n'],
    ['ideas/idea/review/round-01/bo.md', '## Findings\n### [MAJOR] Empty input crashes\n'],
  ]),
  unreadable: new Map(),
});

interface Parts {
  summary?: string;
  after?: string;
  field?: string;
  round?: number;
  heading?: string;
}

/** The severities that an accepted review is counted with, or its problems. */
function submit(findings: string, parts: Parts = {}) {
  const { summary = 'Read it.', after = '', field = '', round = 1 } = parts;
  const { heading = round > 1 ? 'Updated findings' : 'Findings' } = parts;
  const header = `agent: bo\nidea: idea\nreview-round: ${round}\ndate: 2026-03-02\nreviewed-commit: ${COMMIT}\n${field}`;
  const body = `## Summary\n\n${summary}\n\n## Refutation attempts\n\nRan it.\n\n## ${heading}\n\n${findings}\n\n${after}\n\n## Open questions\n\nNone.\n`;
  const record = { ...idea.record, build: { ...idea.record.build, round, commit: COMMIT } };
  const gate = reviewValidator({ idea, record, agent: 'bo', today: '2026-03-02' });
  const checked = validate(gate, `---\n${header}\n---\n\n${body}`);
  if (!checked.ok) return { problems: checked.problems.join('\n') };
  const counted = readFindings(outline(body)).map(({ severity }) => severity);
  expect(checked.value.findings).toBe(counted.length);
  return { counted };
}

const BACK = { problems: expect.stringContaining('### [MAJOR] Empty input crashes') };
const NIT = '### [NIT] A name is unclear\n\nRename it.';
const DENIALS = [
  ...[
    'None. The implementation is correct and complete.',
    'No findings at any severity.',
    'Keine.',
  ],
  ...[
    'None — all acceptance criteria verified.',
    '**No findings.** Nice work!',
    'No issues. Approved.',
  ],
  ...['None that I could reproduce.', 'No findings (0 CRITICAL, 0 MAJOR, 0 MINOR, 0 NIT).', '无'],
  ...['No new issues were introduced.', 'None. Both agreed fixes were applied correctly.'],
  ...['None', 'None.', '_None_', '**None.**', 'N/A', '- none', '(none)', 'Nothing to report.'],
  ...['No findings.', 'No issues found.', 'I found no issues.', 'No new findings', '✅ No issues'],
  ...['None found.', 'There are no findings at this commit.', "I didn't find any defects."],
  ...['None. All acceptance criteria are met.', 'No findings. LGTM!', 'Findings: none', '> None'],
  ...['None — the implementation matches FINAL.md.', 'No issues were found in this review.'],
  ...['No CRITICAL, MAJOR, MINOR or NIT findings.', '### None', '### No findings', 'None\n\n---'],
  ...['### CRITICAL\nNone\n### MAJOR\nNone', '### [CRITICAL] None\n### [NIT] n/a', '0 findings'],
  ...['### [CRITICAL]\n\nNone.\n\n### [MINOR]\n\nNone.', '### Critical issues\n\nNone found.'],
  ...['### MAJOR issues\n- None', '- **Critical:** none\n- **Major:** none', 'CRITICAL: 0\nNIT: 0'],
];

test.each(DENIALS)('%j is a review without findings', (text) => {
  expect(submit(text)).toEqual({ counted: [] });
});

test.each([
  '#### Critical: the token is logged',
  '#### [HIGH] The token is logged',
  ...['None. The tests were made to pass.', 'None. Fix all edge cases correctly.'],
  ...['None. 3 of 5 tests pass.', 'No new findings. My previous findings hold.'],
  'No new findings. Two of the three findings are fixed.',
  '**Critical:** the token is logged',
  'No issues in the tests.\n\n- The token is logged\n- Retries never stop\n- A typo',
  ...['No issues in the tests.', 'No major issues.', 'None?', '~~None~~', 'None of it works.', ''],
  ...['None, except that the token is logged.', 'No validation.', 'No tests found.'],
  ...[
    'Keine kritischen Probleme.',
    'No findings so far.',
    'Fixed: none.',
    'Criteria met: 0',
    'LGTM',
  ],
  ...['Two of the earlier findings are fixed.', 'None. 0 tests pass.', 'None. Not ready to merge.'],
  ...[
    'This is actually a blocker.',
    'It logs the token, which is a critical security hole.',
    'On reflection I upgrade this to MAJOR.',
    '**SQL injection** in `find()`.',
    '⚠️ **Security:** the token is logged.',
    '**Kritisch:** Das Token wird geloggt.',
    '**Input is passed to the shell unescaped.**',
    '[ERROR] The token is logged',
    '**Note: passwords are stored in plain text.**',
    '**Code injection** in a.ts',
    'Also: **the token is written to the log**.',
  ].map((text) => `${NIT}\n\n${text}`),
  ...['**Finding 2:** the token is logged.', '#### File handle leaks on error'].map(
    (text) => `### [MAJOR] It loops\n\n${text}`,
  ),
  '| Severity | Finding |\n| - | - |\n| High | The token is logged |',
  'None.\n\n> ### [CRITICAL] The token is logged',
  'None.\n\n<!-- the token is logged -->',
  '<!-- --> The token is logged\n\nNone.',
  'None.\n\n```\n### [CRITICAL] The token is logged\n```',
  '<details><summary>None</summary>The token is logged</details>',
  'None.\n\nMajor issues\n---\n\nThe token is logged.',
  '### [CRITICAL] None\n\nBut the token is logged.',
  '### CRITICAL issues\n\n- The token is logged\n- Retries never stop',
  '### [MAJOR]\n\nThe token is logged.',
  `The token is logged.\n\n${NIT}`,
  `I found two issues:\n\n${NIT}`,
  `${NIT}\n\n${NIT}`,
  '- [NIT] A typo\n- The token is logged',
  `${NIT}\n\n**Critical: the token is logged.**`,
  `${NIT} Also, **[HIGH]** the token is logged.`,
  `${NIT}\n\n**The token is written to the log.**`,
  `${NIT}\n\n#### The token is logged`,
  `${NIT}\n\n- **[NIT]** And another name is too long.`,
  `${NIT}\n\nSeverity: high`,
  `${NIT}\n\n**Worse: the token is logged** in auth.ts.`,
  '### MINOR/MAJOR The token is logged',
  `${NIT}\n\n### User direction\n\nThe token is logged.`,
  '### [MINOR] Blocker: the token is logged',
  '### [NIT] The token is logged (P0)',
  '### 🔴 [NIT] The token is logged',
])('%j under Findings goes back with an example', (text) => {
  expect(submit(text)).toEqual(BACK);
});

describe.each(['', 'None.', NIT])('beside the Findings %j', (findings) => {
  test.each<Parts>([
    { after: '## Major issues\n\n- The token is logged' },
    { after: '## What worries me\n\nThe token is logged.' },
    { after: '## Findings\n\nThe token is logged.' },
    { after: '## Review comments\n\n- The token is logged' },
    { summary: 'I found a **critical** bug: the token is logged.' },
    { after: '# Problems\n\nThe token is logged.' },
    { summary: '**Critical:** the token is logged.' },
    { summary: 'It works, but there is one CRITICAL bug: the token is logged.' },
    { summary: '- [MAJOR] The token is logged' },
    { summary: 'Fine.\n\n### Issues found\n\nThe token is logged.' },
    { summary: '**[MAJOR] Empty input crashes** is not fixed.', round: 2 },
    { summary: '**Critical:** the token is logged, which must be fixed.', round: 2 },
    { heading: 'Findings: the token is logged' },
    { heading: 'Findings (3)' },
    { summary: '**Critical:** the fix for round 1 added a token leak.', round: 2 },
    { summary: 'The previous finding is still open.', round: 2 },
    { summary: 'This has a critical security flaw: the token is logged.' },
    { summary: 'Fine.\n\n### Required before merge\n\n- Stop logging the token' },
    { after: '## Verification failures\n\n- The token is logged' },
    { after: '## Notes\n\n**Critical:** the token is logged.' },
    { summary: '- Empty input crashes: NOT fixed.', round: 2 },
    { summary: '| Empty input crashes | ❌ Still open |', round: 2 },
    { summary: 'CRITICAL: the connection is closed before the write ends.', round: 2 },
    { summary: 'Empty input crashes: fixed. **Critical:** the token is logged.', round: 2 },
    { after: '## Issues left from round 1\n\nThe parser throws.', round: 2 },
    { after: '## Responses\n### @cy\nAgreed.\n\n**Critical:** the token is logged.', round: 2 },
  ])('%j goes back', (parts) => {
    expect(submit(findings, parts)).toEqual(BACK);
  });
});

test.each([
  'Request changes. The token is logged.',
  'Do not merge.',
  'Block until the token is no longer logged.',
  '**Must fix before merge:** the token is logged.',
  'There are two bugs in the parser.',
  '| AC2 | FAIL | It crashes |',
])('the verdict %j needs a finding', (summary) => {
  expect(submit('None.', { summary })).toEqual(BACK);
  expect(submit('### [MAJOR] The token is logged', { summary })).toEqual({ counted: ['MAJOR'] });
});

test.each<[string, Parts, number]>([
  [
    'None.',
    { summary: 'Low risk: one function. No changes required. AC1: I FAILED to break it.' },
    0,
  ],
  ['None.', { summary: 'It fixes a critical bug: jobs with priority: high ran last.' }, 0],
  ['None.', { after: '## What works well\n\nClear names.\n\n## Notes\n\nI ran Node 22.' }, 0],
  ['None.', { round: 2, summary: 'The fix-up addresses the MAJOR finding from round 1.' }, 0],
  ['None.', { round: 2, summary: '### Fix 1: Empty input crashes (MAJOR)\n\nIt holds.' }, 0],
  ['None.', { round: 2, summary: 'Empty input crashes: still there, but rightly deferred.' }, 0],
  [
    'None.',
    {
      round: 2,
      summary: '| Finding | Status |\n| - | - |\n| Empty input crashes (MAJOR) | ✅ Fixed |',
    },
    0,
  ],
  ['### [MAJOR] Empty input crashes', { round: 2, summary: 'Empty input crashes: not fixed.' }, 1],
  [`No blocking issues. One nit:\n\n${NIT}\n\n**Before:** x\n\n**\`a.ts:3\`** has it.`, {}, 1],
  ['### [MAJOR] It leaks\n\n#### Proof\n\nRan it.', { summary: '| MAJOR | 1 |' }, 1],
  ['None.', { summary: 'The critical path is covered, and no major refactoring is needed.' }, 0],
  ['None.', { summary: 'No CRITICAL or MAJOR issues. Risk: low. Confidence: high.' }, 0],
  ['None.', { summary: 'Blockers: none. It logs `CRITICAL: disk full`, and reads `a[high]`.' }, 0],
  [
    'None.',
    { summary: 'High load held.\n\n```\nCRITICAL: disk full\n```\n\nA **major** release.' },
    0,
  ],
  ['None.', { after: '## Verdict\n\nApprove.\n\n## Blocking issues\n\nNone.' }, 0],
  ['None.', { after: '## User direction\n\n> Critical: keep the name.' }, 0],
  ['None.', { field: 'findings: 0\ntrack-floor: none' }, 0],
  [
    'None.',
    { round: 2, summary: '- **[MAJOR] Empty input crashes**: fixed. It does not throw.' },
    0,
  ],
  ['None.', { round: 2, summary: 'My earlier CRITICAL finding is resolved.' }, 0],
  [
    'None.',
    { round: 2, after: '## Responses to other reviewers\n### @cy\n- [MAJOR] Slow: I differ.' },
    0,
  ],
  ['None. My round-1 finding is resolved.', { round: 2 }, 0],
  ['No new findings. The earlier [MAJOR] "Empty input crashes" has been fixed.', { round: 2 }, 0],
  [NIT, { field: 'findings: 1', heading: 'Findings (1)' }, 1],
  [NIT, { summary: 'One [NIT] only.\n\n- NIT: an unclear name' }, 1],
  [`I found one issue:\n\n${NIT}\n\n### [MAJOR] None`, {}, 1],
  [
    `${NIT} It is not critical, and not MAJOR.\n\n**Problem:** it misleads.\n\n#### Fix\n\nRename.`,
    {},
    1,
  ],
  ['### [NIT] The critical section has no comment\n\n```\nCRITICAL: x\n```', {}, 1],
  ['### [MAJOR] It leaks\n\n**Severity:** Major\n\n- one\n- two', {}, 1],
  ['### Major\n\n#### [MAJOR] It leaks\n\nClose it.\n\n### Minor\n\nNone.', {}, 1],
  ['MAJOR — `a.ts:12`: it leaks.\nNIT a.ts:30 a typo.', {}, 2],
])('%j with %j needs no repair', (text, parts, count) => {
  expect(submit(text, parts)).toEqual({ counted: Array(count).fill(expect.any(String)) });
});

test.each(['findings: 2', 'findings: 0', 'findings: some', 'findings: [a leak]'])(
  '%j does not match one finding',
  (field) => {
    expect(submit(NIT, { field }).problems).toContain("The frontmatter's `findings`");
  },
);

test.each([
  'track-floor: high',
  'track_floor: deliberation',
  'track-floor: [deliberation]',
  'track-floor: not fast, deliberation',
])('%j goes back, where it would raise no track', (field) => {
  expect(submit('None.', { field }).problems).toContain('`track-floor: deliberation`');
});

const wrap = fc.constantFrom<(text: string) => string>(
  ...['', '- ', '1. ', '> ', '> - ', '    ', '### ', '#### ', '- [ ] ', 'None. ', 'No '].map(
    (start) => (text: string) => start + text,
  ),
  (text) => `**${text}**`,
  (text) => `| ${text} |`,
  (text) => `<!-- ${text} -->`,
  (text) => `<details><summary>${text}</summary></details>`,
  (text) => `${text}\n===`,
);

test('no text under Findings but a denial is accepted as zero findings', () => {
  const defect = fc.oneof(
    fc.constantFrom(
      'The token is logged',
      'no errors are reported',
      'nothing is checked',
      '漏洞',
      '❌',
    ),
    fc.stringMatching(/^[g-z]{2,8}( [a-z]{2,8}){1,4}$/),
  );
  const fence = fc.constant((text: string) => `\n\`\`\`\n${text}\n\`\`\`\n`);
  const denials = fc.array(fc.constantFrom(...DENIALS), { maxLength: 2 });
  const gap = fc.constantFrom(' ', '\n', '\n\n');
  const property = fc.property(
    denials,
    fc.oneof(wrap, fence),
    defect,
    denials,
    gap,
    (above, form, text, below, between) => {
      expect(submit([...above, form(text), ...below].join(between)).counted).not.toEqual([]);
    },
  );
  fc.assert(property, SEEDED);
});

test('no finding is counted at a lower severity than it was written with', () => {
  const grades = [
    ['CRITICAL', 'Critical', 'critical', 'Blocker', 'BLOCKER', 'P0'],
    ['MAJOR', 'Major', 'HIGH', 'High', 'P1'],
    ['MINOR', 'Minor', 'Medium', 'P2'],
  ].flatMap((words, rank) => words.map((word) => ({ word, rank })));
  const label = fc.constantFrom(
    ...['[#] @', '#: @', '**#:** @', '**#**: @', '**[#]** @', '# — @', '(#) @', '@ (#)', '@ [#]'],
    ...['`#` @', '# issue: @', '@. Severity: #', '<b>#</b> @', '🔴 #: @', 'F2 [#] @', '# | @'],
  );
  const place = fc.constantFrom<(text: string) => Parameters<typeof submit>>(
    (text) => [text],
    (text) => [`${text}\n\n${NIT}`],
    (text) => [`${NIT}\n\n${text}`],
    (text) => [`- NIT: a typo\n${text}`],
    (text) => [NIT, { summary: text }],
    (text) => ['None.', { summary: text }],
    (text) => ['None.', { after: `## Verdict\n\n${text}` }],
  );
  // Indented text is code, which may quote a log.
  const prose = wrap.filter((form) => !/^( {4}|No)/.test(form('x')));
  const property = fc.property(
    fc.constantFrom(...grades),
    label,
    prose,
    place,
    ({ word, rank }, pattern, form, put) => {
      const { counted } = submit(
        ...put(form(pattern.replace('#', word).replace('@', 'the token is logged'))),
      );
      if (counted)
        expect(Math.min(...counted.map((it) => SEVERITIES.indexOf(it)))).toBeLessThanOrEqual(rank);
    },
  );
  fc.assert(property, { ...SEEDED, numRuns: 800 });
});
