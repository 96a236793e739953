import assert from 'node:assert/strict';
import { afterEach, describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { inspect } from 'node:util';
import pg from 'pg';
import { council, openRun } from 'plenum';
import { postgresStore } from 'plenum/postgres';
import { scriptedSeat, storeContract } from 'plenum/testing';
import { PASSWORD, startServer } from './support/server.js';

const server = startServer();
const opened = [];
let made = 0;

function newStore(options) {
  opened.push(postgresStore(server.url, { schema: `store_${++made}`, ...options }));
  return opened.at(-1);
}

afterEach(() => Promise.all(opened.splice(0).map((store) => store.close())));

const meet = (store, script) =>
  council({ topic: 'Tabs?', agents: [scriptedSeat('a', script)], store, runId: 'run', env: {} });

describe('the contract', () => {
  for (const { name, run } of storeContract(newStore)) test(name, run);
});

test('eight stores migrate at once, each on its own connection', async () => {
  for (const schema of ['race_1', 'race_2', 'race_3']) {
    const pages = await Promise.all(Array.from({ length: 8 }, () => newStore({ schema }).list()));
    assert.deepEqual(pages, Array(8).fill({ runs: [], next: null }));
  }
});

test('a pool of your own is used, and left open', async () => {
  const pool = new pg.Pool({ connectionString: server.url });
  const store = postgresStore(pool);
  await meet(store);
  await store.close();
  assert.deepEqual((await pool.query('select id from plenum.runs')).rows, [{ id: 'run' }]);
  await pool.end();
});

test('a runner keeps its lease through a turn that outlasts it', async () => {
  const store = newStore({ leaseMs: 2000 });
  let rival;
  const tryLater = () => sleep(4500).then(() => store.open('run').journal.lock());
  await meet(store, async () => void (await (rival ??= tryLater().catch((error) => error))));
  assert.equal((await rival).code, 'RUN_LOCKED');
});

test('replies in hand are saved once a crashed server is back', async () => {
  const store = newStore();
  const called = [];
  let restarted;
  const { status, usage } = await meet(store, ({ id, kind }) => {
    called.push(id);
    if (kind !== 'vote' || restarted) return;
    server.stop('immediate');
    restarted = sleep(1500).then(server.start);
  });
  assert.deepEqual([status, usage.calls], ['consensus', called.length]);
  assert.equal(new Set(called).size, called.length);
  assert.deepEqual((await (await openRun('run', { store })).verify()).violations, []);
});

test('a server that stays down is a clear error, and no accepted turn is lost', async () => {
  const store = newStore({ leaseMs: 1000, outageMs: 500 });
  const isClear = (error) => {
    assert.equal(error.code, 'STORE_UNAVAILABLE');
    assert.match(`${error.message} ${error.next}`, /^Cannot reach postgres:.+Start the database/);
    return !inspect(error).includes(PASSWORD);
  };
  let isDown = false;
  const stopAtVote = ({ kind }) => {
    if (kind !== 'vote' || isDown) return;
    server.stop();
    isDown = true;
  };
  await assert.rejects(meet(store, stopAtVote), isClear);

  const kinds = new Set();
  const noting = ({ kind }) => void kinds.add(kind);
  await assert.rejects(meet(newStore(), noting), isClear);
  assert.equal(kinds.size, 0);

  server.start();
  await sleep(1500);
  assert.equal((await meet(store, noting)).status, 'consensus');
  assert.deepEqual([...kinds], ['vote']);
});

test('a wrong password is refused at once, and not shown', async () => {
  const store = postgresStore(server.url.replace(PASSWORD, 'not-the-password'));
  await assert.rejects(meet(store), (error) => {
    assert.equal(error.code, 'STORE_REFUSED');
    return !inspect(error).includes('not-the-password');
  });
  await store.close();
});
