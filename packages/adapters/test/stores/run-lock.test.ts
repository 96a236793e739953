import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { thisProcess, type Owner } from '../../src/system/owner.js';
import { markOwner, ownerOf } from '../../src/system/exclusive.js';
import { lockOwner, takeLock } from '../../src/system/lock.js';
import { emptyDir } from './scratch-dir.js';

const endedPid = spawnSync(process.execPath, ['--version']).pid;

function lockLeftBy(owner: Partial<Owner> | string): string {
  const lock = path.join(emptyDir(), 'lock');
  fs.mkdirSync(lock);
  const text = typeof owner === 'string' ? owner : JSON.stringify({ ...thisProcess(), ...owner });
  fs.writeFileSync(path.join(lock, 'left.owner'), text);
  return lock;
}

test('a second runner is told the pid of the first, and may run once it is gone', async () => {
  const dir = emptyDir();
  const lock = path.join(dir, 'lock');
  const unlock = await takeLock(lock);
  await expect(takeLock(lock)).rejects.toMatchObject({
    code: 'RUN_LOCKED',
    message: expect.stringContaining(`process ${process.pid}`),
    next: expect.stringContaining('Wait'),
  });
  await unlock();
  await (
    await takeLock(lock)
  )();
  expect(fs.readdirSync(dir)).toEqual([]);
});

test.each([
  ['a process that has ended', { pid: endedPid }],
  ['a crash in mid-write', '{"pid":'],
])('the lock of %s is taken over at once', async (_, owner) => {
  const lock = lockLeftBy(owner);
  expect(await lockOwner(lock)).toBeUndefined();
  const unlock = await takeLock(lock);
  expect(await lockOwner(lock)).toMatchObject({ pid: process.pid });
  await unlock();
});

test('a pid that another process now has holds no lock, where the system can tell', async () => {
  const canTell = thisProcess().startTime !== undefined;
  expect((await lockOwner(lockLeftBy({ startTime: '1' }))) === undefined).toBe(canTell);
});

test('an owner on another host holds the lock until its heartbeat stops', async () => {
  const lock = lockLeftBy({ host: 'elsewhere', pid: endedPid });
  await expect(takeLock(lock)).rejects.toMatchObject({ code: 'RUN_LOCKED' });
  fs.utimesSync(path.join(lock, 'left.owner'), 0, 0);
  await (
    await takeLock(lock)
  )();
});

test("of many takers that race for a dead owner's lock, exactly one wins", async () => {
  for (let race = 0; race < 20; race++) {
    const lock = lockLeftBy({ pid: endedPid });
    const takers = await Promise.allSettled(Array.from({ length: 6 }, () => takeLock(lock)));
    const outcomes = takers.map((taker) =>
      taker.status === 'fulfilled' ? 'won' : taker.reason.code,
    );
    expect(outcomes.sort()).toEqual([...Array(5).fill('RUN_LOCKED'), 'won']);
    for (const taker of takers) if (taker.status === 'fulfilled') await taker.value();
  }
});

test("freeing a lock twice does not free its next owner's", async () => {
  const lock = path.join(emptyDir(), 'lock');
  const first = await takeLock(lock);
  await first();
  const second = await takeLock(lock);
  await first();
  expect(await lockOwner(lock)).toBeDefined();
  await second();
});

test("a worktree's owner is a bare pid, as version 0.1 writes and reads it", () => {
  const file = path.join(emptyDir(), 'owner');
  expect(ownerOf(file)).toBeUndefined();
  markOwner(file);
  expect([fs.readFileSync(file, 'utf8'), ownerOf(file)]).toEqual([
    `${process.pid}`,
    'this process',
  ]);
  fs.writeFileSync(file, String(process.ppid));
  fs.utimesSync(file, 0, 0);
  expect(ownerOf(file)).toBe('another process');
  fs.writeFileSync(file, String(endedPid));
  expect(ownerOf(file)).toBe('dead');
});
