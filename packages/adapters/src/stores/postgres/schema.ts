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
   -- A row holds the facts of one commit, one to a line.
   create table plenum.facts (
     run text collate "C", key uuid, seq bigint generated always as identity, body text not null,
     primary key (run, key)
   ) with (toast_tuple_target = 8160);
   create table plenum.offers (like plenum.facts including all);
   create table plenum.calls (run text, number integer, key uuid not null, primary key (run, number));
   create table plenum.texts (
     run text collate "C", hash text collate "C", body text not null, primary key (run, hash)
   ) with (toast_tuple_target = 8160);

   -- Returns null if the lease is another's, and false if offers wait. The update locks the run's
   -- row, so a takeover comes wholly before or after. It is a function so as to be planned once.
   create function plenum.write(
     run_id text, holder uuid, hashes text, new_texts text,
     commit_key uuid, new_facts text, unless_offered boolean
   ) returns boolean language plpgsql as $write$ begin
     update plenum.runs set renewed_at = clock_timestamp(),
       updated_at = case when new_facts = '' then updated_at else clock_timestamp() end
       where id = run_id and owner = holder;
     if not found then return null; end if;
     insert into plenum.texts
       select run_id, unnest(string_to_array(hashes, E'\\n')), unnest(string_to_array(new_texts, E'\\n'))
       on conflict (run, hash) do update set body = excluded.body where texts.body <> excluded.body;
     -- A retry finds its own facts, and must say so although an offer has come since.
     if unless_offered and exists (select from plenum.offers where run = run_id) then
       return exists (select from plenum.facts where run = run_id and key = commit_key);
     end if;
     if new_facts <> '' then
       insert into plenum.facts (run, key, body) values (run_id, commit_key, new_facts)
         on conflict do nothing;
     end if;
     return true;
   end $write$;`,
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
