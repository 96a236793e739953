// What the released build is made to store. A story is one run's options and script, and a case
// says where that run stops. The agents are `a`, `b` and `c`, and are scripted.

const CHECKS = 'test -s README.md';

function idea(track, agents, more) {
  const text = 'Add a greeting';
  return {
    protocol: 'parley',
    ending: 'complete',
    text,
    agents,
    runDir: '.plenum/ideas/stored',
    options: { runId: 'stored', track, drafter: 'a', checks: CHECKS },
    args: [
      ...['run', text, '--slug=stored', `--participants=${agents}`],
      ...[`--track=${track}`, '--drafter=a', `--checks=${CHECKS}`],
    ],
    ...more,
  };
}

function meeting(options = {}, flags = []) {
  const text = 'Add a greeting?';
  return {
    protocol: 'council',
    ending: 'consensus',
    text,
    agents: ['a', 'b'],
    runDir: '.plenum/runs/stored',
    options: { runId: 'stored', output: 'minutes.md', ...options },
    args: [
      ...['council', text, '--agents=a,b', '--no-research'],
      ...['--run-dir=.plenum/runs/stored', ...flags],
    ],
  };
}

/** In a directory of its own, where the other protocols have a `runId`. */
function decision(iteration) {
  const runDir = '.plenum/elsewhere';
  return {
    protocol: 'decide',
    ending: 'converged',
    text: 'Hello or hi?\n',
    agents: ['a', 'b'],
    runDir,
    reference: runDir,
    options: { runDir, iteration, output: 'decision.md' },
    args: [
      ...['decide', '--options=options.md', '--peers=a,b', '--output=decision.md'],
      ...[`--iteration=${iteration}`, `--run-dir=${runDir}`],
    ],
  };
}

const standard = idea('standard', ['a', 'b', 'c'], { blocks: true, finds: true });
const fast = idea('fast', ['a', 'b'], { finds: true });
const calm = idea('standard', ['a', 'b', 'c']);
const council = meeting();
const jury = {
  protocol: 'jury',
  ending: 'completed',
  text: 'The flaky test is a race.',
  agents: ['a', 'b'],
  runDir: '.plenum/runs/stored',
  options: { runId: 'stored' },
};

// `stored` is how the released build must leave the run. A kill with a `round` waits for a peer.
const finished = { name: 'finished' };
const gate = { name: 'at a gate', stored: 'gate', stop: { gate: true } };
const manual = { name: 'waiting for a manual agent', stored: 'outside', manual: 'b' };
const asking = (stored) => ({ name: 'at a question', stored, stop: { asks: true, answer: true } });
const spent = (maxCalls) => ({ name: 'out of budget', stored: 'budget', stop: { maxCalls } });
const failed = (kind, round, agent = 'b') => ({
  name: `with a failed ${kind}`,
  stored: 'failed',
  stop: { fails: { kind, round, agent } },
});
const killed = (kind, round, agent = 'b') => ({
  name: `killed in ${kind}`,
  stored: 'killed',
  stop: { kill: { kind, round, agent } },
});
const withHabit = (habit, ...cases) =>
  cases.map((each) => ({ ...each, habit, name: `${each.name}, with ${habit}` }));

const LIBRARY = ['library'];
const CLI = ['command line'];
const BOTH = [...LIBRARY, ...CLI];

const table = (title, story, ways, cases) =>
  ways.flatMap((through) =>
    cases.map((each) => ({ ...each, story, through, name: `${title} ${each.name}: ${through}` })),
  );

export const CASES = [
  ...table('a standard idea', standard, BOTH, [finished, gate, killed('review', 1)]),
  ...table('a standard idea', standard, LIBRARY, [
    killed('cross-review', 3),
    killed('signoff', 2, 'c'),
    killed('fix-up', undefined, 'a'),
    failed('review-signoff'),
  ]),
  ...table('a fast idea', fast, BOTH, [
    finished,
    asking('escalation'),
    manual,
    spent(4),
    killed('implement', undefined, 'a'),
  ]),
  ...table('a fast idea', fast, CLI, [failed('review', 1), killed('analysis', 1)]),
  ...table('an idea on a topic branch', { ...fast, branch: 'topic' }, CLI, [spent(5)]),
  ...table('an idea on GitHub', { ...fast, forge: true }, LIBRARY, [
    killed('fix-up', undefined, 'a'),
  ]),
  ...table('an idea', calm, LIBRARY, [
    ...withHabit('loose findings', finished, killed('review', 1, 'c'), failed('review-signoff')),
    ...withHabit('thoughts in artifacts', finished, killed('cross-review', 2)),
  ]),
  ...table('an idea with a model API', { ...fast, withoutFiles: 'b' }, LIBRARY, [
    killed('analysis', 1, 'a'),
  ]),

  ...table('a council', council, BOTH, [
    finished,
    manual,
    spent(8),
    failed('vote', 2),
    killed('position', 1),
    killed('merge', undefined, 'a'),
    killed('vote', 3),
  ]),
  ...table('a council', meeting({ maxRounds: 2 }, ['--max-rounds=2']), BOTH, [
    asking('escalation'),
  ]),
  ...table('a council', council, LIBRARY, [
    ...withHabit('thoughts before replies', finished, killed('vote', 2)),
    ...withHabit('answers inside thoughts', finished, killed('vote', 2)),
  ]),

  ...['parallel_synthesized', 'parallel_revision', 'alternating'].flatMap((mode) => [
    ...table(`a decision (${mode})`, decision(mode), BOTH, [finished, killed('draft', 1)]),
    ...table(`a decision (${mode})`, decision(mode), LIBRARY, [asking('impasse'), spent(2)]),
  ]),
  ...table('a decision', decision('parallel_synthesized'), BOTH, [
    manual,
    failed('draft', 2),
    killed('synthesis', undefined, 'a'),
  ]),
  ...table('a decision', decision('parallel_synthesized'), CLI, [asking('impasse'), spent(4)]),
  ...table('a decision', decision('parallel_synthesized'), LIBRARY, [
    ...withHabit('thoughts before replies', finished, killed('draft', 2)),
    ...withHabit('answers inside thoughts', finished, killed('draft', 2)),
  ]),

  ...table('a protocol of your own', jury, LIBRARY, [
    finished,
    gate,
    manual,
    spent(3),
    failed('ballot', 2),
    killed('ballot', 1),
    killed('ballot', 2),
    ...withHabit('thoughts before replies', finished, killed('ballot', 2)),
    ...withHabit('answers inside thoughts', finished),
  ]),
];
