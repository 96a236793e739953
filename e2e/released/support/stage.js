import { execFile, execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { SCRATCH } from './consumer.js';

/** A PATH with these programs alone, so that no agent CLI of the machine can be found. */
const PATH = path.join(SCRATCH, 'bin');
fs.mkdirSync(PATH);
fs.symlinkSync(process.execPath, path.join(PATH, 'node'));
for (const name of ['git', 'sh', 'env', 'sleep', 'cat']) {
  const found = execFileSync('/bin/sh', ['-c', `command -v ${name}`], { encoding: 'utf8' });
  fs.symlinkSync(found.trim(), path.join(PATH, name));
}

const GIT_CONFIG = `[user]
name = User
email = user@plenum.invalid
[maintenance]
auto = false
[receive]
autogc = false
`;

/** A home, a temporary folder and an empty project, side by side in `dir`. */
export function newStage() {
  const dir = fs.mkdtempSync(path.join(SCRATCH, 'stage-'));
  const [cwd, HOME, TMPDIR] = ['project', 'home', 'tmp'].map((name) => path.join(dir, name));
  for (const folder of [cwd, HOME, TMPDIR]) fs.mkdirSync(folder);
  fs.writeFileSync(path.join(HOME, '.gitconfig'), GIT_CONFIG);
  const env = { PATH, HOME, TMPDIR, PARLEY_HOME: HOME, GIT_CONFIG_NOSYSTEM: '1', STAGE: dir };
  return { dir, cwd, env };
}

export function git({ cwd, env }, ...args) {
  return execFileSync('git', args, { cwd, env, encoding: 'utf8', stdio: 'pipe' }).trimEnd();
}

export function commitFiles(stage, files) {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(stage.cwd, name)), { recursive: true });
    fs.writeFileSync(path.join(stage.cwd, name), text);
  }
  git(stage, 'add', '--all');
  git(stage, 'commit', '--quiet', '--message=Change files');
}

/** Runs Node to its end, however that comes. */
export function node({ cwd, env }, ...args) {
  const options = { cwd, env, timeout: 600_000, maxBuffer: 2 ** 26 };
  return new Promise((resolve) => {
    const child = execFile(process.execPath, args, options, (_error, stdout, stderr) =>
      resolve({ code: child.exitCode, signal: child.signalCode, stdout, stderr }),
    );
    child.stdin.end();
  });
}

export function jsonLines(text) {
  return text.split('\n').flatMap((line) => (line === '' ? [] : [JSON.parse(line)]));
}

/** The project's refs and files, with each run's journal and manifest. `verify` answers for its texts. */
export function contents(stage) {
  const files = fs
    .readdirSync(stage.cwd, { recursive: true })
    .filter((name) => !/^\.git(\/|$)/.test(name))
    .filter((name) => !name.startsWith('.plenum/') || isRecord(name))
    .filter((name) => fs.lstatSync(path.join(stage.cwd, name)).isFile());
  const hash = (name) =>
    createHash('sha256')
      .update(fs.readFileSync(path.join(stage.cwd, name)))
      .digest('hex');
  return {
    refs: git(stage, 'for-each-ref', 'refs/heads', 'refs/tags'),
    ...Object.fromEntries(files.map((name) => [name, hash(name)])),
  };
}

function isRecord(name) {
  return /\/(journal\.jsonl|manifest\.json)$/.test(name);
}

/** Returns a function that puts the stage back as it is now, at the same path. */
export function checkpoint({ dir }) {
  execFileSync('cp', ['-a', dir, `${dir}.saved`]);
  return () => {
    fs.rmSync(dir, { recursive: true });
    execFileSync('cp', ['-a', `${dir}.saved`, dir]);
  };
}
