import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { simulate, type Scenario } from '../support/parley-simulation.js';

const REQUESTS: Scenario['request'][] = [
  { track: 'fast' },
  { track: 'standard', requireModelDiversity: true },
  { track: 'deliberation' },
  { strictGate: true },
  { autoImplement: true },
];

test.each(REQUESTS)('the deck is the live state, and every outcome is earned: %j', (request) => {
  const scenarios = fc.record({
    request: fc.constant(request),
    size: fc.integer({ min: 2, max: 3 }),
    checks: fc.boolean(),
    dice: fc.array(fc.nat(99), { minLength: 60, maxLength: 60 }),
  });
  const ends = fc.asyncProperty(scenarios, async (scenario) => {
    expect(await simulate(scenario)).toMatch(/^(complete|final|abandoned)$/);
  });
  const seed = 2026 + REQUESTS.indexOf(request);
  return fc.assert(ends, { seed, numRuns: 3, unbiased: true, endOnFailure: true });
});
