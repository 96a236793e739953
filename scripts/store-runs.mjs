// Stores a finished and a half-finished run of each protocol, with scripted agents, as fixtures
// that every later release must open. Run it once for a release; the earlier folders stay.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import './build.mjs';
import { root } from './project.mjs';

const { council, decide, parley } = await import('plenum');
const { scriptedParticipant, scriptedPeer, scriptedSeat } = await import('plenum/testing');

const { version } = JSON.parse(fs.readFileSync(path.join(root, 'package.json'), 'utf8'));
const fixtures = path.join(root, 'packages/adapters/test/stored-runs/fixtures', version);
if (fs.existsSync(fixtures)) throw new Error(`The runs of ${version} are stored, and must stay.`);

const both = (make, script) => ['scripted-a', 'scripted-b'].map((id) => make(id, script));
const finding = ({ turn }) =>
  turn.kind === 'review' && turn.round === 1 ? { findings: ['[MAJOR] A scripted fault'] } : {};
const objection = ({ kind, round, agent }) =>
  kind === 'vote' && round === 2 && agent === 'scripted-b' ? { objection: 'Too soon.' } : {};

/** `halfway` is a number of calls that stops the run in the middle of a round. */
const RUNS = {
  parley: {
    halfway: 3,
    start: (options) =>
      parley({
        ...options,
        task: 'Add a greeting',
        participants: both(scriptedParticipant, finding),
        checks: 'test -f scripted-change.txt',
        onQuestion: ({ kind }) => (kind === 'gate' ? { choice: 'approve' } : undefined),
      }),
  },
  council: {
    halfway: 8,
    start: (options) =>
      council({ ...options, topic: 'Add a greeting?', agents: both(scriptedSeat, objection) }),
  },
  decide: {
    halfway: 4,
    start: (options) =>
      decide({
        ...options,
        options: 'Hello or hi?',
        peers: both(scriptedPeer),
        output: 'decision.md',
      }),
  },
};

async function store(target, start, budget) {
  const home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'plenum-stored-')));
  const cwd = path.join(home, 'project');
  const env = { PATH: process.env.PATH, HOME: home, GIT_CONFIG_NOSYSTEM: '1' };
  const git = (...args) => execFileSync('git', args, { cwd, env });
  fs.mkdirSync(cwd);
  fs.writeFileSync(path.join(cwd, 'README.md'), '# A scripted project\n');
  git('init', '--quiet', '--initial-branch=main');
  git('config', 'user.name', 'Plenum fixture');
  git('config', 'user.email', 'fixture@plenum.invalid');
  git('add', '--all');
  git('commit', '--quiet', '--message=Start');

  const { runDir, status } = await start({ cwd, env, runId: 'stored', budget });
  if ((status === 'paused') !== Boolean(budget)) throw new Error(`${target} ended as ${status}.`);

  const isKept = (file) => !/^(logs|lock)/.test(path.relative(runDir, file));
  fs.cpSync(runDir, path.join(target, 'run'), { recursive: true, filter: isKept });
  git('add', '--all');
  if (git('status', '--porcelain').length > 0)
    git('commit', '--quiet', '--message=Keep the output');
  // As text, and with the same commit ids once it is imported.
  fs.writeFileSync(path.join(target, 'project.fast-export'), git('fast-export', '--branches'));
  fs.rmSync(home, { recursive: true });
}

for (const [name, { start, halfway }] of Object.entries(RUNS)) {
  await store(path.join(fixtures, `${name}-finished`), start);
  await store(path.join(fixtures, `${name}-halfway`), start, { maxCalls: halfway });
}
