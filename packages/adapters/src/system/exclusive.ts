import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { PlenumError } from '@plenum/core';
import { takeLock } from './lock.js';
import { livingOwner } from './owner.js';
import { replaceFile } from './replace-file.js';

const POLL_MS = 25;
/** Long enough for another runner's slow commit hook. */
const LONGEST_WAIT_MS = 10 * 60_000;

const queues = new Map<string, Promise<void>>();

/** Waits until no one else in this process holds `key`. Resolves to the function that frees it. */
export async function acquire(key: string): Promise<() => void> {
  const ahead = queues.get(key);
  let free = (): void => undefined;
  const mine = new Promise<void>((resolve) => (free = resolve));
  queues.set(key, mine);
  await ahead;
  return () => {
    if (queues.get(key) === mine) queues.delete(key);
    free();
  };
}

export async function exclusively<T>(key: string, work: () => Promise<T>): Promise<T> {
  const free = await acquire(key);
  try {
    return await work();
  } finally {
    free();
  }
}

/** Like `exclusively`, across processes too. A dead owner's lock is taken over at once. */
export function withLock<T>(lock: string, work: () => Promise<T>): Promise<T> {
  return exclusively(lock, async () => {
    const free = await waitForLock(lock);
    return work().finally(free);
  });
}

/**
 * Writes this process's pid to a file, atomically: an empty file would look like a dead owner's.
 */
export function markOwner(file: string): void {
  replaceFile(file, String(process.pid), `${file}.${process.pid}`);
}

/** Who has a file that `markOwner` wrote. `undefined` if there is no such file. */
export function ownerOf(file: string): 'this process' | 'another process' | 'dead' | undefined {
  if (!existsSync(file)) return undefined;
  const pid = livingOwner(file)?.pid;
  if (pid === undefined) return 'dead';
  return pid === process.pid ? 'this process' : 'another process';
}

async function waitForLock(lock: string): Promise<() => Promise<void>> {
  for (let waited = 0; waited < LONGEST_WAIT_MS; waited += POLL_MS) {
    try {
      return await takeLock(lock);
    } catch (error) {
      if (!(error instanceof PlenumError) || error.code !== 'RUN_LOCKED') throw error;
      await sleep(POLL_MS);
    }
  }
  throw new PlenumError('GIT_LOCKED', `Another Plenum process has held ${lock} for ten minutes.`, {
    next: 'Let it end or stop it, then try again.',
  });
}
