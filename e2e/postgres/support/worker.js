// Takes every run of the crowd to its end, with scripted agents, and logs what it calls and reports.
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { council } from 'plenum';
import { postgresStore } from 'plenum/postgres';
import { scriptedSeat } from 'plenum/testing';

const AT_ONCE = 8;
const LEASE_MS = 3000;
const TRY_LATER = ['RUN_LOCKED', 'LEASE_LOST', 'STORE_UNAVAILABLE'];

const { NAME: worker, LOG, RUNS, PLENUM_STORE } = process.env;
const store = postgresStore(PLENUM_STORE, { leaseMs: LEASE_MS });
const waiting = RUNS.split(',');
const log = (entry) => fs.appendFileSync(LOG, `${JSON.stringify({ worker, ...entry })}\n`);
let calls = 0;

/** No two calls say the same, so two runners of one run would come to two outcomes. */
function agentFor(run) {
  const { id, launcher } = scriptedSeat('a', () => ({ says: `Said by ${worker}, ${++calls}.` }));
  async function launch(request) {
    // The journal keeps a turn's usage, which so tells the test whose reply was accepted.
    const mark = process.pid * 1e6 + ++calls;
    log({ run, called: request.turn.id, mark });
    await sleep(30);
    return { ...(await launcher.launch(request)), usage: { outputTokens: mark } };
  }
  return { id, launcher: { ...launcher, launch } };
}

async function work() {
  for (let run; (run = waiting.shift());) {
    try {
      const options = { topic: `Is ${run} sound?`, agents: [agentFor(run)], store, runId: run };
      const { status, decisions } = await council(options);
      log({ run, outcome: { status, decisions } });
    } catch (error) {
      if (!TRY_LATER.includes(error.code)) throw error;
      log({ run, code: error.code });
      waiting.push(run);
      await sleep(100);
    }
  }
}

// No lease can help a process that stops in the instant between its check and its call.
process.on('SIGUSR2', () => process.kill(process.pid, 'SIGSTOP'));
await Promise.all(Array.from({ length: AT_ONCE }, work));
await store.close();
