import { expect, it } from '@jest/globals';
import { expectStruck, library, sample, strikeEverywhere } from './support/matrix.js';

it('an idea with a block and a fix-up survives a kill around every kind of write and git command', async () => {
  const { struck, outcome } = await strikeEverywhere({
    name: 'parley',
    args: library('parley'),
    runs: 4,
    choose: (points) => sample(points, 0.1),
  });
  expect(outcome).toMatchObject({ status: '', litter: [] });
  expect(outcome.history.main).toMatch(/— complete[^]*fix-up cycle 1[^]*signoff \(block\)/);
  expectStruck(struck, [
    /^during .*appendFile .*journal\.jsonl/,
    /^during .*writeFile .*_receipts\.jsonl/,
    /^after .*rename .*FINAL\.md/,
    /^after .*git commit .* in project/,
    /^after .*git commit .*plenum-worktree/,
    /^after .*git worktree add/,
    /^after .*git branch/,
  ]);
});
