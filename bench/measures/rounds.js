import assert from 'node:assert/strict';
import { council, decide } from '../../dist/lib/plenum.js';
import { scriptedPeer, scriptedSeat } from '../../dist/lib/testing.js';
import { prose } from '../support/prose.js';
import { median, ms } from '../support/sampling.js';

const [EARLY, LATE, LAST] = [3, 30, 32];
const RUNS = 25;
const WARM_UP = 5;

/** Each runs a deliberation that disagrees anew in every round until the last. */
const PROTOCOLS = {
  async council(watch) {
    const script = (turn) => {
      watch(turn);
      const says = prose(1000, turn.round);
      return { says, objection: turn.round < LAST ? prose(300, turn.round) : undefined };
    };
    const agents = ['a', 'b', 'c'].map((id) => scriptedSeat(`scripted-${id}`, script));
    const { status } = await council({ topic: prose(500), agents, stallRounds: 0 });
    assert.equal(status, 'consensus');
  },

  async decide(watch) {
    const script = (turn) => {
      watch(turn);
      const mark = `${turn.agent} ${turn.round}`;
      const concerns = [prose(300, mark)];
      return turn.round < LAST ? { recommends: prose(1000, mark), concerns } : undefined;
    };
    const peers = ['a', 'b', 'c'].map((id) => scriptedPeer(`scripted-${id}`, script));
    const { status } = await decide({ options: prose(1000), peers, maxRounds: 2 * LAST });
    assert.equal(status, 'converged');
  },
};

export async function measure() {
  const rows = [];
  for (const [name, run] of Object.entries(PROTOCOLS)) {
    const runs = [];
    while (runs.length < WARM_UP + RUNS) runs.push(await roundsOf(run));
    const row = (quantity, field, format) => {
      const [early, late] = [EARLY, LATE].map((round) =>
        median(runs.slice(WARM_UP).map((rounds) => rounds[round][field])),
      );
      const what = `${quantity} in round ${LATE} against round ${EARLY}, \`${name}\``;
      const detail = `${format(late)} against ${format(early)}`;
      return { what, most: 1.2, value: late / early, detail };
    };
    rows.push(row('Prompt bytes', 'bytes', String), row('Step time', 'elapsed', ms));
  }
  return rows;
}

/** By round: the bytes of all its prompts, and the time from its first call to the next round's. */
async function roundsOf(run) {
  const rounds = [];
  await run(({ round, prompt }) => {
    rounds[round] ??= { start: performance.now(), bytes: 0 };
    rounds[round].bytes += Buffer.byteLength(prompt);
  });
  return rounds.map(({ start, bytes }, at) => ({ bytes, elapsed: rounds[at + 1]?.start - start }));
}
