import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { listRuns, openRun } from 'plenum';
import { postgresStore } from 'plenum/postgres';
import { startServer } from './support/server.js';

const RUNS = Array.from({ length: 200 }, (_, index) => `run-${index}`);
const WORKER = path.join(import.meta.dirname, 'support/worker.js');

test(
  '200 runs end once each, through a kill, a crash of the server and a stall',
  { timeout: 600_000 },
  async (t) => {
    const server = startServer();
    const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'plenum-crowd-'));
    const LOG = path.join(dir, 'log');
    fs.writeFileSync(LOG, '');
    const workers = [];
    t.after(() => {
      for (const worker of workers) worker.kill('SIGKILL');
      fs.rmSync(dir, { recursive: true });
    });

    function start(NAME, runs) {
      const env = { NAME, LOG, RUNS: runs.join(), PLENUM_STORE: server.url };
      const worker = spawn(process.execPath, [WORKER], { env, stdio: 'inherit' });
      workers.push(worker);
      return Object.assign(worker, { ended: once(worker, 'exit') });
    }
    const entries = () => fs.readFileSync(LOG, 'utf8').split('\n').slice(0, -1).map(JSON.parse);
    async function untilFinished(count) {
      const finished = () => new Set(entries().flatMap(({ run, outcome }) => (outcome ? run : [])));
      while (finished().size < count) {
        assert.ok(
          workers.every(({ exitCode }) => !exitCode),
          'A worker failed.',
        );
        await sleep(100, undefined, { signal: t.signal });
      }
    }

    const killed = start('killed', RUNS);
    const stalled = start('stalled', RUNS.toReversed());
    await untilFinished(30);
    killed.kill('SIGKILL');
    const heir = start('heir', RUNS);

    await untilFinished(70);
    server.stop('immediate');
    await sleep(1000);
    server.start();

    await untilFinished(120);
    stalled.kill('SIGUSR2');
    await untilFinished(200);
    stalled.kill('SIGCONT');
    assert.deepEqual([await heir.ended, await stalled.ended], Array(2).fill([0, null]));

    const log = entries();
    const store = postgresStore(server.url);
    t.after(() => store.close());
    assert.deepEqual(
      (await listRuns({ store })).map((run) => run.reference).sort(),
      RUNS.toSorted(),
    );
    const lost = log.filter(({ worker, code }) => worker === 'stalled' && code === 'LEASE_LOST');
    assert.ok(lost.length > 0, 'The stalled worker never lost a lease.');

    let interrupted = 0;
    for (const id of RUNS) {
      const run = await openRun(id, { store });
      assert.deepEqual((await run.verify()).violations, []);
      const { status, decisions } = await run.result();
      assert.equal(status, 'consensus');
      const ofRun = log.filter((entry) => entry.run === id);
      const reported = ofRun.flatMap(({ outcome }) => outcome ?? []);
      assert.ok(reported.length >= 2, `Both survivors report on ${id}.`);
      for (const outcome of reported) assert.deepEqual(outcome, { status, decisions });

      // Each turn is accepted once, and nobody is called for it after the call that was accepted.
      const calls = ofRun.filter(({ called }) => called);
      const lastCalls = new Map(calls.map(({ called, mark }) => [called, mark]));
      const accepted = (await store.open(id).journal.read())
        .filter(({ type }) => type === 'turn.accepted')
        .map(({ task, usage }) => [task, usage.outputTokens]);
      assert.deepEqual(accepted.sort(), [...lastCalls].sort());
      interrupted += calls.length - accepted.length;
    }
    t.diagnostic(`${lost.length} leases lost; ${interrupted} calls in flight were made again.`);
  },
);
