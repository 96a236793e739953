import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { outline } from '../../src/documents/markdown.js';
import { readFindings, SEVERITIES } from '../../src/parley/artifacts/findings.js';
import { readIdea } from '../../src/parley/reading/idea.js';
import { validate } from '../../src/parley/turns/validator.js';
import { reviewValidator } from '../../src/parley/turns/review.js';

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
  '**Critical:** the token is logged',
  'No issues in the tests.\n\n- The token is logged\n- Retries never stop\n- A typo',
  ...['No issues in the tests.', 'No major issues.', 'None?', '~~None~~', 'None of it works.', ''],
  ...['None, except that the token is logged.', 'No validation.', 'No tests found.', 'Keine.'],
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
  ])('%j goes back', (parts) => {
    expect(submit(findings, parts)).toEqual(BACK);
  });
});

test.each<[string, Parts, number]>([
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
