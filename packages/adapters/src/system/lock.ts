import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { rename, rm, rmdir, utimes } from 'node:fs/promises';
import path from 'node:path';
import { hasCode, PlenumError, UsageError } from '@plenum/core';
import { namesIn } from './files.js';
import { HEARTBEAT_MS, livingOwner, thisProcess, type Owner } from './owner.js';

// A lock is a directory with one uniquely named file in it, which describes the owner. A directory
// can be renamed only onto a missing or empty one, so only one taker wins. And since names are
// never reused, removing a dead owner's file cannot remove the next owner's.

const OWNER_SUFFIX = '.owner';
const MOST_TRIES = 20;

/** Takes the lock, or rejects with `RUN_LOCKED`. Resolves to the function that frees it. */
export async function takeLock(
  lock: string,
  token: string = randomUUID(),
): Promise<() => Promise<void>> {
  const name = token + OWNER_SUFFIX;
  const claim = `${lock}.${name}`;
  try {
    mkdirSync(claim, { recursive: true });
    writeFileSync(path.join(claim, name), `${JSON.stringify(thisProcess())}\n`);
  } catch (error) {
    throw hasCode(error, 'ENOTDIR', 'EEXIST') ? inTheWay(path.dirname(lock)) : error;
  }
  try {
    for (let tries = 1; !(await tryRename(claim, lock, tries === MOST_TRIES)); tries++) {
      await evictDeadOwners(lock);
    }
  } finally {
    rmSync(claim, { recursive: true, force: true });
  }

  const file = path.join(lock, name);
  const heartbeat = setInterval(() => {
    utimes(file, new Date(), new Date()).catch(() => undefined);
  }, HEARTBEAT_MS).unref();
  return async () => {
    clearInterval(heartbeat);
    rmSync(file, { force: true });
    await removeIfEmpty(lock);
  };
}

/** Whether the taker of this token still has the lock. One that fell silent may have been evicted. */
export function holdsLock(lock: string, token: string): boolean {
  return existsSync(path.join(lock, token + OWNER_SUFFIX));
}

/** Who holds the lock, if anyone alive does. It changes nothing. */
export async function lockOwner(lock: string): Promise<Owner | undefined> {
  const names = (await namesIn(lock)).filter((name) => name.endsWith(OWNER_SUFFIX));
  return names.map((name) => livingOwner(path.join(lock, name))).find(Boolean);
}

async function tryRename(claim: string, lock: string, isLastTry: boolean): Promise<boolean> {
  try {
    await rename(claim, lock);
    return true;
  } catch (error) {
    if (hasCode(error, 'ENOTDIR')) throw inTheWay(lock);
    if (!isLastTry && hasCode(error, 'ENOTEMPTY', 'EEXIST', 'EPERM')) return false;
    throw error;
  }
}

async function evictDeadOwners(lock: string): Promise<void> {
  for (const name of await namesIn(lock)) {
    if (!name.endsWith(OWNER_SUFFIX)) throw inTheWay(lock);
    const owner = livingOwner(path.join(lock, name));
    if (owner) {
      const message = `This run already has a runner: process ${owner.pid} on ${owner.host}.`;
      const next = 'Wait for it to end, or stop that process and try again.';
      throw new PlenumError('RUN_LOCKED', message, { next });
    }
    await rm(path.join(lock, name), { force: true });
  }
  await removeIfEmpty(lock);
}

function removeIfEmpty(dir: string): Promise<void> {
  return rmdir(dir).catch(() => undefined);
}

function inTheWay(file: string): UsageError {
  return new UsageError('INVALID_RUN_DIR', `${file} is in the way, and is not Plenum's.`, {
    next: 'Give the run a directory of its own.',
  });
}
