import path from 'node:path';
import { describeFailure, sha256, takeDetachedTurn } from '@plenum/core';
import { runOf } from '../library/conduct.js';
import type { Prepared } from '../library/hand-over.js';
import { takeLock } from '../stores/run-lock.js';
import type { HeldTurn } from './contract.js';
import { excerpt } from './excerpt.js';
import { onceUnlocked } from './heartbeating.js';

/** Takes a turn, unless the journal has it. Resolves to why it could not, if it could not. */
export async function takeTurn(
  { plan, options }: Prepared,
  turn: string,
): Promise<HeldTurn | null> {
  const { dir, journal } = plan.place;
  // An earlier try may still be at work, and so may a runner outside Temporal.
  const lock = dir === null ? undefined : path.join(dir, 'turn-locks', sha256(turn));
  const unlock = lock === undefined ? undefined : await onceUnlocked(() => takeLock(lock));
  try {
    await onceUnlocked(async () => (await journal.lock())());
    const hold = await takeDetachedTurn(runOf(plan, options), turn);
    if (hold?.reason === 'budget') return { turn, reason: 'budget', message: hold.budget.message };
    if (hold?.reason !== 'failed') return null;
    return { turn, reason: 'failed', message: excerpt(describeFailure(hold.task, hold.failure)) };
  } finally {
    await Promise.resolve(plan.workspace?.dispose()).finally(unlock);
  }
}
