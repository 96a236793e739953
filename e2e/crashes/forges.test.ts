import { expect, it } from '@jest/globals';
import { KINDS } from '../../packages/adapters/test/support/forge/hosted.js';
import { putOnForge } from './support/forge.js';
import { expectStruck, library, sample, strikeEverywhere } from './support/matrix.js';

const OUTWARD = / (?:forge|git push) /;

it.each(KINDS)('an idea on %s survives a kill around every kind of call and push', async (kind) => {
  const { struck, outcome } = await strikeEverywhere({
    name: kind,
    args: library('forge'),
    runs: 2,
    prepare: (trial) => putOnForge(trial, kind),
    choose(points) {
      const wanted = points.filter(
        ({ point }, nth) =>
          // The moment before an operation is often listed as the one after the operation before it.
          OUTWARD.test(point) ||
          OUTWARD.test(points[nth + 1]?.point ?? '') ||
          // The local git work is the same for every forge.
          (kind === 'github' && point.includes(' git ')),
      );
      return sample(wanted, 0.1);
    },
  });
  expect(outcome).toMatchObject({ status: '', litter: [] });
  expect(outcome.forge?.pulls.map(({ state }) => state)).toEqual(['merged', 'merged']);
  expectStruck(struck, [
    /^after .*git push/,
    /^after .*forge POST/,
    /^after .*forge PUT \S+merge /,
  ]);
});
