import path from 'node:path';
import { test } from 'node:test';
import { assertDemoRuns } from './consumer.js';
import { folder, origin, run } from './support.js';

test('from a git URL with --global, the bin works', () => {
  const prefix = folder('global');
  run(prefix, 'npm', ['install', '--global', '--prefix', prefix, `git+file://${origin()}`]);
  assertDemoRuns(path.join(prefix, 'bin/plenum'));
});
