import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { PlenumError } from '@plenum/core';
import { takeLock } from '../stores/run-lock.js';
import { isAlive } from './is-alive.js';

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

/** In one step: another process that found the file empty would take its owner for dead. */
export function markOwner(file: string): void {
  const draft = `${file}.${process.pid}`;
  writeFileSync(draft, String(process.pid));
  renameSync(draft, file);
}

/** Who has a file that `markOwner` wrote. `undefined` if there is no such file. */
export function ownerOf(file: string): 'this process' | 'another process' | 'dead' | undefined {
  let pid: number;
  try {
    pid = Number(readFileSync(file, 'utf8'));
  } catch {
    return undefined;
  }
  return ownerWith(pid);
}

export function ownerWith(pid: number): 'this process' | 'another process' | 'dead' {
  if (pid === process.pid) return 'this process';
  return isAlive(pid) ? 'another process' : 'dead';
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
