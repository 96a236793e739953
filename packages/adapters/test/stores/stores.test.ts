import { describe, expect, test } from '@jest/globals';
import fs from 'node:fs';
import path from 'node:path';
import { council, openRun, parley } from 'plenum';
import { directoryStore, memoryStore } from 'plenum/adapters';
import { scriptedParticipant, scriptedSeat, type CouncilScript } from 'plenum/testing';
import { emptyDir } from './scratch-dir.js';
import { testStore } from './store-cases.js';

const scratch = emptyDir();

describe('in memory', () => testStore(memoryStore));
describe('in a directory', () => testStore(() => directoryStore(emptyDir())));

test('a runner that was evicted from its directory writes nothing more', async () => {
  const runDir = emptyDir();
  const evict: CouncilScript = () =>
    void fs.rmSync(path.join(runDir, 'lock'), { recursive: true, force: true });
  const run = council({ topic: 'Tabs?', agents: [scriptedSeat('a', evict)], runDir, env: {} });
  await expect(run).rejects.toMatchObject({ code: 'LEASE_LOST' });
  expect(fs.existsSync(path.join(runDir, 'journal.jsonl'))).toBe(false);
});

test('a run follows on from another in its store', async () => {
  const options = { agents: [scriptedSeat('a')], store: memoryStore(), env: {} };
  await council({ ...options, topic: 'Tabs?', runId: 'first' });
  await council({ ...options, topic: 'How wide?', runId: 'second', from: 'first' });
  const { parent } = await (await openRun('second', { store: options.store })).status();
  expect(parent).toEqual({ protocol: 'council', reference: 'first' });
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

test("a folder with another program's manifest is not deleted", async () => {
  const dir = emptyDir();
  const manifest = path.join(dir, 'app', 'manifest.json');
  fs.mkdirSync(path.dirname(manifest));
  fs.writeFileSync(manifest, '{ "name": "app" }');
  expect(await directoryStore(dir).delete('app')).toBe(false);
  expect(fs.existsSync(manifest)).toBe(true);
});

test('a URL in place of a store is refused, and not repeated', async () => {
  const store = 'postgres://me:hunter2@db.invalid/app' as never;
  const refusal = { code: 'INVALID_OPTION', message: '`store` is not a store.' };
  await expect(openRun('run', { store })).rejects.toMatchObject(refusal);
  const run = council({ topic: 'Tabs?', agents: [scriptedSeat('a')], store });
  await expect(run).rejects.toMatchObject(refusal);
});
