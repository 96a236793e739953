// e2e/manual runs the action's scripts. This checks the files themselves.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { expect, test } from '@jest/globals';
import { scratchRepository } from '../../packages/adapters/test/support/repository.js';

const at = (path: string) => new URL(`../../${path}`, import.meta.url);
const read = (path: string) => fs.readFileSync(at(path), 'utf8');
const { parse } = createRequire(at('packages/core/package.json'))('yaml');

const ACTION = read('action.yml');
const REVIEW = read('examples/review-in-ci/review.yml');

function lint(workflow: string) {
  const { root } = scratchRepository({
    '.github/workflows/it.yml': workflow,
    'plenum/action.yml': ACTION,
  });
  const { status, stdout, error } = spawnSync('actionlint', { cwd: root, encoding: 'utf8' });
  if (error) throw error;
  return { status, stdout };
}

/** actionlint reads an action's inputs only if the action lies in the repository. */
const LOCAL = REVIEW.replace('OWNER/plenum@COMMIT', './plenum');

test.each([
  ['the review', REVIEW],
  ['the review, against the inputs of the action', LOCAL],
  ['the check of a deck', read('examples/verify-in-ci/verify.yml')],
])('actionlint passes on %s', (_name, workflow) => {
  expect(lint(workflow)).toEqual({ status: 0, stdout: '' });
});

test('actionlint would notice an input that the action lacks', () => {
  expect(lint(LOCAL.replace('fail-on:', 'fail:')).stdout).toContain('input "fail" is not defined');
});

test('no expression becomes shell code in the action', () => {
  const scripts: string[] = parse(ACTION).runs.steps.map(({ run }: { run: string }) => run);
  for (const script of scripts) expect(script).not.toContain('${{');
});

test("the workflow checks out nothing of the request's, and leaves no token on disk", () => {
  expect(parse(REVIEW).jobs.review.steps[0]).toEqual({
    uses: expect.stringMatching(/^actions\/checkout@/),
    with: { 'fetch-depth': 0, 'persist-credentials': false },
  });
});
