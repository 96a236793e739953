import { PlenumError, UsageError } from '@plenum/core';
import type { Queryable } from './database.js';

export type Pool = Queryable & { end(): Promise<void> };

/** The URL without its user, password and parameters, for messages. */
export function addressOf(url: string): string {
  const [, rest] = /^postgres(?:ql)?:\/\/(.*)$/is.exec(url) ?? [];
  // A socket's URL has a user and no host, which `URL` does not take.
  const whole = `postgres://${rest?.replace('@/', '@localhost/')}`;
  const parsed = rest !== undefined && URL.canParse(whole) ? new URL(whole) : undefined;
  // A password with a bare "/", "?" or "#" would be read, and shown, as the host and the path.
  if (parsed && !`${parsed.pathname}${parsed.search}${parsed.hash}`.includes('@')) {
    return `postgres://${parsed.host}${parsed.pathname}`;
  }
  throw new UsageError('INVALID_STORE', "The store's URL is not a PostgreSQL URL.", {
    next: 'Write it as postgres://USER@HOST:PORT/DATABASE, with the password and any other "@" percent-encoded.',
  });
}

export async function openPool(connectionString: string): Promise<Pool> {
  const { default: pg } = await import('pg').catch((cause: unknown) => {
    throw new PlenumError('PG_MISSING', 'A PostgreSQL store needs the package "pg".', {
      next: 'Install it beside Plenum: `npm install pg`.',
      cause,
    });
  });
  const pool = new pg.Pool({
    connectionString,
    fallback_application_name: 'plenum',
    allowExitOnIdle: true,
    connectionTimeoutMillis: 10_000,
    query_timeout: 30_000,
  });
  // The pool drops an idle connection that the server closed. With no listener, that error would
  // end the process.
  pool.on('error', () => undefined);
  return pool;
}
