import { expect, it } from '@jest/globals';
import { expectStruck, library, strikeEverywhere } from './support/matrix.js';

it.each([
  ['council', 'minutes.md'],
  ['decide', 'decision.md'],
  ['panel', 'panel.md'],
  ['synthesis', 'decision.md'],
])('%s survives a kill around every write', async (name, output) => {
  const { struck, outcome } = await strikeEverywhere({ name, args: library(name), runs: 4 });
  expect(outcome.status).toBe(`?? ${output}`);
  expect(outcome.verify).toMatch(/"(?:consensus|converged|answered)"/);
  expectStruck(struck, [
    /^during .*appendFile .*journal\.jsonl/,
    /^after .*appendFile .*journal\.jsonl/,
    /^after .*rename .*texts\//,
    /^after .*rename .*manifest\.json/,
    /^after rename .*lock$/,
    new RegExp(`^after .*rename project/${output}`),
  ]);
});
