import { expect, it } from '@jest/globals';
import { expectStruck, library, strikeEverywhere } from './support/matrix.js';

it('a review with a reproduction survives a kill around every write and git command', async () => {
  const { struck, outcome } = await strikeEverywhere({
    name: 'review',
    args: library('review'),
    runs: 4,
    prepare: ({ project }) => void project.write('retry.js', 'for (;;) retry();\n'),
  });
  expect(outcome).toMatchObject({
    status: '?? retry.js\n?? review.md\n?? review.sarif',
    litter: [],
  });
  expect(outcome.verify).toContain('"findings"');
  expect(outcome.files['/project/review.md']).toMatch(/confirmed, reproduced[^]*refuted/);
  expectStruck(struck, [
    /^during .*appendFile .*journal\.jsonl/,
    /^after .*rename .*texts\//,
    /^after .*rename .*manifest\.json/,
    /^after .*rename project\/review\.md/,
    /^after .*rename project\/review\.sarif/,
    /^after .*rename .*reproductions\//,
    /^after .*git /,
  ]);
});
