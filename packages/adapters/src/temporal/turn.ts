import path from 'node:path';
import { describeFailure, sha256, takeDetachedTurn } from '@plenum/core';
import type { PreparedRun } from '@plenum/core';
import { takeLock } from '../system/lock.js';
import type { HeldTurn } from './contract.js';
import { excerpt } from './excerpt.js';
import { onceUnlocked } from './heartbeating.js';

/** Takes a turn, unless the journal has it. Resolves to why it could not, if it could not. */
export async function takeTurn(run: PreparedRun, turn: string): Promise<HeldTurn | null> {
  const { dir, journal } = run.place;
  // An earlier try may still be at work, and so may a runner outside Temporal.
  const lock = dir === null ? undefined : path.join(dir, 'turn-locks', sha256(turn));
  const unlock = lock === undefined ? undefined : await onceUnlocked(() => takeLock(lock));
  try {
    await onceUnlocked(async () => (await journal.lock())());
    const hold = await takeDetachedTurn(run, turn);
    if (hold?.reason === 'budget') return { turn, reason: 'budget', message: hold.budget.message };
    if (hold?.reason !== 'failed') return null;
    return { turn, reason: 'failed', message: excerpt(describeFailure(hold.task, hold.failure)) };
  } finally {
    await Promise.resolve(run.workspace?.dispose()).finally(unlock);
  }
}
