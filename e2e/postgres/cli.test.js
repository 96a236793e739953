import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import readline from 'node:readline';
import { after, test } from 'node:test';
import { PASSWORD, startServer } from './support/server.js';

const BIN = path.join(import.meta.dirname, '../../dist/bin.js');
const server = startServer();
const home = fs.mkdtempSync(path.join(os.tmpdir(), 'plenum-cli-'));
after(() => fs.rmSync(home, { recursive: true }));
const env = { PATH: home, HOME: home, PARLEY_HOME: home, PLENUM_STORE: server.url };
const inherited = path.join(home, 'inherited');

// The demo's scripted seat, which first notes its environment.
const args = ['-c', 'export -p >>"$0"; exec "$@"', inherited, process.execPath, BIN];
fs.writeFileSync(
  path.join(home, 'agents.toml'),
  `[agents.scripted]
command = "/bin/sh"
headless_args = ${JSON.stringify([...args, 'demo-agent', 'council'])}
prompt_mode = "stdin"`,
);
const cwd = path.join(home, 'project');
fs.mkdirSync(cwd);

/** Runs a command with `--json`, and gives the last thing that it printed. */
function plenum(code, words, { input, ...more } = {}) {
  const options = { cwd, env: { ...env, ...more }, input, encoding: 'utf8', timeout: 120_000 };
  const argv = [BIN, ...words, '--json', '--debug'];
  const { status, stdout, stderr } = spawnSync(process.execPath, argv, options);
  assert.equal(status, code, stdout + stderr);
  assert.ok(!(stdout + stderr).includes(PASSWORD));
  return JSON.parse(stdout.trim().split('\n').at(-1));
}

const position = JSON.stringify({
  summary: 'Tabs.',
  position: 'Tabs.',
  concerns: [],
  suggestions: [],
});

test('a council is started, read, directed, resumed, verified and reported by its id', () => {
  const start = ['council', 'Retry?', '--agents', 'scripted', '--no-research', '--max-calls', '5'];
  const { run_id: id, run_dir } = plenum(3, [...start, '--output', 'minutes.md']);
  assert.equal(run_dir, null);
  assert.equal(plenum(0, ['status', id]).usage.calls, 5);
  assert.equal(plenum(0, ['answer', id, 'Mind the fees.']).choice, null);
  assert.equal(plenum(0, ['resume']).status, 'consensus');
  assert.equal(plenum(0, ['verify', id]).ok, true);
  assert.equal(plenum(0, ['report', id]).run, id);

  assert.match(fs.readFileSync(path.join(cwd, 'minutes.md'), 'utf8'), /idempotency key/);
  assert.deepEqual(
    fs
      .readdirSync(cwd)
      .filter((name) => name !== '.plenum')
      .sort(),
    [`${id}.html`, 'minutes.md'],
  );
  assert.equal(fs.existsSync(path.join(cwd, '.plenum/runs')), false);
  const seen = fs.readFileSync(inherited, 'utf8');
  assert.match(seen, /PLENUM_TURN/);
  assert.ok(!seen.includes('PLENUM_STORE') && !seen.includes(PASSWORD));
});

test('a turn is taken with next and submit', () => {
  const { run_id: id } = plenum(3, ['council', 'Tabs?', '--agents', 'manual']);
  const { turns } = plenum(0, ['next', id]);
  const submitted = plenum(0, ['submit', '--run', id, '--turn', turns[0].id], { input: position });
  assert.deepEqual([submitted.accepted, submitted.owed.length], [true, turns.length - 1]);
});

test('MCP starts a run in the store, lists it and takes its turn', async (t) => {
  const mcp = spawn(process.execPath, [BIN, 'mcp'], {
    cwd,
    env,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  t.after(() => mcp.kill());
  const lines = readline.createInterface(mcp.stdout)[Symbol.asyncIterator]();
  let id = 0;
  async function request(method, params) {
    mcp.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: ++id, method, params })}\n`);
    return JSON.parse((await lines.next()).value).result;
  }
  async function call(name, input) {
    const { isError, content } = await request('tools/call', { name, arguments: input });
    assert.ok(!isError, content[0].text);
    return JSON.parse(content[0].text);
  }
  const clientInfo = { name: 'test', version: '1' };
  await request('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo });

  const { run } = await call('start', { protocol: 'council', text: 'Spaces?', agents: ['manual'] });
  assert.equal((await call('status', {})).runs[0].reference, run);
  const { turns } = await call('next', { run });
  assert.equal((await call('submit', { run, turn: turns[0].id, reply: position })).accepted, true);
  assert.equal(plenum(0, ['status', run]).owed.length, turns.length - 1);
});

test('a bad URL and a server that is down are named, without the password', () => {
  const PLENUM_STORE = `mysql://me:${PASSWORD}@db.invalid/app`;
  assert.equal(plenum(2, ['status', 'any'], { PLENUM_STORE }).code, 'INVALID_STORE');
  server.stop();
  for (const words of [
    ['verify', 'any'],
    ['council', 'Tabs?', '--agents', 'manual'],
  ]) {
    assert.equal(plenum(1, words).code, 'STORE_UNAVAILABLE');
  }
});
