// Runs the released workflow with scripted agents, and keeps its histories, an event to a line.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { NativeConnection, Worker } from '@temporalio/worker';
import { RELEASED } from '../../released/support/release.js';
import { startCluster, until } from './cluster.js';

const SUITE = path.join(import.meta.dirname, '..');
const NAME = 'plenum-released';
for (const part of ['package.json', 'dist/lib']) {
  const copy = path.join(SUITE, 'node_modules', NAME, part);
  fs.cpSync(path.join(RELEASED, part), copy, { recursive: true });
}
const { council, decide, parley } = await import(NAME);
const { createActivities, recipe } = await import(`${NAME}/temporal`);
const { scriptedParticipant, scriptedPeer, scriptedSeat } = await import(`${NAME}/testing`);
const { historyToJSON } = await import('@temporalio/common/lib/proto-utils');

const cluster = await startCluster();
const { client, env, project } = cluster;
let isLoggedIn = false;
let isStalled = false;

function needsLogin() {
  if (isLoggedIn) return;
  throw Object.assign(new Error('not logged in'), { code: 'PROVIDER_AUTH_REQUIRED' });
}
function stall({ signal }) {
  isStalled = true;
  return new Promise((resolve) => signal.addEventListener('abort', () => resolve()));
}

const seats = (script) => ({
  env,
  topic: 'How should the client retry?',
  agents: [scriptedSeat('ann'), scriptedSeat('bo', script)],
});
const recipes = {
  council: recipe(council, () => seats()),
  stalling: recipe(council, () => seats(stall)),
  decide: recipe(decide, () => ({
    env,
    options: '# Retries\n\n## Option A\n\nThree times.\n\n## Option B\n\nNever.\n',
    peers: [scriptedPeer('ann'), scriptedPeer('bo', needsLogin)],
  })),
  parley: recipe(parley, () => ({
    env,
    task: 'Retry failed requests.',
    checks: 'test -f scripted-change.txt',
    participants: [scriptedParticipant('ann'), scriptedParticipant('bo')],
  })),
};

const start = (workflowId, deliberation) =>
  client.workflow.start('deliberate', { taskQueue: 'plenum', workflowId, args: [deliberation] });
const stateWhere = (handle, holds) =>
  until('a state', async () => holds(await handle.query('state')));
const paused = (handle, reason) => stateWhere(handle, ({ pause }) => pause?.reason === reason);

/** Leaves out what tells of the machine. */
function anonymous(key, value) {
  if (['identity', 'workerVersion', 'binaryChecksum', 'stackTrace'].includes(key)) return undefined;
  if (key === 'taskQueue') return { name: 'plenum' };
  if (key !== 'data') return value;
  const text = Buffer.from(value, 'base64').toString().replaceAll(project, '/srv/project');
  return Buffer.from(text).toString('base64');
}

async function keep(name, handle) {
  const { events } = JSON.parse(historyToJSON(await handle.fetchHistory()));
  const lines = events.map((event) => `${JSON.stringify(event, anonymous)}\n`);
  fs.mkdirSync(path.join(SUITE, 'fixtures'), { recursive: true });
  fs.writeFileSync(path.join(SUITE, 'fixtures', `${name}.jsonl`), lines.join(''));
}

async function record() {
  const plain = await start('council', { recipe: 'council' });
  await plain.result();
  await keep('council', plain);

  const long = await start('continued', { recipe: 'council', maxHistoryEvents: 25 });
  await long.result();
  await keep('continued-first', client.workflow.getHandle('continued', long.firstExecutionRunId));
  await keep('continued-last', long);

  const held = await start('held', { recipe: 'decide', budget: { maxCalls: 2 } });
  await paused(held, 'failed');
  isLoggedIn = true;
  await held.signal('resume');
  await paused(held, 'budget');
  await held.signal('resume', { budget: { maxCalls: 50 } });
  await held.result();
  await keep('held', held);

  const cancelled = await start('cancelled', { recipe: 'stalling' });
  await until('the stalled call', () => isStalled);
  await cancelled.cancel();
  await cancelled.result().catch(() => undefined);
  await keep('cancelled', cancelled);

  // This one is still running, as a workflow is when its workers are upgraded.
  const idea = await start('idea', { recipe: 'parley' });
  await paused(idea, 'gate');
  await idea.signal('answer', { choice: 'perhaps' });
  await stateWhere(idea, ({ refusal, pause }) => refusal && pause);
  await idea.signal('approve');
  await stateWhere(idea, ({ owed }) => owed.length > 0);
  await keep('idea', idea);
}

const connection = await NativeConnection.connect({ address: env.TEMPORAL_ADDRESS });
const worker = await Worker.create({
  connection,
  taskQueue: 'plenum',
  maxHeartbeatThrottleInterval: '1s',
  workflowsPath: fileURLToPath(import.meta.resolve(`${NAME}/temporal/workflow`)),
  activities: createActivities({ cwd: project, recipes }),
});
await worker.runUntil(record);
await connection.close();
await cluster.stop();
