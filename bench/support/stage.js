import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export const BENCH = path.join(import.meta.dirname, '..');
export const BIN = path.join(BENCH, '../dist/bin.js');

/** Runs `use` with a scratch git repository and a home of its own, and removes both afterwards. */
export async function withStage(use) {
  const dir = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'plenum-bench-')));
  try {
    return await use(stageIn(dir));
  } finally {
    fs.rmSync(dir, { recursive: true, force: true });
  }
}

function stageIn(dir) {
  const cwd = path.join(dir, 'project');
  const home = path.join(dir, 'home');
  // Nothing is inherited: NODE_EXTRA_CA_CERTS alone can triple Node's start, and flatter a ratio.
  const env = { PATH: '/usr/bin:/bin', HOME: home, PARLEY_HOME: home, GIT_CONFIG_NOSYSTEM: '1' };
  const git = (...args) => execFileSync('git', args, { cwd, env, encoding: 'utf8' });

  function write(name, text) {
    const file = path.resolve(cwd, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
  }

  /** Runs Node to a successful end, and times it from the spawn to the exit. */
  function node(...args) {
    const start = performance.now();
    const options = { cwd, env, encoding: 'utf8', maxBuffer: 2 ** 28 };
    const { status, stdout, stderr } = spawnSync(process.execPath, args, options);
    const elapsed = performance.now() - start;
    assert.equal(status, 0, `node ${args.join(' ')} failed:\n${stdout}${stderr}`);
    return { elapsed, stdout, stderr };
  }

  /** The most memory that a run of Node had resident, in MiB. */
  function peakMemory(...args) {
    const { stderr } = node('--require', path.join(BENCH, 'support/report-memory.cjs'), ...args);
    return Number(/^peak (\d+) KiB$/m.exec(stderr)[1]) / 1024;
  }

  /** Configures agents that all run one program. */
  function hire(ids, command, ...args) {
    const adapter = `[agents.scripted]\ncommand = ${JSON.stringify(command)}\nprompt_mode = "stdin"`;
    const roster = ids.map((id) => `\n[roster.${id}]\nadapter = "scripted"\n`).join('');
    const config = `${adapter}\nheadless_args = ${JSON.stringify(args)}\n${roster}`;
    write(path.join(home, 'agents.toml'), config);
  }

  function commit() {
    git('add', '--all');
    git('commit', '--quiet', '--message=Add files');
  }

  write(path.join(home, '.gitconfig'), '[user]\nname = Bench\nemail = bench@plenum.invalid\n');
  write('README.md', '# A project\n');
  git('init', '--quiet', '--initial-branch=main');
  commit();
  return { cwd, env, write, commit, hire, node, peakMemory };
}

/** The events of a run with `--json`. */
export function eventsIn(stdout) {
  return stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}
