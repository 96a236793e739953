// Prints the milliseconds that opening a run and reading its result take, among few runs and many.
import assert from 'node:assert/strict';
import pg from 'pg';
import { council, openRun } from '../../dist/lib/plenum.js';
import { postgresStore } from '../../dist/lib/postgres.js';
import { scriptedSeat } from '../../dist/lib/testing.js';
import { prose } from '../support/prose.js';
import { interleave } from '../support/sampling.js';

const pool = new pg.Pool({ connectionString: process.argv[2] });

/** Holds one council, copies its rows until there are `count`, and returns a timed read of any. */
async function among(count) {
  const schema = `runs_${count}`;
  const store = postgresStore(pool, { schema });
  const agents = [scriptedSeat('scripted', ({ id }) => ({ says: prose(1000, id) }))];
  const { decisions } = await council({ topic: prose(500), agents, store, runId: 'run-1' });
  const copies = `generate_series(2, ${count}) as n`;
  await pool.query(`
    insert into ${schema}.runs (id, manifest, protocol, age, updated_at)
      select 'run-' || n, manifest, protocol, age || n, updated_at from ${schema}.runs, ${copies};
    insert into ${schema}.facts (run, key, body)
      select 'run-' || n, key, body from ${schema}.facts, ${copies} order by n, seq;
    insert into ${schema}.texts select 'run-' || n, hash, body from ${schema}.texts, ${copies};
    analyze`);

  return async () => {
    const start = performance.now();
    const run = await openRun(`run-${1 + Math.floor(Math.random() * count)}`, { store });
    const result = await run.result();
    const elapsed = performance.now() - start;
    assert.deepEqual(result.decisions, decisions);
    return elapsed;
  };
}

const medians = await interleave(200, { few: await among(100), many: await among(10_000) });
console.log(JSON.stringify(medians));
await pool.end();
