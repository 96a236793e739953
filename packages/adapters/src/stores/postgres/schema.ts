import { hasCode, PlenumError } from '@plenum/core';

/** Runs one statement, in which `plenum.` stands for the store's schema. */
export type Query = <TRow>(statement: string, values?: unknown[]) => Promise<TRow[]>;

/**
 * Each takes the schema to the next version. Add to the end, and never change one that was released.
 * Bodies are JSON in `text`, which escapes NUL and lone surrogates. `jsonb` would refuse both.
 */
const MIGRATIONS = [
  `create table plenum.runs (
     id text primary key,
     manifest text,
     protocol text,
     age text collate "C" unique,
     updated_at timestamptz,
     owner uuid,
     runner integer,
     lease interval,
     renewed_at timestamptz
   );
   create table plenum.facts (
     run text, key uuid, seq bigint generated always as identity, body text not null,
     primary key (run, key)
   );
   create table plenum.offers (like plenum.facts including all);
   create table plenum.calls (run text, number integer, key uuid not null, primary key (run, number));
   create table plenum.texts (run text, hash text, body text not null, primary key (run, hash));`,
];

const UNDEFINED_TABLE = '42P01';

/** Brings the schema up to date. One that is up to date needs no right to create anything. */
export async function migrate(query: Query, schema: string, migrations = MIGRATIONS) {
  if ((await versionOf(query)) < migrations.length) await query(script(schema, migrations));
  const version = await versionOf(query);
  if (version === migrations.length) return;
  throw new PlenumError(
    'STORE_TOO_NEW',
    `The schema "${schema}" has version ${version}; this Plenum reads ${migrations.length}.`,
    { next: 'Upgrade Plenum.' },
  );
}

async function versionOf(query: Query): Promise<number> {
  try {
    const [row] = await query<{ version: number | null }>(
      'select max(version) as version from plenum.migrations',
    );
    return row?.version ?? 0;
  } catch (error) {
    if (hasCode(error, UNDEFINED_TABLE)) return 0;
    throw error;
  }
}

/** One statement, so it is applied whole or not at all. A second process waits, and then skips it. */
function script(schema: string, migrations: readonly string[]): string {
  const steps = migrations.map(
    (step, index) =>
      `insert into plenum.migrations values (${index + 1}) on conflict do nothing;
       if found then ${step} end if;`,
  );
  return `do $$ begin
    perform pg_advisory_xact_lock(hashtext('plenum ${schema}'));
    if not exists (select from pg_namespace where nspname = '${schema}') then
      create schema "${schema}";
    end if;
    create table if not exists plenum.migrations (
      version integer primary key, applied_at timestamptz not null default now()
    );
    ${steps.join('\n')}
  end $$`;
}
