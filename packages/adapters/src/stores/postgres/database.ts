import { setTimeout as sleep } from 'node:timers/promises';
import { isObject, messageOf, PlenumError } from '@plenum/core';
import { migrate, type Query } from './schema.js';

/** A `pg` pool, PGlite, or anything else that runs each statement in a transaction of its own. */
export interface Queryable {
  query(statement: string, values?: unknown[]): Promise<{ rows: unknown[] }>;
}

export interface Database {
  readonly name: string;
  /** Fails soon if the server is down. */
  readonly query: Query;
  /** Retries during an outage. A statement may then run twice, so it must be idempotent. */
  readonly queryPatiently: Query;
}

/** The SQLSTATEs of a lost connection, a shutdown, a full server, a failover and a conflict. */
const TRANSIENT = /^(?:08|57P0|53300|25006|40001|40P01)/;
const LONGEST_WAIT_MS = 1000;

export function database(
  connect: () => Promise<Queryable>,
  { name, schema, outageMs }: { name: string; schema: string; outageMs: number },
): Database {
  let migrated: Promise<void> | undefined;
  /** Shared, so that statements that follow one another do not each wait out the same outage. */
  let downSince: number | undefined;

  const send: Query = async (statement, values) => {
    const inSchema = statement.replaceAll('plenum.', `"${schema}".`);
    return (await (await connect()).query(inSchema, values)).rows as never;
  };

  const retrying =
    (patienceMs: number): Query =>
    async (statement, values) => {
      for (let retries = 0; ; retries++) {
        try {
          await (migrated ??= migrate(send, schema).catch((error: unknown) => {
            migrated = undefined;
            throw error;
          }));
          const rows = await send(statement, values);
          downSince = undefined;
          return rows as never;
        } catch (error) {
          if (error instanceof PlenumError) throw error;
          if (!isTransient(error)) throw refused(name, error);
          downSince ??= performance.now();
          // Always try twice, since the pool may have handed out a dead connection.
          if (retries > 0 && performance.now() - downSince >= patienceMs) throw down(name, error);
          await sleep(Math.min(25 * 2 ** retries, LONGEST_WAIT_MS));
        }
      }
    };

  return { name, query: retrying(0), queryPatiently: retrying(outageMs) };
}

/**
 * Whether a retry may help. An error without a `severity` comes from the network, not the server.
 */
function isTransient(error: unknown): boolean {
  return !isObject(error) || !('severity' in error) || TRANSIENT.test(String(error.code));
}

function down(name: string, cause: unknown): PlenumError {
  // Node gives no message where a name has several addresses and each refuses.
  const why = messageOf(cause) || String(isObject(cause) && cause.code);
  return new PlenumError('STORE_UNAVAILABLE', `Cannot reach ${name}: ${why}.`, {
    next: 'Start the database or mend its URL, then try again. Every accepted turn is saved.',
    cause,
  });
}

function refused(name: string, cause: unknown): PlenumError {
  return new PlenumError('STORE_REFUSED', `Refused by ${name}: ${messageOf(cause)}.`, {
    next: "Check the URL, the user's rights on the schema, and the server's log.",
    cause,
  });
}
