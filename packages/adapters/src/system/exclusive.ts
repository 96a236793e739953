import { linkSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { PlenumError } from '@plenum/core';

const POLL_MS = 15;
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

/** Like `exclusively`, across processes too. A dead owner's file is taken over at once. */
export function withLockFile<T>(file: string, work: () => Promise<T>): Promise<T> {
  return exclusively(file, async () => {
    for (let waited = 0; !tryLock(file); waited += POLL_MS) {
      if (waited > LONGEST_WAIT_MS) {
        throw new PlenumError('GIT_LOCKED', `Another Plenum process holds ${file}.`, {
          next: 'Let it end, or delete that file if none is running, then try again.',
        });
      }
      await sleep(POLL_MS);
    }
    try {
      return await work();
    } finally {
      rmSync(file, { force: true });
    }
  });
}

export function markOwner(file: string): void {
  writeFileSync(file, String(process.pid));
}

/** Who has a file that `markOwner` wrote. `undefined` if there is no such file. */
export function ownerOf(file: string): 'this process' | 'another process' | 'dead' | undefined {
  let pid: number;
  try {
    pid = Number(readFileSync(file, 'utf8'));
  } catch {
    return undefined;
  }
  if (pid === process.pid) return 'this process';
  try {
    return pid > 0 && process.kill(pid, 0) ? 'another process' : 'dead';
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM' ? 'another process' : 'dead';
  }
}

function tryLock(file: string): boolean {
  // A link appears with its content, so no one ever sees a lock without an owner.
  const draft = `${file}.${process.pid}`;
  markOwner(draft);
  try {
    const owner = ownerOf(file);
    if (owner === 'dead' || owner === 'this process') rmSync(file, { force: true });
    linkSync(draft, file);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}
