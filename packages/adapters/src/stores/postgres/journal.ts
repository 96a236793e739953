import { randomUUID } from 'node:crypto';
import { cursorOf, leaseLost, PlenumError, sha256, type Fact, type Journal } from '@plenum/core';
import { parseJson } from '../../system/files.js';
import { readFact, readManifest, writeFact } from '../stored-format.js';
import type { Database } from './database.js';
import { runLocked, takeLease, type Lease } from './lease.js';

/** One run's rows. Each commit has a key of its own, so that a retried statement adds it once. */
export function postgresJournal(db: Database, id: string, leaseMs: number): Journal {
  const where = `the run ${id} in ${db.name}`;
  let lease: Lease | undefined;
  /** Caches texts while the lock is held, since every agent is shown the same ones. */
  let known: Map<string, string> | undefined;

  /** A runner's new texts go with its next write, so that a turn costs one commit. */
  const unsaved = new Map<string, string>();

  /**
   * Passes the hashes and bodies of the unsaved texts to `send`, and then marks them as saved. Each
   * is one line of JSON, and lines are quicker to send than an array, which needs escaping.
   */
  async function savingTexts<TResult>(send: (texts: string[]) => Promise<TResult>) {
    const hashes = [...unsaved.keys()];
    const bodies = [...unsaved.values()].map((text) => JSON.stringify(text));
    const result = await send([hashes.join('\n'), bodies.join('\n')]);
    for (const hash of hashes) unsaved.delete(hash);
    return result;
  }

  const fenced: Lease['write'] = (statement, values) =>
    lease?.write(statement, values) ?? Promise.reject(leaseLost());

  const write = (facts: readonly Fact[] = [], unlessOffered = false): Promise<boolean> =>
    savingTexts((texts) =>
      fenced('select plenum.write($1, $2, $3, $4, $5, $6, $7) as done', [
        ...texts,
        randomUUID(),
        facts.map(bodyOf).join(''),
        unlessOffered,
      ]),
    );

  /** A text is known by its hash, and changes no run, so storing one needs no lease. */
  async function saveTexts(): Promise<void> {
    if (unsaved.size === 0) return;
    const insert = `insert into plenum.texts
      select $1, unnest(string_to_array($2, E'\\n')), unnest(string_to_array($3, E'\\n'))
      on conflict (run, hash) do update set body = excluded.body where texts.body <> excluded.body`;
    await savingTexts((texts) => db.queryPatiently(insert, [id, ...texts]));
  }

  /** A runner waits out an outage, since it may hold a paid reply. A reader fails at once. */
  const select = <TRow>(statement: string, ...values: unknown[]) =>
    (lease ? db.queryPatiently : db.query)<TRow>(statement, [id, ...values]);

  async function factsIn(table: 'facts' | 'offers') {
    const rows = await select<{ key: string; body: string }>(
      `select key, body from plenum.${table} where run = $1 order by seq`,
    );
    return rows.flatMap(({ key, body }) =>
      body.split(/(?<=\n)/).map((line) => ({
        key,
        fact: readFact(line, `Row ${key} among the ${table} of ${where}`),
      })),
    );
  }

  return {
    texts: {
      async put(text) {
        const hash = sha256(text);
        if (known?.has(hash)) return hash;
        unsaved.set(hash, text);
        if (known) known.set(hash, text);
        else await saveTexts();
        return hash;
      },
      async get(hash) {
        const cached = known?.get(hash) ?? unsaved.get(hash);
        if (cached !== undefined) return cached;
        const [row] = await select<{ body: string }>(
          'select body from plenum.texts where run = $1 and hash = $2',
          hash,
        );
        const text = row && parseJson(row.body);
        if (typeof text === 'string' && sha256(text) === hash) {
          known?.set(hash, text);
          return text;
        }
        const state = row ? 'was altered after it was stored' : 'is missing';
        throw new PlenumError('TEXT_MISSING', `The text ${hash} of ${where} ${state}.`, {
          next: 'Restore it from a backup, or start a new run.',
        });
      },
    },

    async readManifest() {
      const [row] = await select<{ manifest: string }>(
        'select manifest from plenum.runs where id = $1 and manifest is not null',
      );
      return row && readManifest(row.manifest, `The manifest of ${where}`);
    },
    async writeManifest(manifest) {
      // The manifest names texts, which must be there first.
      if (unsaved.size > 0) await write();
      await fenced(
        `update plenum.runs set manifest = $3, protocol = $4, age = $5,
           renewed_at = clock_timestamp(), updated_at = clock_timestamp()
         where id = $1 and owner = $2 returning true as done`,
        [JSON.stringify(manifest), manifest.protocol, cursorOf(id, manifest.createdAt)],
      );
    },

    read: async () => (await factsIn('facts')).map(({ fact }) => fact),
    async append(fact) {
      await write([fact]);
    },
    appendUnlessOffered(facts, meanwhile = () => undefined) {
      // Any sooner, and the work would hold up the statement, which `pg` sends a tick later.
      const waiting = setImmediate(meanwhile);
      return write(facts, true).finally(() => clearImmediate(waiting));
    },

    async lock(onLost) {
      // A runner that lost its lease must stop first, or it would write under the new one.
      if (lease) throw runLocked(id);
      const taken = await takeLease(db, id, leaseMs, onLost);
      lease = taken;
      known = new Map();
      return async () => {
        // A runner that has lost its lease leaves nothing behind, not even a text.
        if (lease === taken && unsaved.size > 0) await write().catch(() => undefined);
        if (lease === taken) lease = known = undefined;
        await taken.free();
      };
    },
    confirmLock: () => lease?.confirm() ?? Promise.reject(leaseLost()),

    async offer(fact) {
      await saveTexts();
      await db.queryPatiently(
        'insert into plenum.offers (run, key, body) values ($1, $2, $3) on conflict do nothing',
        [id, randomUUID(), bodyOf(fact)],
      );
    },
    offers: async () =>
      (await factsIn('offers')).map(({ key, fact }) => ({
        fact,
        async remove() {
          await db.queryPatiently('delete from plenum.offers where run = $1 and key = $2', [
            id,
            key,
          ]);
        },
      })),

    async reserveCall(number) {
      // The update changes nothing, but lets a retried statement find its own row.
      const rows = await db.queryPatiently(
        `insert into plenum.calls values ($1, $2, $3)
         on conflict (run, number) do update set key = $3 where calls.key = $3 returning number`,
        [id, number, randomUUID()],
      );
      return rows.length > 0;
    },
  };
}

/** A fact that could not be read back would lock the user out of the whole run. */
function bodyOf(fact: Fact): string {
  const body = writeFact(fact);
  readFact(body, `The new fact for ${fact.task}`);
  return body;
}
