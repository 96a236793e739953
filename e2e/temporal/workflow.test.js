import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { after, before, beforeEach, test } from 'node:test';
import { Worker } from '@temporalio/worker';
import { openRun } from 'plenum';
import { fileJournal } from 'plenum/adapters';
import { answerSignal, approveSignal, deliberate } from 'plenum/temporal/workflow';
import { resumeSignal, stateQuery } from 'plenum/temporal/workflow';
import { startCluster, until } from './support/cluster.js';
import { rollCall } from './support/roll-call.js';
import { stageAt } from './support/stage.js';

const patient = { timeout: 600_000 };
/** For runs that lose a worker. The others keep the default, which no load can trip. */
const heartbeatTimeoutMs = 8000;
const topic = 'How should the client retry?';

let cluster;
before(async () => (cluster = await startCluster()));
after(() => cluster?.stop());
beforeEach(() =>
  Promise.all(Array.from({ length: 2 - cluster.workers.size }, () => cluster.addWorker())),
);

async function begin(run, recipe, input = {}, settings = {}) {
  const handle = await cluster.client.workflow.start(deliberate, {
    taskQueue: 'tests',
    workflowId: run,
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
async function midRound(run, agent) {
  await run.stateWhere('the other turns', ({ owed }) => owed.length === 1);
  return until('the stalled call', () => run.calls().find((call) => call.agent === agent));
}

async function killMidRound(run, agent) {
  const stalled = await midRound(run, agent);
  const worker = cluster.workers.get(stalled.pid);
  worker.kill('SIGKILL');
  await once(worker, 'exit');
  run.cue('go');
  return stalled;
}

/** Every call was for a turn of its own, except these, and the journal accepts each turn once. */
async function assertRepeats(run, { runDir }, repeated) {
  const called = run.calls().map(({ id }) => id);
  const again = called.filter((id, index) => called.indexOf(id) !== index);
  assert.deepEqual(again, repeated);
  const facts = await fileJournal(runDir).read();
  const accepted = facts.filter(({ type }) => type === 'turn.accepted').map(({ task }) => task);
  assert.deepEqual(accepted.sort(), [...new Set(called)].sort());
}

async function assertVerifies(reference) {
  const stored = await openRun(reference, { cwd: cluster.project, env: cluster.env });
  assert.deepEqual((await stored.verify()).violations, []);
}

test('a council finishes although a worker is killed mid-round', patient, async () => {
  const input = { topic, stalls: 'cy' };
  const run = await begin('killed-council', 'council', input, { heartbeatTimeoutMs });
  const stalled = await killMidRound(run, 'cy');

  const result = await run.handle.result();
  assert.equal(result.status, 'consensus');
  await assertRepeats(run, result, [stalled.id]);
  assert.notEqual(run.calls().findLast(({ id }) => id === stalled.id).pid, stalled.pid);
  await assertVerifies('killed-council');
  assert.equal((await run.handle.query(stateQuery)).status, 'finished');
});

test('a panel outlives a worker, and goes on without an agent that failed', patient, async () => {
  const input = { topic, minAnswers: 2, loggedOut: 'ann', stalls: 'cy' };
  const run = await begin('killed-panel', 'panel', input, { heartbeatTimeoutMs });
  await run.stateWhere(
    'the other turns',
    ({ owed, held }) => owed.length + held.length === 3 && held.length === 1,
  );
  const { pid } = await until('the stalled call', () =>
    run.calls().find(({ agent }) => agent === 'cy'),
  );
  const worker = cluster.workers.get(pid);
  worker.kill('SIGKILL');
  await once(worker, 'exit');
  run.cue('go');

  const { status, outputPath } = await run.handle.result();
  assert.equal(status, 'answered');
  assert.deepEqual(
    run
      .calls()
      .map(({ agent, kind }) => `${agent}:${kind}`)
      .sort(),
    ['ann:answer', 'bo:answer', 'bo:compare', 'cy:answer', 'cy:answer'],
  );
  assert.match(fs.readFileSync(outputPath, 'utf8'), /Missing: ann[^]*Held by some/);
  await assertVerifies('killed-panel');
});

test(
  'a panel with too few answers waits, and asks only the failed agent again',
  patient,
  async () => {
    const run = await begin('short-panel', 'panel', { topic, loggedOut: 'bo' });
    await run.paused('failed');
    run.cue('login');
    await run.handle.signal(resumeSignal);
    const result = await run.handle.result();
    await assertRepeats(run, result, [run.calls().find(({ agent }) => agent === 'bo').id]);
    assert.match(fs.readFileSync(result.outputPath, 'utf8'), /Held by all/);
  },
);

test('a review outlives a worker, and takes a dismissal on its way', patient, async () => {
  const diff = '--- /dev/null\n+++ b/retry.js\n@@ -0,0 +1 @@\n+for (;;) retry();\n';
  const run = await begin(
    'killed-review',
    'review',
    { diff, stalls: 'bo' },
    { heartbeatTimeoutMs },
  );
  await midRound(run, 'bo');
  const stored = await openRun('killed-review', { cwd: cluster.project, env: cluster.env });
  const [{ id }] = (await fileJournal(stored.runDir).read()).concat(
    (await fileJournal(stored.runDir).offers()).map(({ fact }) => fact),
  )[0].value.findings;
  await run.handle.signal(answerSignal, { dismiss: id, text: 'It is meant.' });
  const stalled = await killMidRound(run, 'bo');

  const result = await run.handle.result();
  assert.equal(result.status, 'findings');
  assert.deepEqual(
    (await stored.result()).findings.map(({ title, status }) => `${title}: ${status}`),
    ['What bo found: confirmed', 'What ann found: dismissed'],
  );
  await assertRepeats(run, result, [stalled.id]);
  await assertVerifies('killed-review');
});

test('an idea finishes although a worker is killed, and waits at its gate', patient, async () => {
  const run = await begin('killed-idea', 'parley', { stalls: 'bo' }, { heartbeatTimeoutMs });
  await midRound(run, 'bo');
  await run.handle.signal(approveSignal);
  await run.handle.signal(answerSignal, 'Mind the proxy.');
  const stalled = await killMidRound(run, 'bo');

  const { questions } = await run.paused('gate');
  assert.ok(questions[0].choices.some(({ id }) => id === 'approve'));
  assert.ok(!run.calls().some(({ kind }) => kind === 'implement'), 'approved too early');
  assert.ok(run.calls().some(({ isDirected }) => isDirected));
  await run.handle.signal(answerSignal, { choice: 'perhaps' });
  await run.stateWhere('the refusal', ({ refusal }) => refusal?.code === 'INVALID_ANSWER');
  await run.handle.signal(approveSignal);

  const result = await run.handle.result();
  assert.equal(result.status, 'complete');
  await assertRepeats(run, result, [stalled.id]);
  assert.ok(run.calls().some(({ kind }) => kind === 'implement'));
  assert.match(cluster.git('ls-tree', 'feature/killed-idea'), /scripted-change\.txt/);
  await assertVerifies('killed-idea');
  await Worker.runReplayHistory(
    { workflowBundle: cluster.bundle },
    await run.handle.fetchHistory(),
  );
});

test('a worker that was only frozen keeps its turn, which nobody buys again', patient, async () => {
  const input = { topic, stalls: 'cy' };
  const run = await begin('frozen', 'council', input, { heartbeatTimeoutMs });
  const worker = cluster.workers.get((await midRound(run, 'cy')).pid);
  worker.kill('SIGSTOP');
  await until('a second try', async () => {
    const { pendingActivities } = (await run.handle.describe()).raw;
    return pendingActivities.some(({ attempt, lastStartedTime }) => attempt > 1 && lastStartedTime);
  }).finally(() => worker.kill('SIGCONT'));
  await until('word that the first try is void', () => run.isCued('void'));
  run.cue('go');

  await assertRepeats(run, await run.handle.result(), []);
});

test('a failed agent and a spent budget pause the run until it is resumed', patient, async () => {
  const run = await begin('held', 'decide', { loggedOut: 'bo' }, { budget: { maxCalls: 2 } });
  assert.match((await run.paused('failed')).pause.message, /bo .*PROVIDER_AUTH_REQUIRED/);
  const failed = run.calls().find(({ agent }) => agent === 'bo');
  run.cue('login');
  await run.handle.signal(resumeSignal);
  await run.paused('budget');
  assert.equal(run.calls().length, 2);
  await run.handle.signal(resumeSignal, { budget: { maxCalls: 50 } });

  const result = await run.handle.result();
  assert.equal(result.status, 'converged');
  await assertRepeats(run, result, [failed.id]);
  await assertVerifies('held');
});

test('cancelling stops the agents, and a new workflow carries the run on', patient, async () => {
  const input = { topic, stalls: 'cy' };
  const first = await begin('cancelled', 'council', input);
  const stalled = await midRound(first, 'cy');
  await first.handle.cancel();
  await assert.rejects(first.handle.result(), ({ cause }) => cause.name === 'CancelledFailure');
  assert.ok(first.isCued('aborted'));

  first.cue('go');
  const second = await begin('cancelled', 'council', input);
  await assertRepeats(second, await second.handle.result(), [stalled.id]);
});

test('long texts stay out of the history, but for the input at its start', patient, async () => {
  const [longTopic, says] = ['a long topic. ', 'a long position. '].map((it) => it.repeat(1000));
  const run = await begin('long-texts', 'council', { topic: longTopic, says });
  const { runDir } = await run.handle.result();

  const { events } = await run.handle.fetchHistory();
  const large = events.filter((event) => JSON.stringify(event).length > 5000);
  assert.equal(large.length, 2);
  assert.ok(large[0].workflowExecutionStartedEventAttributes);
  assert.equal(large[1].activityTaskScheduledEventAttributes.activityType.name, 'plenumStoreInput');
  const journal = fileJournal(runDir);
  const { reply } = (await journal.read()).find(({ kind }) => kind === 'position');
  assert.ok((await journal.texts.get(reply)).includes(says));
});

test("a user's own protocol runs, and continues as new when it is long", patient, async () => {
  const run = await begin('own', 'roll-call', { rounds: 6 }, { maxHistoryEvents: 25 });
  const result = await run.handle.result();

  assert.equal(result.status, 'completed');
  assert.equal(run.calls().length, 6);
  await assertRepeats(run, result, []);
  const first = cluster.client.workflow.getHandle('own', run.handle.firstExecutionRunId);
  assert.equal((await first.describe()).status.name, 'CONTINUED_AS_NEW');
});

test('a turn that is handed in from outside counts after a resume', patient, async () => {
  const run = await begin('manual', 'roll-call', { rounds: 1, isManual: true });
  const { owed } = await run.paused('outside');
  assert.equal(owed[0].manual, true);
  const stored = await openRun('manual', { cwd: cluster.project, protocols: [rollCall] });
  await stored.submit('Here.');
  await run.handle.signal(resumeSignal);

  assert.equal((await run.handle.result()).status, 'completed');
});

test('bad input fails the workflow with its code, and calls nobody', patient, async () => {
  const cases = [
    ['UNKNOWN_RECIPE', 'constructor', {}],
    ['INPUT_EMPTY', 'council', { topic: '' }],
    ['INVALID_OPTION', 'council', { topic }, { heartbeatTimeoutMs: -1 }],
    ['INVALID_RUN_ID', 'council', { topic }, { runId: '../elsewhere' }],
  ];
  for (const [code, ...start] of cases) {
    const run = await begin(code, ...start);
    await assert.rejects(run.handle.result(), ({ cause }) => (cause.cause ?? cause).type === code);
    assert.deepEqual(run.calls(), []);
  }
});

test('the example holds its council', patient, async () => {
  const example = (name) => [path.join(import.meta.dirname, 'node_modules/plenum-example', name)];
  const worker = cluster.start(process.execPath, example('worker.js'), { stdio: 'pipe' });
  const log = Promise.all([text(worker.stdout), text(worker.stderr)]);
  const died = log.then((output) => assert.fail(`The worker ended.\n${output.join('')}`));
  const stdio = ['ignore', 'pipe', 'inherit'];
  const client = cluster.start(process.execPath, example('client.js'), { stdio });

  const [summary, minutes] = (await Promise.race([text(client.stdout), died])).split('\n');
  assert.match(summary, /^The scripted council: consensus in round \d/);
  assert.match(fs.readFileSync(minutes, 'utf8'), /Retry three times, with backoff/);
});
