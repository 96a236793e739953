// A worker whose scripted agents note every call, and stall or fail where the input says so.
import fs from 'node:fs';
import path from 'node:path';
import { Context } from '@temporalio/activity';
import { DefaultLogger, makeTelemetryFilterString } from '@temporalio/worker';
import { NativeConnection, Runtime, Worker } from '@temporalio/worker';
import { council, decide, panel, parley, review } from 'plenum';
import { functionAgent, manualAgent } from 'plenum/adapters';
import { postgresStore } from 'plenum/postgres';
import { createActivities, recipe } from 'plenum/temporal';
import { scriptedPanelist, scriptedParticipant, scriptedPeer } from 'plenum/testing';
import { scriptedReviewer, scriptedSeat } from 'plenum/testing';
import { rollCall } from './roll-call.js';
import { stageAt } from './stage.js';

const { dir, taskQueue, graceMs, storeUrl } = JSON.parse(process.argv[2]);
const store = storeUrl && postgresStore(storeUrl, { leaseMs: 4000 });

function script({ run, stalls, loggedOut, babbles, says, decides }) {
  const stage = stageAt(dir, run);
  return async ({ id, agent, kind }, { prompt, signal }) => {
    stage.note({
      id,
      agent,
      kind,
      cwd: process.cwd(),
      isNoted: prompt.includes('Log each retry'),
      isDirected: prompt.includes('Mind the proxy'),
    });
    if (agent === loggedOut && !stage.isCued('login')) {
      throw Object.assign(new Error('not logged in'), { code: 'PROVIDER_AUTH_REQUIRED' });
    }
    if (agent === stalls) {
      signal.addEventListener('abort', () => stage.cue('aborted'));
      Context.current().cancellationSignal.addEventListener('abort', () => stage.cue('void'));
      await stage.waitFor('go', signal);
    }
    if (babbles && !stage.isCued('sober')) return { reply: 'Sure! Let me think about that.' };
    if (kind === 'find') return { findings: [{ title: `What ${agent} found` }] };
    return { says: kind === 'position' ? says : decides };
  };
}

const cast = (make, ids, input) =>
  ids.map((id) => make(id, (given) => script(input)(given.turn ?? given, given)));

const speaker = (id, play) => functionAgent(id, (turn) => play(turn).then(() => 'Here.'));

const recipes = {
  council: recipe(council, (input) => ({
    topic: input.topic,
    agents: cast(scriptedSeat, ['ann', 'bo', 'cy', 'di', 'ed'], input),
  })),
  parley: recipe(parley, (input) => ({
    task: 'Retry failed requests.',
    checks: 'test -f scripted-change.txt',
    participants: cast(scriptedParticipant, ['ann', 'bo', 'cy'], input),
  })),
  decide: recipe(decide, (input) => ({
    options: '# Retries\n\n## Option A\n\nThree times.\n\n## Option B\n\nNever.\n',
    peers: cast(scriptedPeer, ['ann', 'bo'], input),
  })),
  panel: recipe(panel, (input) => ({
    question: input.topic,
    minAnswers: input.minAnswers,
    agents: cast(scriptedPanelist, ['ann', 'bo', 'cy'], input),
  })),
  review: recipe(review, (input) => ({
    diff: input.diff,
    agents: cast(scriptedReviewer, ['ann', 'bo'], input),
  })),
  'roll-call': recipe(rollCall, (input) => ({
    input: { rounds: input.rounds },
    agents: input.isManual ? [manualAgent('ann')] : cast(speaker, ['ann'], input),
  })),
};

const filter = makeTelemetryFilterString({ core: 'ERROR' });
Runtime.install({ logger: new DefaultLogger('ERROR'), telemetryOptions: { logging: { filter } } });
const worker = await Worker.create({
  connection: await NativeConnection.connect({ address: process.env.TEMPORAL_ADDRESS }),
  taskQueue,
  shutdownGraceTime: graceMs,
  maxHeartbeatThrottleInterval: '1s',
  workflowBundle: { code: fs.readFileSync(path.join(dir, 'bundle.js'), 'utf8') },
  activities: createActivities({ cwd: process.cwd(), store, recipes }),
});
process.once('disconnect', () => process.exit(1));
process.send('ready');
await worker.run();
process.exit(0);
