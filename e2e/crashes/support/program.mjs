// Resumes a run of the built library with scripted agents, or starts it if nothing of it is stored.
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { council, decide, openRun, panel, parley, review } from '../../../dist/lib/plenum.js';
import { scriptedParticipant, scriptedPeer } from '../../../dist/lib/testing.js';
import { scriptedPanelist, scriptedReviewer, scriptedSeat } from '../../../dist/lib/testing.js';

const points = process.env.CRASH_PLAN ? require('./points.cjs') : undefined;
const calls = fs.openSync(process.env.CRASH_CALLS, 'a');
const journals = ['runs', 'ideas'].map((kind) => `.plenum/${kind}/retry/journal.jsonl`);
const hasAnswered = (agent, { kind, round }) =>
  journals.some(
    (file) =>
      fs.existsSync(file) &&
      fs
        .readFileSync(file, 'utf8')
        .split('\n')
        .slice(0, -1)
        .some((line) => line.includes(`"agent":"${agent}","kind":"${kind}","round":${round},`)),
  );

/** Where both have a turn, `b` waits for `a`, so that every run takes its steps in one order. */
const counted = (script) => async (request) => {
  const turn = request.turn ?? request;
  const follows =
    turn.agent === 'b' && !turn.kind.startsWith('review') && process.argv[2] !== 'decide';
  const mayGo = () => hasAnswered('a', turn) && !points?.isAppending();
  while (follows && !mayGo() && !points?.isDiskFull()) await sleep(2);
  fs.writeSync(calls, `${turn.id}\n`);
  points?.somethingElseHappened();
  return script(turn);
};

const seat = counted(({ kind, agent, round }) =>
  kind === 'vote' && agent === 'b' && round === 2 ? { objection: 'It loses jobs.' } : undefined,
);
const peer = counted(({ kind, agent, round }) =>
  kind !== 'synthesis' && round === 1 ? { recommends: `What ${agent} says.` } : undefined,
);
const participant = counted(({ kind, agent, round }) => {
  if (kind === 'signoff' && agent === 'b' && round === 2) return { verdict: 'block' };
  if (kind === 'implement') return { files: { 'retry.js': 'let tries = 0;\n' } };
  if (kind === 'fix-up') return { files: { 'retry.js': 'let tries = 1;\n' } };
  const findsBug = kind === 'review' && round === 1;
  return findsBug ? { findings: ['[MAJOR] Off by one in `retry.js:1`'] } : undefined;
});

const reproduction = {
  files: [{ path: 'shows.sh', content: 'test ! -e retry.js\n' }],
  command: 'sh shows.sh',
};
const reviewer = counted(({ agent }) => ({
  findings: [agent === 'a' ? { title: 'Never stops', reproduction } : { title: 'Too slow' }],
  verdicts: { 'Too slow': 'refute' },
}));

const panelist = counted(({ agent }) => ({ claims: ['Retry.', `What ${agent} adds.`] }));

const cast = (make, script, ...more) => ['a', 'b', ...more].map((id) => make(id, script));
const choice = { options: 'A or B?', output: 'decision.md' };
const idea = (more) => ({
  agents: cast(scriptedParticipant, participant),
  changes: more,
  start: (participants, options) =>
    parley({
      ...options,
      ...more,
      participants,
      task: 'Add retries.',
      drafter: 'a',
      checks: [{ name: 'test', command: 'test -f retry.js && echo built > built.txt' }],
    }),
});
const SCENARIOS = {
  council: {
    agents: cast(scriptedSeat, seat),
    start: (agents, options) =>
      council({
        ...options,
        agents,
        topic: 'Queue the jobs?',
        seats: ['Operator', 'Owner'].map((title) => ({ title, lens: 'The jobs.' })),
        output: 'minutes.md',
      }),
  },
  decide: {
    agents: cast(scriptedPeer, peer),
    start: (peers, options) => decide({ ...options, ...choice, peers, iteration: 'alternating' }),
  },
  synthesis: {
    agents: cast(scriptedPeer, peer, 'c'),
    start: ([a, b, synthesizer], options) =>
      decide({ ...options, ...choice, peers: [a, b], synthesizer }),
  },
  panel: {
    agents: cast(scriptedPanelist, panelist),
    start: (agents, options) =>
      panel({ ...options, agents, question: 'Retry?', output: 'panel.md' }),
  },
  review: {
    agents: cast(scriptedReviewer, reviewer),
    start: (agents, options) =>
      review({
        ...{ ...options, agents, reproduce: 'unsandboxed' },
        ...{ output: 'review.md', sarif: 'review.sarif' },
      }),
  },
  parley: idea({}),
  forge: idea({ merge: true }),
};

const { agents, start, changes } = SCENARIOS[process.argv[2]];
const cwd = process.cwd();
const controls = {
  onQuestion: ({ kind }) => (kind === 'gate' ? { choice: 'approve' } : undefined),
};

async function sit() {
  const stored = await openRun('retry', { cwd }).catch((error) => {
    if (error.code !== 'RUN_NOT_FOUND') throw error;
  });
  const { pause } = await (stored
    ? stored.resume({ ...controls, ...changes, agents })
    : start(agents, { ...controls, cwd, runId: 'retry' }));
  if (pause) console.error(pause.message);
  process.exitCode = pause ? 3 : 0;
}

sit().catch((error) => {
  console.error(`${error.code}: ${error.message}`);
  process.exitCode = 1;
});
