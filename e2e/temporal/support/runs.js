// Starts workflows on a cluster, and checks what became of their runs.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { after, before, beforeEach } from 'node:test';
import { openRun } from 'plenum';
import { fileJournal } from 'plenum/adapters';
import { deliberate, resumeSignal, stateQuery } from 'plenum/temporal/workflow';
import { startCluster, until } from './cluster.js';
import { rollCall } from './roll-call.js';
import { stageAt } from './stage.js';

export const patient = { timeout: 600_000 };
/** For runs that lose a worker. The others keep the default, which no load can trip. */
export const heartbeatTimeoutMs = 8000;
export const diff = '--- /dev/null\n+++ b/retry.js\n@@ -0,0 +1 @@\n+for (;;) retry();\n';
export const topic = 'How should the client retry?';

export let cluster;
let store;

/** Gives a file's tests a server, and two workers each. They may share a store in place of a project. */
export function useCluster({ store: shared, storeUrl } = {}) {
  store = shared;
  before(async () => (cluster = await startCluster()));
  after(() => cluster?.stop());
  beforeEach(() =>
    Promise.all(
      Array.from({ length: 2 - cluster.workers.size }, () => cluster.addWorker({ storeUrl })),
    ),
  );
}

export async function begin(
  run,
  recipe,
  input = {},
  { taskQueue = 'tests', workflowId = run, ...settings } = {},
) {
  const handle = await cluster.client.workflow.start(deliberate, {
    taskQueue,
    workflowId,
    args: [{ recipe, input: { run, ...input }, ...settings }],
  });
  const stateWhere = (what, holds) =>
    until(what, async () => {
      const { status } = await handle.describe();
      if (status.name === 'FAILED') await handle.result();
      // A query that went to a killed worker is lost.
      const state = await handle.query(stateQuery).catch(() => undefined);
      return state && holds(state) && state;
    });
  const paused = (reason) => stateWhere(reason, ({ pause }) => pause?.reason === reason);
  return { handle, stateWhere, paused, ...stageAt(cluster.dir, run) };
}

/** Resolves to the stalled call, once every other turn of its round is accepted. */
export async function midRound(run, agent) {
  await run.stateWhere('the other turns', ({ owed }) => owed.length === 1);
  return until('the stalled call', () => run.calls().find((call) => call.agent === agent));
}

export async function killMidRound(run, agent) {
  const stalled = await midRound(run, agent);
  const worker = cluster.workers.get(stalled.pid);
  worker.kill('SIGKILL');
  await once(worker, 'exit');
  run.cue('go');
  return stalled;
}

/** Every call was for a turn of its own, except these, and the journal accepts each turn once. */
export async function assertRepeats(run, { runId, runDir }, repeated) {
  const called = run.calls().map(({ id }) => id);
  const again = called.filter((id, index) => called.indexOf(id) !== index);
  assert.deepEqual(again, repeated);
  const facts = await (store?.open(runId).journal ?? fileJournal(runDir)).read();
  const accepted = facts.filter(({ type }) => type === 'turn.accepted').map(({ task }) => task);
  assert.deepEqual(accepted.sort(), [...new Set(called)].sort());
}

export async function assertVerifies(reference) {
  const stored = await open(reference);
  assert.deepEqual((await stored.verify()).violations, []);
}

/** The run as a client has it: from the store alone, if there is one. */
export function open(reference) {
  const where = store ? { store } : { cwd: cluster.project };
  return openRun(reference, { ...where, env: cluster.env, protocols: [rollCall] });
}

/** Five seats write nonsense side by side, and would each be sent back twice. */
export async function assertRepairsKeepToBudget() {
  const run = await begin(
    'repairs',
    'council',
    { topic, babbles: true },
    { budget: { maxCalls: 7 } },
  );
  await run.stateWhere('a pause', ({ status }) => status === 'paused');
  assert.equal(run.calls().length, 7);

  run.cue('sober');
  await run.handle.signal(resumeSignal, { budget: { maxCalls: 50 } });
  const { status, usage } = await run.handle.result();
  assert.equal(status, 'consensus');
  assert.equal(usage.calls, run.calls().length);
  await assertVerifies('repairs');
}
