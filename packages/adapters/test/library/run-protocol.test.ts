import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { functionAgent, memoryJournal } from '@plenum/adapters';
import { readTranscripts } from '@plenum/adapters/internal';
import { concurrencyLimit, parley } from '@plenum/adapters/library';
import { memoryCodebase, memoryTransport } from '@plenum/adapters/testing';
import type { TimedRunEvent, Workspace } from '@plenum/core';
import { deferred, scripted } from '../../../core/test/engine/toy-run.js';
import { emptyDir } from '../stores/scratch-dir.js';
import { motion } from './motion.js';

const onQuestion = () => ({ choice: 'approve' });

function recorder() {
  const events: TimedRunEvent[] = [];
  const lifecycle = () =>
    events.map(({ event }) => event).filter((name) => /^run_|^error/.test(name));
  return { events, lifecycle, onEvent: (event: TimedRunEvent) => void events.push(event) };
}

test('without a directory a run stays in memory, and its journal resumes it', async () => {
  const [a, journal] = [scripted('a', 'yes'), memoryJournal()];
  expect(await motion('m', [a], { journal })).toMatchObject({ status: 'paused', runDir: null });
  expect(await motion('m', [a], { journal, onQuestion })).toMatchObject({ status: 'carried' });
  expect(a.requests).toHaveLength(1);
});

test('in a project a run gets a directory that git ignores, with logs free of secrets', async () => {
  const cwd = emptyDir();
  const env = { SOME_API_KEY: 'dummy-key-1234' };
  const { onEvent, events, lifecycle } = recorder();
  const { runDir } = await motion('m', [scripted('a', 'dummy-key-1234', 'yes')], {
    cwd,
    env,
    onEvent,
    onQuestion,
  });

  expect(path.dirname(runDir ?? '')).toBe(path.join(cwd, '.plenum/runs'));
  expect(fs.readFileSync(path.join(cwd, '.plenum/.gitignore'), 'utf8')).toBe('*\n');
  const [first] = await readTranscripts(runDir ?? '');
  expect(fs.readFileSync(first?.files.reply ?? '', 'utf8')).toBe('[redacted]');
  expect(lifecycle()).toEqual(['run_started', 'run_completed']);
  expect(events.at(-1)).toMatchObject({
    status: 'carried',
    run_dir: runDir,
    output_path: null,
    facts: 4,
  });
});

test('a run refuses other inputs before any call, and stays resumable', async () => {
  const options = { cwd: emptyDir(), runId: 'one' };
  await motion('first', [scripted('a', 'yes')], options);
  const a = scripted('a', 'yes');
  const { onEvent, lifecycle } = recorder();

  await expect(motion('second', [a], { ...options, onEvent })).rejects.toMatchObject({
    code: 'RUN_MISMATCH',
    exitCode: 2,
  });
  expect(lifecycle()).toEqual(['error']);
  expect((await motion('first', [a], { ...options, onQuestion })).status).toBe('carried');
  expect(a.requests).toEqual([]);
});

test('a pause names the next command, quoted for a shell', async () => {
  const runDir = path.join(emptyDir(), "it's $here");
  const { onEvent, events } = recorder();
  await motion('m', [scripted('a', 'yes')], { runDir, onEvent });
  const next = expect.stringContaining(`plenum approve '${path.dirname(runDir)}/it'\\''s $here'`);
  expect(events.at(-1)).toMatchObject({ event: 'run_paused', reason: 'gate', next });
});

test('a second runner is refused, and the first is not disturbed', async () => {
  const options = { runDir: emptyDir(), onQuestion };
  const [called, reply] = [deferred(), deferred<string>()];
  const first = motion('m', [functionAgent('a', () => (called.resolve(), reply.promise))], options);
  await called.promise;
  await expect(motion('m', [scripted('a', 'no')], options)).rejects.toMatchObject({
    code: 'RUN_LOCKED',
  });
  reply.resolve('yes');
  expect(await first).toMatchObject({ status: 'carried', usage: { calls: 1 } });
});

test('after a failure it closes, disposes and unlocks, and only then reports', async () => {
  const steps: string[] = [];
  const journal = memoryJournal();
  const transport = {
    ...memoryTransport(),
    open: () => journal.lock().then(() => undefined),
    close: () => Promise.reject(new Error('stuck')),
  };
  const running = parley({
    ...{ task: 'Tidy up', until: 'final', participants: [scripted('a'), scripted('b')] },
    ...{ journal, transport, codebase: memoryCodebase() },
    workspace: { dispose: async () => void steps.push('dispose') } as Workspace,
    onEvent: ({ event }) => steps.push(event),
  });
  await expect(running).rejects.toMatchObject({ code: 'RUN_LOCKED' });
  expect(steps).toEqual(['run_started', 'warning', 'dispose', 'error']);
  await expect(journal.lock()).resolves.toBeDefined();
});

test.each([
  ['a run id that is a path', ['a'], { runId: '../out' }, 'INVALID_RUN_ID'],
  ['two agents with one id', ['a', 'a'], {}, 'DUPLICATE_AGENT'],
  ['a budget that is not a number', ['a'], { budget: { maxCalls: NaN } }, 'INVALID_OPTION'],
  ['a timeout of nothing', ['a'], { timeoutMs: 0 }, 'INVALID_OPTION'],
])('%s is refused, and nothing is written', async (_, ids, options, code) => {
  const cwd = emptyDir();
  const start = async () =>
    motion(
      'm',
      ids.map((id) => scripted(id, 'yes')),
      { cwd, ...options },
    );
  await expect(start()).rejects.toMatchObject({ code });
  expect(fs.readdirSync(cwd)).toEqual([]);
});

test("a directory with other people's files is not taken for a run", async () => {
  const runDir = emptyDir();
  fs.writeFileSync(path.join(runDir, 'lock'), 'mine');
  await expect(motion('m', [scripted('a', 'yes')], { runDir })).rejects.toMatchObject({
    code: 'INVALID_RUN_DIR',
  });
  fs.rmSync(path.join(runDir, 'lock'));
  fs.mkdirSync(path.join(runDir, 'lock'));
  fs.writeFileSync(path.join(runDir, 'lock/notes.txt'), 'mine');
  await expect(motion('m', [scripted('a', 'yes')], { runDir })).rejects.toMatchObject({
    code: 'INVALID_RUN_DIR',
  });
  expect(fs.readFileSync(path.join(runDir, 'lock/notes.txt'), 'utf8')).toBe('mine');
});

test('runs that share a limit never exceed it together', async () => {
  let [now, most] = [0, 0];
  const agents = ['a', 'b', 'c'].map((id) =>
    functionAgent(id, async () => {
      most = Math.max(most, ++now);
      await new Promise(setImmediate);
      now--;
      return 'yes';
    }),
  );
  const options = { limit: concurrencyLimit(2), onQuestion };
  const results = await Promise.all([motion('m', agents, options), motion('n', agents, options)]);
  expect(results.map(({ status }) => status)).toEqual(['carried', 'carried']);
  expect(most).toBe(2);
  expect(() => concurrencyLimit(0)).toThrow(/lets nothing run/);
});
