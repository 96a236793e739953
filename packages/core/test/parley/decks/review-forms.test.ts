import { describe, expect, test } from '@jest/globals';
import {
  header,
  filed,
  SIGNOFFS,
  report,
  REVIEWED,
  FIXED,
  agreed,
  read,
  warning,
  reads,
} from './by-hand.js';

test.each([
  ['## Findings\n### [CRITICAL] None\n### [NIT] n/a', 0],
  [
    '## Findings\nMAJOR — Empty input crashes.\n\nMINOR src/a.ts: a typo\n\nMinor changes were made.',
    2,
  ],
  ['## Summary\n### [MAJOR] Empty input crashes', 1],
  ['## Findings\n### What I looked at', 0],
  ['## Findings\n### F1 [major] One\n### 🔴 [CRITICAL] Two\n### Finding 3: [NIT] Three', 3],
])('the review %j has %d findings', async (text, findings) => {
  const { build } = await read({ ...REVIEWED, 'review/round-01/bo.md': text });
  expect(build.reviews.bo?.findings).toBe(findings);
});

test.each<[string, number, ...string[]]>([
  ['## Agreed fixes\nNone. All is well.', 0],
  ['## Agreed fixes\nNone for this cycle.', 0],
  ['## Agreed fixes\n- None.', 0],
  ['## Agreed fixes\n- None.\n- Guard the input.', 1],
  ['## Agreed fixes\n**None remain.**\n\n| Fix | Done |\n| - | - |\n| Guard | yes |', 0],
  ['## Agreed fixes\n| Fix | Who |\n| - | - |\n| Guard | bo |\n| Fold | cy |', 2],
  ['## Agreed fixes\nFrom bo:\n\n1. Guard\n   - twice\n\nFrom cy:\n\n2. Fold', 2],
  ['## Agreed fixes\n### AF1 — Guard\n- a\n- b\n### AF2 — Fold', 2],
  ['## Agreed fixes\nNone of the callers checks, so guard the input.', 1],
  ['### 2. AGREED FIXES (for ann)\n- Guard', 1],
  ['## Required fixes\n- Guard', 1],
  ['## Agreed fixes\n- Guard\n## Cycle 1 recap\nSlow.', 1],
  ['## Agreed fixes\n- Guard (applied)', 0, 'outstanding_agreed_fixes: 0'],
  ['## Agreed fixes\n```yaml\n- id: 1\n```', 0, 'outstanding_agreed_fixes: 0'],
  [
    `## Agreed fixes\n- Guard\n${SIGNOFFS}## Review cycle 2\n### Agreed fixes\nNone.`,
    0,
    'outstanding_agreed_fixes: 1',
  ],
])('the consensus %j has %d fixes', async (text, fixes, ...fields) => {
  const { build } = await read({ ...REVIEWED, ...agreed(text, ...fields) });
  expect(build.consensus?.fixes).toBe(fixes);
});

describe('review cycles and layout', () => {
  const ONE = '## Agreed fixes (applied today)\n- Guard';
  const NONE = '## Agreed fixes\nNone.';
  const second = { ...FIXED, ...filed('review/round-02', 'bo') };
  const third = {
    ...FIXED,
    ...filed('review/round-02', 'bo cy'),
    ...filed('review/round-03', 'bo cy'),
  };
  reads([
    [
      'applied fixes and no key',
      { ...REVIEWED, ...agreed(ONE) },
      { phase: 'fix-up', ...warning('as applied') },
    ],
    [
      'applied fixes that the report records',
      { ...FIXED, ...agreed(ONE) },
      { phase: 'review', round: 2 },
    ],
    ['no section for fixes', { ...REVIEWED, ...agreed('Fine.') }, warning('has no "Agreed fixes"')],
    [
      'a stale consensus',
      { ...second, ...agreed(NONE, 'review-cycle: 1') },
      { round: 2, owed: ['cy'] },
    ],
    [
      'an archived cycle',
      { ...second, 'review/consensus-cycle-01.md': SIGNOFFS },
      { round: 2, owed: ['cy'] },
    ],
    [
      'a consensus in its round',
      { ...REVIEWED, 'review/round-01/consensus.md': SIGNOFFS },
      { round: 2, owed: ['bo', 'cy'] },
    ],
    [
      'cycle 2 closes round 3',
      { ...third, ...agreed(NONE, 'cycle: 2') },
      { phase: 'review-consensus', round: 3, owed: [] },
    ],
    [
      'other files in a round',
      filed('round-01', 'ann _index _prompt VOID'),
      { round: 1, owed: ['bo', 'cy'] },
    ],
    [
      'other folders',
      { ...report('implemented'), ...filed('review/goal-done', 'bo'), ...filed('round-two', 'bo') },
      { owed: ['bo', 'cy'] },
    ],
    [
      'gaps in earlier rounds',
      { ...FIXED, ...filed('review/round-24', 'bo') },
      { round: 24, owed: ['cy'] },
    ],
    ['file names in another case', { 'Round-01/ANN.MD': 'Text.' }, { owed: ['bo', 'cy'] }],
    [
      'complete, with nothing else',
      { 'IMPLEMENTATION.md': header('status: Complete') },
      { phase: 'complete' },
    ],
    ['almost complete', report('complete-pending-review'), { phase: 'review' }],
    ['in progress', report('in-progress'), { phase: 'implementation', owed: ['ann'] }],
    ['ready for review', report('ready-for-review'), { phase: 'review' }],
    ['"complete" below the frontmatter', FIXED, { phase: 'review', round: 2 }],
  ]);
});
