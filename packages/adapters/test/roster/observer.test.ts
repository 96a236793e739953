import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { manualAgent } from '@plenum/adapters';
import { openRun, parley } from '@plenum/adapters/library';
import { scriptedParticipant, type ParleyMove } from '@plenum/adapters/testing';
import type { LaunchRequest } from '@plenum/core';

const base = fs.mkdtempSync(path.join(os.tmpdir(), 'plenum-test-'));
afterAll(() => fs.rmSync(base, { recursive: true, force: true }));

function ideaWith(move: (request: LaunchRequest) => ParleyMove) {
  const cwd = fs.mkdtempSync(path.join(base, 'project-'));
  const requests: LaunchRequest[] = [];
  const agent = (id: string) =>
    scriptedParticipant(id, (request) => {
      requests.push(request);
      return id === 'eye' ? move(request) : undefined;
    });
  const place = { cwd, env: { PATH: process.env.PATH, HOME: base, TMPDIR: base } };
  const staff = { participants: [agent('a'), agent('b')], observers: [agent('eye')] };
  const options = {
    ...place,
    ...staff,
    task: 'Add retries',
    slug: 'retry',
    until: 'final' as const,
  };
  const read = (file: string) => fs.readFileSync(path.join(cwd, 'parley-deck', file), 'utf8');
  const turnsOf = (id: string) => requests.filter(({ turn }) => turn.agent === id);
  return { place, options, read, turnsOf };
}

test('an observer is heard after each round, and neither writes a file nor blocks', async () => {
  const { place, options, read, turnsOf } = ideaWith(({ turn }) => ({
    reply: `### Signoff: eye — 2026-01-01\nStatus: ❌ BLOCK\nSeen in round ${turn.round}.`,
    files: { 'parley-deck/ideas/retry/round-01/eye.md': 'Mine.' },
  }));
  expect(await parley(options)).toMatchObject({ status: 'final' });

  const observed = turnsOf('eye').map(({ turn, access }) => [turn.kind, turn.round, access]);
  expect(observed).toEqual([
    ['observation', 1, 'read'],
    ['observation', 2, 'read'],
  ]);
  const heard = turnsOf('b').map(({ prompt }) => /Seen in round (\d)/.exec(prompt)?.[1]);
  expect(heard.slice(0, 3)).toEqual([undefined, '1', '2']);
  expect(read('ideas/retry/00-prompt.md')).toContain('participants: [a, b]\nobservers: [eye]\n');
  expect(read('ideas/retry/consensus.md')).not.toContain('eye');
  expect(() => read('ideas/retry/round-01/eye.md')).toThrow('ENOENT');
  expect((await (await openRun('retry', place)).verify()).violations).toEqual([]);
});

test('on the fast track the drafter hears it too', async () => {
  const { options, turnsOf } = ideaWith(() => ({ reply: 'Mind the jitter.' }));
  await parley({ ...options, track: 'fast', drafter: 'a' });
  expect(turnsOf('a').find(({ turn }) => turn.kind === 'consensus')?.prompt).toContain(
    'Mind the jitter.',
  );
});

test('a failed observer can be excluded, and its earlier note is not asked for again', async () => {
  const failure = { code: 'PROVIDER_QUOTA_EXHAUSTED', message: 'no quota' } as const;
  const { place, options, read, turnsOf } = ideaWith(({ turn }) =>
    turn.round === 2 ? { reply: null, result: { failure } } : {},
  );
  expect(await parley(options)).toMatchObject({ status: 'paused' });
  const run = await openRun('retry', place);
  expect((await run.status()).owed).toMatchObject([{ agent: 'eye', round: 2 }]);
  expect(await run.resume({ agents: options.participants, exclude: ['eye'] })).toMatchObject({
    status: 'final',
  });
  expect(turnsOf('eye')).toHaveLength(2);
  expect(read('ideas/retry/_receipts.jsonl')).toContain('exclude eye');
  expect((await run.verify()).violations).toEqual([]);
});

test('nothing waits for a manual observer, and a participant cannot also observe', async () => {
  const { options } = ideaWith(() => ({}));
  await expect(parley({ ...options, observers: [manualAgent('a')] })).rejects.toMatchObject({
    code: 'DUPLICATE_AGENT',
  });
  expect(await parley({ ...options, observers: [manualAgent('me')] })).toMatchObject({
    status: 'final',
  });
});
