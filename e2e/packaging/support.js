import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after } from 'node:test';

export const checkout = path.join(import.meta.dirname, '../..');

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'plenum-packaging-')));
after(() => fs.rmSync(scratch, { recursive: true, force: true }));

export function folder(name) {
  fs.mkdirSync(path.join(scratch, name), { recursive: true });
  return path.join(scratch, name);
}

/** For npm and git: the user's own settings, less what an npm script around this suite added. */
const installing = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_(package|lifecycle|config_local)|INIT_CWD|NODE_TEST)/.test(name),
    ),
  ),
  PATH: process.env.PATH.split(path.delimiter)
    .filter((dir) => !dir.includes('node_modules'))
    .join(path.delimiter),
  npm_config_audit: 'false',
  npm_config_fund: 'false',
  npm_config_prefer_offline: 'true',
};

/** For Plenum: a home of its own, and no program but these, so that it finds no agent CLI. */
export const using = { PATH: folder('bin'), HOME: folder('home'), TMPDIR: folder('tmp') };
for (const name of ['node', 'git', 'sh']) {
  fs.symlinkSync(run(scratch, 'sh', ['-c', `command -v ${name}`]).trim(), `${using.PATH}/${name}`);
}

/** Returns the command's stdout, and fails with all of its output if it does not succeed. */
export function run(cwd, command, args, env = installing) {
  const options = { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] };
  const { status, stdout, stderr, error } = spawnSync(command, args, options);
  assert.equal(status, 0, `${command} ${args.join(' ')}\n${error ?? stdout + stderr}`);
  return stdout;
}

/** As `run` for npm, with only Node, npm, git and a shell on PATH. */
export function npmAlone(cwd, args) {
  const tools = folder('npm-bin');
  for (const name of fs.readdirSync(tools).length === 0
    ? ['npm', 'npx', 'sed', 'dirname', 'uname']
    : []) {
    fs.symlinkSync(run(cwd, 'sh', ['-c', `command -v ${name}`]).trim(), `${tools}/${name}`);
  }
  const PATH = [using.PATH, tools].join(path.delimiter);
  return run(cwd, 'npm', args, { ...installing, PATH, TMPDIR: using.TMPDIR });
}

/** A new repository with the checkout's files as they are now, committed or not. */
export const origin = once(() => {
  const dir = folder('repository');
  const listed = run(checkout, 'git', ['ls-files', '-z', '-co', '--exclude-standard']);
  for (const file of listed.split('\0').filter(Boolean)) {
    const source = path.join(checkout, file);
    if (fs.existsSync(source)) fs.cpSync(source, path.join(dir, file));
  }
  const identity = ['-c', 'user.name=Packaging test', '-c', 'user.email=test@plenum.invalid'];
  run(dir, 'git', ['init', '--quiet'], using);
  run(dir, 'git', ['add', '--all'], using);
  run(dir, 'git', [...identity, 'commit', '--quiet', '--message=Snapshot'], using);
  return dir;
});

/** Calls `make` once, for the first test that needs its result. */
export function once(make) {
  let made;
  return () => (made ??= make());
}
