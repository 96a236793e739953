// A project of someone else's, with the packed package and the programs that use it.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after } from 'node:test';
import { build } from 'esbuild';

const checkout = path.join(import.meta.dirname, '../..');

export const project = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'plenum-hosts-')));
after(() => fs.rmSync(project, { recursive: true, force: true }));

export const inProject = (...parts) => path.join(project, ...parts);

/** No program is on the default PATH, so Plenum finds no agent CLI. Returns the stdout. */
export function run(command, args, PATH = inProject('no-programs')) {
  const env = { PATH, HOME: project, TMPDIR: project };
  const ran = spawnSync(command, args, { cwd: project, env, encoding: 'utf8', timeout: 180_000 });
  assert.equal(ran.status, 0, `${command} ${args.join(' ')}\n${ran.error ?? ran.stderr}`);
  return ran.stdout;
}

/** A program as one file, with nothing added or left out. */
export async function bundle(program, options) {
  const { outputFiles, warnings } = await build({
    absWorkingDir: project,
    entryPoints: [program],
    bundle: true,
    write: false,
    logLevel: 'silent',
    logOverride: { 'empty-import-meta': 'error' },
    ...options,
  });
  assert.deepEqual(warnings, []);
  return outputFiles[0].text;
}

function copy(from, to) {
  fs.cpSync(path.join(checkout, from), inProject(to), { recursive: true, dereference: true });
}

// Packed without its scripts, which would only add the declarations and take most of the time.
const manifest = JSON.parse(fs.readFileSync(path.join(checkout, 'package.json'), 'utf8'));
copy('dist', 'source/dist');
fs.writeFileSync(inProject('source/package.json'), JSON.stringify({ ...manifest, scripts: {} }));
const tarball = run('npm', ['pack', '--offline', './source'], process.env.PATH).trim();
fs.mkdirSync(inProject('node_modules/plenum'), { recursive: true });
run(
  'tar',
  ['-xzf', tarball, '-C', 'node_modules/plenum', '--strip-components=1'],
  process.env.PATH,
);
copy('node_modules/xstate', 'node_modules/xstate');
copy('e2e/hosts/programs', '.');
fs.writeFileSync(inProject('package.json'), '{ "private": true, "type": "module" }');
