// Starts a council on the workers, and waits for its minutes.
import { Client, Connection } from '@temporalio/client';
import { openRun } from 'plenum';
import { deliberate, stateQuery } from 'plenum/temporal/workflow';

const connection = await Connection.connect({
  address: process.env.TEMPORAL_ADDRESS ?? '127.0.0.1:7233',
});
const handle = await new Client({ connection }).workflow.start(deliberate, {
  taskQueue: 'plenum',
  workflowId: `council-${Date.now()}`,
  args: [{ recipe: 'council', input: { topic: 'How should the client retry?' } }],
});

const { status, runId, usage } = await handle.result();
const { round } = await handle.query(stateQuery);
console.log(`The scripted council: ${status} in round ${round}, after ${usage.calls} calls.`);

// Texts stay out of Temporal's history. Pass the workers' `store` here, if they have one.
const run = await openRun(runId);
console.log((await run.result()).minutes);
await connection.close();
