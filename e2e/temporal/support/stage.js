// How the tests direct and watch the scripted agents, whichever worker they run in.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export function stageAt(dir, run) {
  const log = path.join(dir, `${run}.calls`);
  const cue = (name) => path.join(dir, `${run}.${name}`);
  const isCued = (name) => fs.existsSync(cue(name));
  return {
    isCued,
    cue: (name) => fs.writeFileSync(cue(name), ''),
    async waitFor(name, signal) {
      while (!isCued(name) && !signal?.aborted) await sleep(50);
    },
    note: (call) => fs.appendFileSync(log, `${JSON.stringify({ ...call, pid: process.pid })}\n`),
    calls: () =>
      (fs.existsSync(log) ? fs.readFileSync(log, 'utf8') : '')
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line)),
  };
}
