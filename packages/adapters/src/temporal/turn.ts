import path from 'node:path';
import { describeFailure, leaseLost, sha256, takeDetachedTurn } from '@plenum/core';
import type { PreparedRun } from '@plenum/core';
import { takeLock } from '../system/lock.js';
import type { HeldTurn } from './contract.js';
import { excerpt } from './excerpt.js';
import { onceUnlocked } from './heartbeating.js';

/** Takes a turn, unless the journal has it. Resolves to `null`, or to why the turn is held. */
export async function takeTurn(run: PreparedRun, turn: string): Promise<HeldTurn | null> {
  const lost = new AbortController();
  const signal = AbortSignal.any([lost.signal, ...(run.signal ? [run.signal] : [])]);
  // An earlier try may still be at work, and so may a runner outside Temporal.
  const lock = await onceUnlocked(() => lockTurn(run, turn, () => lost.abort()));
  try {
    await onceUnlocked(async () => (await run.journal.lock())());
    const hold = await takeDetachedTurn({ ...run, signal }, turn, lock.confirm);
    if (hold?.reason === 'budget') return { turn, reason: 'budget', message: hold.budget.message };
    if (hold?.reason !== 'failed') return null;
    return { turn, reason: 'failed', message: excerpt(describeFailure(hold.task, hold.failure)) };
  } catch (error) {
    throw lost.signal.aborted ? leaseLost() : error;
  } finally {
    try {
      await run.workspace?.dispose();
    } finally {
      await lock.free?.();
    }
  }
}

interface TurnLock {
  /** Rejects with `LEASE_LOST` if the lock has passed to another try. */
  confirm?: () => Promise<void>;
  free?: () => Promise<unknown>;
}

/**
 * Locks one turn. In a store, the lock is the lease of a dummy run, which has no manifest and so is
 * never listed.
 */
async function lockTurn(run: PreparedRun, turn: string, onLost: () => void): Promise<TurnLock> {
  const { dir, reference } = run.place;
  const { store } = run.options;
  if (dir !== null) return { free: await takeLock(path.join(dir, 'turn-locks', sha256(turn))) };
  if (!store) return {};

  const id = `_turn-${sha256(`${reference} ${turn}`)}`;
  const { journal } = store.open(id);
  const release = await journal.lock(onLost);
  return {
    confirm: async () => journal.confirmLock?.(),
    // Errors do not matter here: the lease expires anyway, and the next try may already hold it.
    free: () =>
      release()
        .then(() => store.delete(id))
        .catch(() => undefined),
  };
}
