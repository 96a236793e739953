import { expect, test } from '@jest/globals';
import { simulate } from '../../packages/core/test/parley/simulation.js';

// Seeded random histories of an idea, in memory and with scripted agents. `-t 'history 17$'` plays one.

const SEEDS = Array.from({ length: 120 }, (_, seed) => seed);
const seen = new Set<string>();

test.each(SEEDS)('the stored idea is the live one in history %i', async (seed) => {
  for (const what of await simulate(seed)) seen.add(what);
});

test('together they meet every kind of setback', () => {
  const setbacks = [
    ...['restart', 'exclude', 'replace', 'track', 'direction', 'commit'],
    ...[
      'round:atCap',
      'consensus:atCap',
      'reviewConsensus:atCap',
      'reviewConsensus:absentReviewer',
    ],
    ...['checking:repairing', 'checking:failing', 'checking:stalled', 'closing:goalFailed'],
    ...['complete', 'designed', 'abandoned'],
  ];
  expect(setbacks.filter((it) => !seen.has(it))).toEqual([]);
});
