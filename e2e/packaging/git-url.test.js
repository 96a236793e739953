import path from 'node:path';
import { test } from 'node:test';
import { assertDemoRuns, assertLibraryWorks, install, OLDEST } from './consumer.js';
import { origin } from './support.js';

test('from a git URL, they work with the oldest xstate that is allowed', () => {
  const dir = install('from-git', [`git+file://${origin()}`, ...OLDEST]);
  assertDemoRuns(path.join(dir, 'node_modules/.bin/plenum'));
  assertLibraryWorks(dir);
});
