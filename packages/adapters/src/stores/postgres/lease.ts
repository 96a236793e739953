import { randomUUID } from 'node:crypto';
import { leaseLost, PlenumError } from '@plenum/core';
import type { Database } from './database.js';

/**
 * SQL for whether a run's lease is held, by the database's clock. Nobody can renew while the server
 * is down, so after a restart each holder gets a full lease again.
 */
export const IS_HELD = `(runs.owner is not null and
  greatest(runs.renewed_at, pg_postmaster_start_time()) + runs.lease > clock_timestamp())`;

const RENEW = `update plenum.runs set renewed_at = clock_timestamp()
  where id = $1 and owner = $2 returning true as done`;

export interface Lease {
  /**
   * Runs a statement that renews the lease, writes and returns `done`. If it returns no `done`, the
   * lease is lost and this rejects with `LEASE_LOST`. `$1` is the run and `$2` the holder.
   */
  write(statement: string, values: unknown[]): Promise<boolean>;
  /** Rejects with `LEASE_LOST`. It asks the database only if the lease may be running out. */
  confirm(): Promise<void>;
  free(): Promise<void>;
}

export function runLocked(id: string): PlenumError {
  return new PlenumError('RUN_LOCKED', `The run ${id} has a runner.`, {
    next: 'Wait for it to end. If it has died, its lease soon runs out.',
  });
}

/**
 * Takes a run's lease. An expired one is lost only if another runner takes it, so a slow runner
 * keeps its replies.
 */
export async function takeLease(
  db: Database,
  id: string,
  leaseMs: number,
  onLost?: () => void,
): Promise<Lease> {
  const owner = randomUUID();
  /** When the last renewal was sent. By the wall clock, which also runs while a machine sleeps. */
  let renewedAt = Date.now();
  const taken = await db.query(
    `insert into plenum.runs (id, owner, runner, lease, renewed_at)
     values ($1, $2, $3, $4, clock_timestamp())
     on conflict (id) do update
       set owner = $2, runner = $3, lease = $4, renewed_at = clock_timestamp()
       where runs.owner = $2 or not ${IS_HELD}
     returning id`,
    [id, owner, process.pid, `${leaseMs} milliseconds`],
  );
  if (taken.length === 0) throw runLocked(id);

  let isOver = false;
  const write = async (statement = RENEW, values: unknown[] = []) => {
    const sentAt = Date.now();
    const [row] = await db.queryPatiently<{ done: boolean | null }>(statement, [
      id,
      owner,
      ...values,
    ]);
    if (typeof row?.done === 'boolean') {
      renewedAt = sentAt;
      return row.done;
    }
    if (!isOver) onLost?.();
    isOver = true;
    throw leaseLost();
  };

  const renewLater = () => setTimeout(() => void renew(), leaseMs / 3).unref();
  let timer = renewLater();
  async function renew(): Promise<void> {
    // Errors can be ignored here: the next write reports an outage, and `onLost` reports a lost
    // lease.
    await write().catch(() => undefined);
    if (!isOver) timer = renewLater();
  }

  return {
    write,
    async confirm() {
      const isInDoubt = () => isOver || Math.abs(Date.now() - renewedAt) > leaseMs / 2;
      if (isInDoubt()) await write();
      // The process may have stalled while that answer was on its way.
      if (isInDoubt()) await write();
    },
    async free() {
      isOver = true;
      clearTimeout(timer);
      await db.queryPatiently('update plenum.runs set owner = null where id = $1 and owner = $2', [
        id,
        owner,
      ]);
    },
  };
}
