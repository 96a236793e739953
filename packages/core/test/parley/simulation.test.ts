import { expect, test } from '@jest/globals';
import { simulate } from './simulation.js';

// `e2e/repositories/histories.test.ts` plays many more.
test.each([0, 1, 2, 3, 4, 5, 6])('the stored idea is the live one in history %i', async (seed) => {
  expect([...(await simulate(seed))].at(-1)).toMatch(/^(complete|designed|abandoned)$/);
});

test.each([1, 2, 4])("the same holds from the user's plan on, in history %i", async (seed) => {
  expect(await simulate(seed, '- [ ] Retry.')).toContain('consensus:signingUserPlan');
});
