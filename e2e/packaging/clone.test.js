import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { assertDemoFinished, assertDemoRuns } from './consumer.js';
import { folder, npmAlone, origin, run } from './support.js';

const dir = folder('clone');

test('a fresh clone still starts after a plain `npm install`, and stays clean', () => {
  run(dir, 'git', ['clone', '--quiet', origin(), '.']);
  npmAlone(dir, ['install']);
  assertDemoFinished(npmAlone(dir, ['start', '--', 'demo', '--json']));
  assert.equal(run(dir, 'git', ['status', '--porcelain']), '');
});

test('that clone can be installed with --global', () => {
  const prefix = folder('global-clone');
  run(dir, 'npm', ['install', '--global', '--prefix', prefix, '.']);
  assertDemoRuns(path.join(prefix, 'bin/plenum'));
});
