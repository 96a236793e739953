import assert from 'node:assert/strict';
import path from 'node:path';
import { prose } from '../support/prose.js';
import { median } from '../support/sampling.js';
import { BENCH, BIN, eventsIn, withStage } from '../support/stage.js';

const TURN_MS = 2000;
const FILES = 5000;
const RUNS = 3;

export async function measure() {
  const runs = [];
  while (runs.length < RUNS) runs.push(await withStage(runIdea));
  const elapsed = median(runs.map((run) => run.elapsed));
  const [{ steps, turns }] = runs;
  return [
    {
      what: 'Parley, phases 0–8, 5,000 files, against the critical path',
      most: 1.15,
      value: elapsed / (steps * TURN_MS),
      detail: `${(elapsed / 1000).toFixed(1)} s against ${steps} steps of 2 s; ${turns} turns`,
    },
  ];
}

function runIdea(stage) {
  for (let file = 0; file < FILES; file++) {
    stage.write(`src/part-${file % 20}/unit-${file % 250}/file-${file}.txt`, prose(2000, file));
  }
  stage.commit();
  const participant = path.join(BENCH, 'agents/participant.js');
  stage.hire(['a', 'b', 'c'], process.execPath, participant, String(TURN_MS));

  const flags = ['--participants', 'a,b,c', '--checks', 'test -f change.txt', '--no-ping'];
  const { elapsed, stdout } = stage.node(BIN, 'run', 'Add a change', ...flags, '--yes', '--json');
  const events = eventsIn(stdout);
  const turns = events.filter(({ event }) => event === 'turn_started');
  assert.equal(events.at(-1).status, 'complete');
  assert.ok(turns.some(({ kind }) => kind === 'fix-up'));
  // The protocol lets the turns of one kind in one round run at once, and no others.
  const steps = new Set(turns.map(({ kind, round }) => `${kind} ${round}`)).size;
  return { elapsed, steps, turns: turns.length };
}
