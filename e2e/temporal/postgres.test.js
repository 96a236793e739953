// Workers that share a PostgreSQL server, and no working directory, home or temporary folder.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';
import { postgresStore } from 'plenum/postgres';
import { resumeSignal } from 'plenum/temporal/workflow';
import { startServer } from '../postgres/support/server.js';
import { until } from './support/cluster.js';
import { assertRepairsKeepToBudget, assertRepeats, assertVerifies } from './support/runs.js';
import { begin, cluster, killMidRound, open, useCluster } from './support/runs.js';
import { diff, heartbeatTimeoutMs, patient, topic } from './support/runs.js';

const { url } = startServer();
const store = postgresStore(url);
useCluster({ store, storeUrl: url });
after(() => store.close());

function assertNoFilesKept() {
  const folders = fs.readdirSync(cluster.dir).filter((name) => name.startsWith('own-cwd-'));
  assert.ok(folders.length >= 2);
  for (const name of folders) assert.deepEqual(fs.readdirSync(path.join(cluster.dir, name)), []);
}

test('two workers finish a council although one is killed', patient, async () => {
  const run = await begin('killed', 'council', { topic, stalls: 'cy' }, { heartbeatTimeoutMs });
  const stalled = await killMidRound(run, 'cy');

  const result = await run.handle.result();
  assert.deepEqual([result.status, result.runDir], ['consensus', null]);
  await assertRepeats(run, result, [stalled.id]);
  assert.notEqual(run.calls().findLast(({ id }) => id === stalled.id).cwd, stalled.cwd);
  await assertVerifies(result.runId);
  assert.deepEqual(
    (await store.list()).runs.map(({ reference }) => reference),
    ['killed'],
  );
  assertNoFilesKept();
});

test('every protocol that writes no code goes on with workers that are new', patient, async () => {
  const cases = [
    ['council', { topic, loggedOut: 'bo' }, 'consensus'],
    ['decide', { loggedOut: 'bo' }, 'converged'],
    ['panel', { topic, loggedOut: 'bo' }, 'answered'],
    ['review', { diff, loggedOut: 'bo' }, 'findings'],
    ['roll-call', { rounds: 2, loggedOut: 'ann' }, 'completed'],
  ];
  const runs = await Promise.all(
    cases.map(([name, input]) => begin(name, name, input, { workflowId: `moved:${name}` })),
  );
  await Promise.all(runs.map((run) => run.paused('failed')));
  const old = [...cluster.workers.values()];
  await Promise.all(old.map((worker) => worker.kill('SIGTERM') && once(worker, 'exit')));
  await Promise.all(old.map(() => cluster.addWorker({ storeUrl: url })));

  for (const [index, run] of runs.entries()) {
    const [, { loggedOut }, status] = cases[index];
    run.cue('login');
    await run.handle.signal(resumeSignal);
    const result = await run.handle.result();
    assert.equal(result.status, status);
    await assertRepeats(run, result, [run.calls().find(({ agent }) => agent === loggedOut).id]);
    await assertVerifies(result.runId);
  }
  assertNoFilesKept();
});

test('the reply of a worker that was frozen past its lease does not count', patient, async () => {
  const input = { rounds: 1, stalls: 'ann' };
  const run = await begin('frozen', 'roll-call', input, { heartbeatTimeoutMs });
  const stalled = await until('the call', () => run.calls()[0]);
  const worker = cluster.workers.get(stalled.pid);
  worker.kill('SIGSTOP');
  run.cue('go');
  const result = await run.handle.result().finally(() => worker.kill('SIGCONT'));
  // It exits once its activity has ended.
  worker.kill('SIGTERM');
  await once(worker, 'exit');

  await assertRepeats(run, result, [stalled.id]);
  assert.deepEqual(await store.open(result.runId).journal.offers(), []);
});

test('repairs side by side keep to maxCalls', patient, assertRepairsKeepToBudget);

test('the client reads the whole result, of which the history has no text', patient, async () => {
  const decides = 'a long decision. '.repeat(50).trim();
  const run = await begin('result', 'council', { topic, decides });
  const { runId, usage } = await run.handle.result();

  const result = await (await open(runId)).result();
  assert.ok(result.minutes.includes(decides));
  assert.deepEqual(result.usage, usage);
  const { events } = await run.handle.fetchHistory();
  const payloads = events.flatMap(
    (event) =>
      (
        event.activityTaskCompletedEventAttributes ??
        event.workflowExecutionCompletedEventAttributes
      )?.result?.payloads ?? [],
  );
  assert.ok(payloads.length > usage.calls);
  assert.ok(!payloads.some(({ data }) => Buffer.from(data ?? '').includes('a long decision')));
});
