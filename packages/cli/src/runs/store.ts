import type { RunStore } from '@plenum/adapters/library';
import { postgresStore } from '@plenum/adapters/postgres';
import type { Context } from '../shell/context.js';

/** One pool for all that a process does, such as the runs of an MCP server. */
const stores = new Map<string, RunStore>();

/** The store that `PLENUM_STORE` names. Without one, runs are kept in the project. */
export function storeOf({ env }: Pick<Context, 'env'>): RunStore | undefined {
  const url = env.PLENUM_STORE;
  if (!url) return undefined;
  if (!stores.has(url)) stores.set(url, postgresStore(url));
  return stores.get(url);
}
