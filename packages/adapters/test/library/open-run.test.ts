import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { fileJournal, functionAgent, manualAgent, memoryJournal } from '@plenum/adapters';
import { listRuns, openRun } from '@plenum/adapters/library';
import type { Agent } from '@plenum/core';
import { deferred, failing, scripted } from '../../../core/test/engine/toy-run.js';
import { emptyDir } from '../stores/scratch-dir.js';
import { motion, motionTo } from './motion.js';

async function paused(...agents: Agent[]) {
  const cwd = emptyDir();
  const posts: string[] = [];
  const { runDir } = await motion('m', agents, { cwd, runId: 'one' });
  const run = await openRun('one', { cwd, protocols: [motionTo(posts)] });
  return { run, cwd, posts, journal: fileJournal(runDir ?? '') };
}

test('a run is taken to its end from outside, with no agent at hand', async () => {
  const { run, posts, journal } = await paused(scripted('a', 'yes'), manualAgent('b'));
  expect((await run.next()).turns).toMatchObject([
    { id: 'vote:1:b', prompt: 'Round 1: yes or no?\n' },
  ]);
  expect(await run.submit('hm')).toMatchObject({ accepted: false, problems: ['Say yes or no.'] });
  expect(await run.submit('yes')).toMatchObject({ accepted: true, questions: [{ kind: 'gate' }] });
  expect(await run.approve()).toMatchObject({
    finished: true,
    next: null,
    outcome: { status: 'carried' },
  });

  expect(posts).toEqual(['carried in round 1']);
  expect(await journal.offers()).toEqual([]);
  expect((await run.verify()).outcome).toBe('5 facts');
  await expect(run.answer('More.')).rejects.toMatchObject({ code: 'NO_OPEN_QUESTION' });
});

test('an answer is journaled at once, and the turns that it opens wait for resume', async () => {
  const a = scripted('a', 'yes');
  const { run, journal } = await paused(a);
  expect(await run.answer('Think again.')).toMatchObject({
    choice: 'changes',
    owed: [{ id: 'vote:2:a', manual: false }],
    next: 'Run `plenum resume one` to go on.',
  });
  expect((await journal.read()).at(-1)).toMatchObject({
    type: 'user.answered',
    text: 'Think again.',
  });
  expect(a.requests).toHaveLength(1);
});

test('with no question open, an answer is direction and there is nothing to approve', async () => {
  const { run } = await paused(manualAgent('a'), manualAgent('b'));
  expect((await run.answer('Mind the cost.')).choice).toBeNull();
  expect((await run.next()).turns[0]?.prompt).toContain('Mind the cost.');
  await expect(run.approve()).rejects.toMatchObject({ code: 'NOTHING_TO_APPROVE' });
  await expect(run.answer(' ')).rejects.toMatchObject({ code: 'INVALID_ANSWER' });
  await expect(run.answer({ choice: 'approve' })).rejects.toMatchObject({
    code: 'NO_OPEN_QUESTION',
  });
  await expect(run.submit('yes')).rejects.toMatchObject({ code: 'AMBIGUOUS_TURN' });
});

test('a live runner picks up what is submitted beside it', async () => {
  const cwd = emptyDir();
  const [called, reply] = [deferred(), deferred<string>()];
  const agents = [functionAgent('a', () => (called.resolve(), reply.promise)), manualAgent('b')];
  const running = motion('m', agents, {
    cwd,
    runId: 'one',
    onQuestion: () => ({ choice: 'approve' }),
  });
  await called.promise;

  const run = await openRun('one', { cwd, protocols: [motionTo()] });
  expect(await run.submit('yes')).toMatchObject({ accepted: true, runner: process.pid });
  reply.resolve('yes');
  expect((await running).status).toBe('carried');
});

test('a replacement takes over the id, on record', async () => {
  const b = scripted('b', 'yes');
  const { run, journal } = await paused(scripted('a', failing('PROVIDER_AUTH_REQUIRED')), b);
  const replace = { a: functionAgent('other', () => 'yes', { model: 'm2' }) };
  expect((await run.needs({ replace })).agents).toEqual([{ id: 'b', adapter: 'scripted' }]);

  expect(await run.resume({ replace, agents: [b] })).toMatchObject({ pause: { reason: 'gate' } });
  expect(await journal.readManifest()).toMatchObject({
    agents: [{ id: 'a', adapter: 'function', model: 'm2' }, { id: 'b' }],
    formerAgents: [{ id: 'a', adapter: 'scripted', until: expect.any(String) }],
  });
  expect((await run.needs({ models: { b: 'm3' } })).agents.map(({ model }) => model)).toEqual([
    'm2',
    'm3',
  ]);
});

test.each([
  [{}, 'AGENT_REQUIRED'],
  [{ exclude: ['a'] }, 'UNSUPPORTED_CHANGE'],
  [{ merge: true }, 'UNSUPPORTED_CHANGE'],
  [{ models: { z: 'm' } }, 'UNKNOWN_AGENT'],
])('resuming with %j is refused', async (options, code) => {
  const { run } = await paused(scripted('a', 'yes'));
  await expect(run.resume(options)).rejects.toMatchObject({ code, exitCode: 2 });
});

test('status writes nothing', async () => {
  const { run, cwd } = await paused(manualAgent('a'));
  const files = () =>
    fs
      .readdirSync(cwd, { recursive: true })
      .map((name) => [name, fs.statSync(path.join(cwd, String(name))).mtimeMs]);
  const before = files();
  expect(await run.status()).toMatchObject({ phase: 'voting', round: 1, runner: null });
  expect(files()).toEqual(before);
});

test('a run is found by its directory or its journal, and a wrong name lists the right ones', async () => {
  const { run, cwd } = await paused(manualAgent('a'));
  const protocols = [motionTo()];
  expect((await openRun(run.runDir ?? '', { protocols })).protocol).toBe('motion');
  expect(await listRuns({ cwd })).toMatchObject([{ reference: 'one', protocol: 'motion' }]);
  await expect(openRun('two', { cwd })).rejects.toMatchObject({
    code: 'RUN_NOT_FOUND',
    next: 'The latest are: one.',
  });
  await expect(openRun('one', { cwd })).rejects.toMatchObject({ code: 'UNKNOWN_PROTOCOL' });

  const journal = memoryJournal();
  await motion('m', [manualAgent('a')], { journal });
  expect(await (await openRun(journal, { protocols })).submit('yes')).toMatchObject({
    phase: 'approving',
    runDir: null,
  });
});
