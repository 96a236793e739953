import { appendFileSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { council, openRun } from 'plenum';
import { fileJournal } from 'plenum/adapters';
import { scriptedSeat } from 'plenum/testing';
import { emptyDir } from './scratch-dir.js';

test('a run is read while its runner holds the lock and has written half a line', async () => {
  const runDir = emptyDir();
  const options = { topic: 'Tabs?', agents: [scriptedSeat('a')], runDir, env: {} };
  await council({ ...options, budget: { maxCalls: 2 } });
  const file = path.join(runDir, 'journal.jsonl');
  const unlock = await fileJournal(runDir).lock();
  appendFileSync(file, '{"version":1,"type":"turn.acc');
  const bytes = readFileSync(file, 'utf8');

  const run = await openRun(runDir, { protocol: council, env: {} });
  expect(await run.result()).toBeNull();
  const sofar = await run.transcript();
  expect(sofar).toHaveLength(2);
  expect(readFileSync(file, 'utf8')).toBe(bytes);

  await unlock();
  const result = await council(options);
  expect(await run.result()).toEqual(result);
  expect((await run.transcript()).slice(0, 2)).toEqual(sofar);
});
