import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@jest/globals';
import { scratchProject } from '../../packages/cli/test/support/project.js';

// Language models wrote these replies. If one is refused here, a rule has become stricter than its prompt.

const RECORDS = fileURLToPath(new URL('../records', import.meta.url));

function withRecord(protocol: string) {
  const project = scratchProject({ git: false });
  if (protocol === 'parley') {
    project.git('clone', '--quiet', path.join(RECORDS, 'parley/durations.bundle'), '.');
  } else fs.cpSync(path.join(RECORDS, protocol), project.root, { recursive: true });
  return project;
}

test.each([
  ['council', './run', 'consensus', 'Let authors merge after AI review alone only when'],
  ['decide', './run', 'converged', 'release version 2 under AGPL-3.0'],
  ['parley', 'strict-durations', 'complete', 'The leading-dot regression is wider than disclosed'],
])('the %s record verifies, and its report tells it', async (protocol, run, outcome, told) => {
  const { plenum } = withRecord(protocol);
  expect((await plenum(['verify', run, '--json'])).json()).toMatchObject({
    results: [{ outcome, violations: [] }],
  });
  expect((await plenum(['report', run, '--output', '-'])).stdout).toContain(told);
});

test.each(['council', 'decide'])('the %s record gives verify nothing to warn of', async (name) => {
  expect((await withRecord(name).plenum(['verify', './run', '--json'])).json()).toMatchObject({
    results: [{ warnings: [] }],
  });
});

test('the decision verifies from its document alone', async () => {
  const { stdout } = await withRecord('decide').plenum(['verify', 'consensus-decision.md']);
  expect(stdout).toContain('verified (converged)');
});

test('the minutes label each item that a seat refers to', async () => {
  const { plenum, read, root } = withRecord('council');
  for (const file of ['council-minutes.md', 'run/minutes.md']) fs.rmSync(path.join(root, file));
  await plenum(['resume', './run']);
  const minutes = read('council-minutes.md');
  const cited = new Set(minutes.match(/\bi\d+-\d+\b/g));
  expect(cited).toContain('i1-6');
  for (const id of cited) expect(minutes).toMatch(new RegExp(`^- .* \\(${id}\\)$`, 'm'));
});
