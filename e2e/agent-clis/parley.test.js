import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { it } from 'node:test';
import { SCENARIOS } from './dist/demo.js';
import { CLIS } from './support/clis.js';
import { filesIn, writeFiles } from './support/machine.js';
import { say, steps } from './support/model-server.js';
import { BIN, userWith } from './support/plenum.js';

const scenario = await SCENARIOS.parley();
const NAMES = ['claude', 'codex', 'gemini'];
const GUIDES = ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md'];
const guides = (text) => Object.fromEntries(GUIDES.map((name) => [name, `${text}\n`]));
const idOf = (name) => scenario.agents[NAMES.indexOf(name)];

const textsIn = (dir) =>
  new Map(
    filesIn(dir)
      .filter((name) => name.split(path.sep)[0] !== '.git')
      .map((name) => [name, fs.readFileSync(path.join(dir, name), 'utf8')]),
  );

/**
 * The model's script is the demo's. It plays the turn in a copy of the workspace, and the model
 * then asks the CLI to make the same changes in the real one, with the CLI's own tools.
 */
function planTurn(request, cli, { file: turnFile, turn: { kind } }, { env }) {
  const workspace = cli.workspace.exec(`${request.system}\n${request.prompt}`)[1];
  const before = textsIn(workspace);
  const copy = fs.mkdtempSync(path.join(env.TMPDIR, 'rehearsal-'));
  writeFiles(copy, Object.fromEntries(before));
  const reply = execFileSync(process.execPath, [BIN, 'demo-agent', 'parley'], {
    cwd: copy,
    env: { ...env, PLENUM_TURN: turnFile },
    input: request.prompt,
    encoding: 'utf8',
  });
  if (kind === 'implement') writeFiles(copy, guides('ORDER-OF-THE-CHANGE'));
  const calls = [...textsIn(copy)].flatMap(([name, text]) => {
    if (before.get(name) === text) return [];
    const file = path.join(workspace, name);
    return [...(before.has(name) && cli.read ? [cli.read(file)] : []), cli.write(file, text)];
  });
  return steps(calls, reply || 'Done.');
}

it('claude, codex and gemini take one idea through all nine phases', async (test) => {
  const plans = new Map();
  const judging = [];
  const user = await userWith(test, NAMES, (request, name) => {
    const { turn, file } = user.turnOf(idOf(name));
    if (turn.kind === 'ping') return say('PONG');
    if (turn.kind.startsWith('review'))
      judging.push({ name, body: `${request.system}\n${request.prompt}` });
    if (!plans.has(file)) plans.set(file, planTurn(request, CLIS[name], { file, turn }, user));
    return plans.get(file)(request);
  });
  const member = (name) =>
    `[roster.${idOf(name)}]\nadapter = "${name}"\nmodel = "${CLIS[name].model}"\n`;
  writeFiles(user.env.HOME, { '.parley/agents.toml': NAMES.map(member).join('\n') });
  writeFiles(user.project, { ...scenario.files, ...guides('RULE-OF-THE-BASE') });
  user.git('init', '--quiet', '--initial-branch=main');
  user.git('add', '.');
  user.git('commit', '--quiet', '--message', 'Start');

  const design = await user.plenum(
    ...scenario.args,
    '--json',
    '--allow-network',
    '--until',
    'final',
  );
  assert.equal(design.code, 0, design.log);
  const run = await user.plenum('resume', 'retry-policy', '--until', 'complete', '--yes', '--json');
  run.events.unshift(...design.events);

  const end = run.events.at(-1);
  assert.deepEqual([run.code, end?.event, end?.status], [0, 'run_completed', 'complete'], run.log);
  const turns = run.events.filter(({ event }) => event === 'turn_completed');
  const takers = (kind) =>
    new Set(turns.filter((turn) => turn.kind === kind).map(({ agent }) => agent));
  for (const kind of ['analysis', 'cross-review', 'signoff']) {
    assert.deepEqual(takers(kind), new Set(scenario.agents), kind);
  }
  for (const kind of [
    'consensus',
    'final',
    'implement',
    'review',
    'review-consensus',
    'review-signoff',
    'fix-up',
  ]) {
    assert.ok(takers(kind).size > 0, kind);
  }
  assert.deepEqual(
    run.events.filter(({ event }) => event === 'turn_failed'),
    [],
  );
  assert.deepEqual(
    run.events.filter(({ message }) => /Dropped|ended badly/.test(message)),
    [],
  );

  // The opt-in outlasts the command that gave it.
  for (const name of ['claude', 'codex']) {
    const told = user.servers[name].requests.map(
      ({ body }) => /the network is (\w+)/.exec(body)?.[1],
    );
    assert.deepEqual(new Set(told), new Set([undefined, 'open']), name);
  }

  // Each program loads the base's instructions, and meets the implementer's only in the diff.
  assert.deepEqual(new Set(judging.map(({ name }) => name)), new Set(NAMES));
  for (const { name, body } of judging) {
    assert.ok(/(?<!-)RULE-OF-THE-BASE/.test(body) && body.includes('+ORDER-OF-THE-CHANGE'), name);
    assert.ok(!/(?<!\+)ORDER-OF-THE-CHANGE/.test(body), `${name} was given the order.`);
  }

  const changed = user.git(
    'diff',
    '--name-only',
    'main...feature/retry-policy',
    '--',
    ':!parley-deck',
  );
  assert.equal(changed, `${GUIDES.join('\n')}\nclient.js\nclient.test.js\n`);
  assert.match(user.git('show', 'feature/retry-policy:client.js'), /attempt === ATTEMPTS - 1/);
  assert.equal(user.git('status', '--porcelain'), '');
  const verified = await user.plenum('verify', 'retry-policy');
  assert.equal(verified.code, 0, verified.log);
});
