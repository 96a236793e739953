import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from '@temporalio/worker';
import { fileJournal } from 'plenum/adapters';
import { answerSignal, approveSignal, deliberate } from 'plenum/temporal/workflow';
import { resumeSignal, stateQuery } from 'plenum/temporal/workflow';
import { until } from './support/cluster.js';
import { assertRepairsKeepToBudget, assertRepeats, assertVerifies } from './support/runs.js';
import { begin, cluster, killMidRound, midRound, open, useCluster } from './support/runs.js';
import { diff, heartbeatTimeoutMs, patient, topic } from './support/runs.js';
import { stageAt } from './support/stage.js';

useCluster();

/** Stops a call's worker until the server has given up on that try. */
async function freezeUntilVoid(run, { pid }) {
  const worker = cluster.workers.get(pid);
  worker.kill('SIGSTOP');
  await until('a second try', async () => {
    const { pendingActivities } = (await run.handle.describe()).raw;
    return pendingActivities.some(({ attempt, lastStartedTime }) => attempt > 1 && lastStartedTime);
  }).finally(() => worker.kill('SIGCONT'));
  await until('word that the first try is void', () => run.isCued('void'));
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
  const run = await begin(
    'killed-review',
    'review',
    { diff, stalls: 'bo' },
    { heartbeatTimeoutMs },
  );
  await midRound(run, 'bo');
  const stored = await open('killed-review');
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
  await run.handle.signal(answerSignal, { choice: 'approve', text: 'Log each retry.' });

  const result = await run.handle.result();
  assert.equal(result.status, 'complete');
  await assertRepeats(run, result, [stalled.id]);
  assert.ok(run.calls().some(({ kind, isNoted }) => kind === 'implement' && isNoted));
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
  await freezeUntilVoid(run, await midRound(run, 'cy'));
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

test('terminating stops the agents, and a new workflow carries the run on', patient, async () => {
  const input = { topic, stalls: 'cy' };
  const first = await begin('terminated', 'council', input);
  const stalled = await midRound(first, 'cy');
  await first.handle.terminate();
  await until('the agent to stop', () => first.isCued('aborted'));

  first.cue('go');
  const second = await begin('terminated', 'council', input);
  await assertRepeats(second, await second.handle.result(), [stalled.id]);
});

test('terminating also stops a try that the server had given up on', patient, async () => {
  const input = { rounds: 1, stalls: 'ann' };
  const run = await begin('void', 'roll-call', input, { heartbeatTimeoutMs });
  await freezeUntilVoid(run, await until('the call', () => run.calls()[0]));
  assert.ok(!run.isCued('aborted'));
  await run.handle.terminate();
  await until('the agent to stop', () => run.isCued('aborted'));
  assert.equal(run.calls().length, 1);
});

test('a worker that shuts down finishes its turn within the grace time', patient, async () => {
  const run = await begin('graceful', 'council', { topic, stalls: 'cy' });
  const worker = cluster.workers.get((await midRound(run, 'cy')).pid);
  const exited = once(worker, 'exit');
  worker.kill('SIGTERM');
  await sleep(2500);
  assert.equal(worker.exitCode, null);
  run.cue('go');

  assert.deepEqual(await exited, [0, null]);
  await assertRepeats(run, await run.handle.result(), []);
  assert.ok(!run.isCued('aborted'));
});

test('a turn that outlasts the grace time is stopped, and goes to another', patient, async () => {
  const taskQueue = 'hasty';
  const worker = await cluster.addWorker({ taskQueue, graceMs: 200 });
  const run = await begin('hasty', 'roll-call', { rounds: 1, stalls: 'ann' }, { taskQueue });
  const stalled = await until('the call', () => run.calls()[0]);
  worker.kill('SIGTERM');
  await once(worker, 'exit');
  assert.ok(run.isCued('aborted'));

  run.cue('go');
  await cluster.addWorker({ taskQueue });
  await assertRepeats(run, await run.handle.result(), [stalled.id]);
});

test('a schedule starts a run, although its id has colons', patient, async () => {
  const schedule = await cluster.client.schedule.create({
    scheduleId: 'nightly',
    spec: {},
    state: { triggerImmediately: true },
    action: {
      type: 'startWorkflow',
      workflowType: deliberate,
      taskQueue: 'tests',
      args: [{ recipe: 'council', input: { run: 'nightly', topic } }],
    },
  });
  const { action } = await until(
    'its start',
    async () => (await schedule.describe()).info.recentActions[0],
  );
  assert.match(action.workflow.workflowId, /:/);

  const result = await cluster.client.workflow.getHandle(action.workflow.workflowId).result();
  assert.equal(result.status, 'consensus');
  await assertRepeats(stageAt(cluster.dir, 'nightly'), result, []);
  await assertVerifies(result.runId);
});

test('ids that look alike have a run each, and a plain one is its name', patient, async () => {
  const long = 'x'.repeat(200);
  const ids = ['a-b', 'A_b.c', 'a:b', 'A:b', 'a/b', '../a/b', '::', `${long}1`, `${long}2`];
  const runIds = await Promise.all(
    ids.map(async (workflowId, index) => {
      const run = await begin(`alike-${index}`, 'roll-call', { rounds: 1 }, { workflowId });
      const { runId, runDir } = await run.handle.result();
      assert.equal(runDir, path.join(cluster.project, '.plenum/runs', runId));
      assert.equal(run.calls().length, 1);
      return runId;
    }),
  );
  assert.equal(new Set(runIds).size, ids.length);
  assert.deepEqual(runIds.slice(0, 2), ids.slice(0, 2));
  // A running workflow finds its run by this name after an upgrade too.
  assert.equal(runIds[2], 'a-b-6783a31eabf68ccc0660f935c0826282');
});

test("an idea takes its slug from an id like a schedule's", patient, async () => {
  const workflowId = 'Idea-2030-01-01T00:00:00Z';
  const run = await begin('scheduled-idea', 'parley', { stalls: 'bo' }, { workflowId });
  const { runId } = await run.stateWhere('its turns', ({ owed }) => owed.length > 0);
  await run.handle.cancel();
  await assert.rejects(run.handle.result());
  assert.equal((await open(runId)).protocol, 'parley');
});

test('repairs side by side keep to maxCalls', patient, assertRepairsKeepToBudget);

test('a review goes on without a reviewer that a resume excludes', patient, async () => {
  const run = await begin('excluded', 'review', { diff, loggedOut: 'bo' });
  await run.paused('failed');
  await run.handle.signal(answerSignal, { exclude: 'nobody' });
  await run.stateWhere('the refusal', ({ refusal }) => refusal?.code === 'UNKNOWN_AGENT');
  await run.paused('failed');
  await run.handle.signal(resumeSignal, { exclude: ['bo'] });

  const { runId } = await run.handle.result();
  const { findings } = await (await open(runId)).result();
  assert.deepEqual(
    findings.map(({ title }) => title),
    ['What ann found'],
  );
  assert.equal(run.calls().filter(({ agent }) => agent === 'bo').length, 1);
  await assertVerifies(runId);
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
  const stored = await open('manual');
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

  const output = await Promise.race([text(client.stdout), died]);
  assert.match(output, /^The scripted council: consensus in round \d/);
  assert.match(output, /Retry three times, with backoff/);
});
