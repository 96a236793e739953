// A worker for Plenum's workflow. Start as many as you like, each in the same project folder.
// With a `store` for `createActivities`, they may be on different machines.
import { fileURLToPath } from 'node:url';
import { NativeConnection, Worker } from '@temporalio/worker';
import { council } from 'plenum';
import { createActivities, recipe } from 'plenum/temporal';
import { scriptedSeat } from 'plenum/testing';

// Scripted, so that the example needs no account. Use claude() and codex() from 'plenum/adapters'.
const agents = [
  scriptedSeat('first', () => ({ says: 'Retry three times, with backoff.' })),
  scriptedSeat('second'),
];

const connection = await NativeConnection.connect({
  address: process.env.TEMPORAL_ADDRESS ?? '127.0.0.1:7233',
});
const worker = await Worker.create({
  connection,
  taskQueue: 'plenum',
  // Turns in flight are paid for. By default, a shutdown would stop them at once.
  shutdownGraceTime: '15 minutes',
  // Cancelling or terminating a workflow reaches its agents with the next heartbeat.
  maxHeartbeatThrottleInterval: '5s',
  workflowsPath: fileURLToPath(import.meta.resolve('plenum/temporal/workflow')),
  activities: createActivities({
    cwd: process.cwd(),
    recipes: { council: recipe(council, ({ topic }) => ({ topic, agents })) },
  }),
});
await worker.run();
await connection.close();
