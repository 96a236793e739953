// `plenum/postgres`: runs in PostgreSQL. `pg` is loaded only if the store is given a URL.

export type { Queryable } from './stores/postgres/database.js';
export { postgresStore } from './stores/postgres/store.js';
export type { PostgresStore, PostgresStoreOptions } from './stores/postgres/store.js';
