import { checkRunId, limitOf, pageOf, UsageError } from '@plenum/core';
import type { ListedRun, RunStore } from '@plenum/core';
import { database, type Queryable } from './database.js';
import { postgresJournal } from './journal.js';
import { IS_HELD, runLocked } from './lease.js';
import { addressOf, openPool, type Pool } from './pool.js';

export interface PostgresStoreOptions {
  /** Holds the store's tables, and is created on first use. Defaults to `plenum`. */
  schema?: string;
  /** How long after a runner's last sign of life another may take its run. Defaults to 30 s. */
  leaseMs?: number;
  /** How long a runner waits for a server that is down, before it fails. Defaults to 60 s. */
  outageMs?: number;
}

export interface PostgresStore extends RunStore {
  /** Ends the pool that the store made from a URL. A pool of your own is left open. */
  close(): Promise<void>;
}

const UPDATED_AT = `to_char(updated_at at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`;

/**
 * Keeps runs in PostgreSQL, for any number of processes and machines. It takes a URL, which needs
 * the package `pg`, or a pool of your own. It connects and migrates on first use.
 */
export function postgresStore(
  source: string | Queryable,
  options: PostgresStoreOptions = {},
): PostgresStore {
  const { schema = 'plenum', leaseMs = 30_000, outageMs = 60_000 } = options;
  check(typeof source === 'string' || 'query' in Object(source), 'a URL or a pool');
  check(/^\w{1,63}$/.test(schema), 'a `schema` of letters, digits and "_"');
  check(leaseMs > 0 && leaseMs < 2 ** 31, 'a `leaseMs` above zero and under 24 days');
  check(outageMs >= 0, 'an `outageMs` of zero or more');

  const name = typeof source === 'string' ? addressOf(source) : 'the PostgreSQL store';
  let pool: Promise<Pool> | undefined;
  const connect = async () => (typeof source === 'string' ? (pool ??= openPool(source)) : source);
  const db = database(connect, { name, schema, outageMs });

  return {
    name,
    open: (id) => ({
      reference: checkRunId(id),
      dir: null,
      journal: postgresJournal(db, id, leaseMs),
      async runner() {
        const statement = `select runner from plenum.runs where id = $1 and ${IS_HELD}`;
        return (await db.query<{ runner: number }>(statement, [id]))[0]?.runner;
      },
    }),

    async list(page = {}) {
      const runs = await db.query<ListedRun & { cursor: string }>(
        `select id as reference, protocol, ${UPDATED_AT} as "updatedAt", age as cursor
         from plenum.runs where age < $1 order by age desc limit $2`,
        // `age` starts with a digit, so all sort before '~'. The extra row shows whether a next
        // page exists.
        [page.after || '~', limitOf(page) + 1],
      );
      return pageOf(runs, page);
    },

    async delete(id) {
      // A run that never started has no row, and may have texts, such as a workflow's input.
      const [run] = await db.query<{ isGone: boolean; existed: boolean }>(
        `with gone as (delete from plenum.runs where id = $1 and not ${IS_HELD} returning id),
           free as (
             select id from gone
             union select $1 where not exists (select from plenum.runs where id = $1)
           ),
           facts as (delete from plenum.facts where run in (select id from free)),
           offers as (delete from plenum.offers where run in (select id from free)),
           calls as (delete from plenum.calls where run in (select id from free)),
           texts as (delete from plenum.texts where run in (select id from free))
         select exists (select from gone) as "isGone", manifest is not null as existed
         from plenum.runs where id = $1`,
        [checkRunId(id)],
      );
      if (run && !run.isGone) throw runLocked(id);
      return run?.existed ?? false;
    },

    async close() {
      const open = await pool?.catch(() => undefined);
      pool = undefined;
      await open?.end();
    },
  };
}

function check(isValid: boolean, wanted: string): void {
  if (isValid) return;
  throw new UsageError('INVALID_STORE', `postgresStore needs ${wanted}.`, {
    next: 'Check its arguments.',
  });
}
