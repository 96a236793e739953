import { PGlite } from '@electric-sql/pglite';
import { afterAll, describe, expect, test } from '@jest/globals';
import path from 'node:path';
import { council, listRuns, openRun, parley, type RunStore } from 'plenum';
import { directoryStore, memoryStore } from 'plenum/adapters';
import { postgresStore } from 'plenum/postgres';
import { scriptedParticipant, scriptedSeat, storeContract } from 'plenum/testing';
import { emptyDir } from './scratch-dir.js';

const pglite = new PGlite();
const scratch = emptyDir();
let made = 0;

afterAll(() => pglite.close());

const STORES: Record<string, () => RunStore> = {
  memory: memoryStore,
  directory: () => directoryStore(emptyDir()),
  postgres: () => postgresStore(pglite, { schema: `store_${++made}` }),
};

describe.each(Object.entries(STORES))('the %s store', (_, makeStore) => {
  for (const { name, run } of storeContract(makeStore)) test(name, run);

  test('keeps a council, which is listed, opened and never paid for twice', async () => {
    const store = makeStore();
    let calls = 0;
    const seat = (id: string) => scriptedSeat(id, () => ({ says: `Call\0 \uD83D ${++calls}.` }));
    const options = { topic: 'Tabs?', agents: [seat('a'), seat('b')], store, env: {} };
    const { runId = '', status } = await council(options);
    expect(status).toBe('consensus');

    const paid = calls;
    expect(await council({ ...options, runId })).toMatchObject({ status, runId });
    expect(calls).toBe(paid);
    expect(await listRuns({ store })).toMatchObject([{ reference: runId, protocol: 'council' }]);
    const run = await openRun(runId, { store });
    expect(await run.verify()).toMatchObject({ violations: [] });
  });
});

test('with a store and no cwd, a name never opens a directory', async () => {
  const runDir = path.join(scratch, 'elsewhere');
  await council({ topic: 'Tabs?', agents: [scriptedSeat('a')], runDir, env: {} });
  const store = memoryStore();
  await expect(openRun(runDir, { store })).rejects.toMatchObject({ code: 'RUN_NOT_FOUND' });
  expect(await openRun(runDir, { store, cwd: scratch })).toMatchObject({ runDir });
});

test('a Parley idea refuses a store by name', async () => {
  const participants = [scriptedParticipant('a'), scriptedParticipant('b')];
  const idea = parley({ task: 'Retry.', participants, cwd: scratch, store: memoryStore() });
  await expect(idea).rejects.toMatchObject({ code: 'STORE_UNSUPPORTED', exitCode: 2 });
});
