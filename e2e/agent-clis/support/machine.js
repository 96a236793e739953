import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { CLIS } from './clis.js';

const INSTALLED = path.join(import.meta.dirname, '../node_modules/.bin');
const TOOLS = 'git sh bash env cat ls mkdir rm uname which dirname sleep bwrap socat'.split(' ');

/**
 * A user's machine in a scratch folder. Its PATH holds a few system tools and the pinned copies of
 * the CLIs named in `urls`, each aimed at its scripted server, and nothing else.
 */
export function machine(test, urls) {
  const interfaces = Object.keys(os.networkInterfaces());
  assert.deepEqual(
    interfaces,
    ['lo'],
    'Start this suite with ./run, which takes the network away.',
  );

  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'plenum-e2e-')));
  test.after(() => fs.rmSync(root, { recursive: true, force: true, maxRetries: 3 }));
  const [bin, home, tmp, project, outside] = ['bin', 'home', 'tmp', 'project', 'outside'].map(
    (name) => fs.mkdirSync(path.join(root, name), { recursive: true }),
  );
  const env = {
    PATH: bin,
    HOME: home,
    TMPDIR: tmp,
    SHELL: path.join(bin, 'bash'),
    LANG: 'C.UTF-8',
  };

  fs.symlinkSync(process.execPath, path.join(bin, 'node'));
  for (const tool of TOOLS) fs.symlinkSync(systemTool(tool), path.join(bin, tool));
  for (const [name, url] of Object.entries(urls)) {
    fs.symlinkSync(fs.realpathSync(path.join(INSTALLED, name)), path.join(bin, name));
    Object.assign(env, CLIS[name].env(url));
    writeFiles(home, CLIS[name].home?.(url) ?? {});
  }
  return { env, project, outside };
}

export function writeFiles(dir, files) {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
    fs.writeFileSync(path.join(dir, name), text);
  }
}

export function systemTool(name) {
  const places = process.env.PATH.split(path.delimiter).map((dir) => path.join(dir, name));
  return places.find((file) => fs.existsSync(file)) ?? assert.fail(`${name} is not installed.`);
}

/** The files under a folder. Empty folders, which some sandboxes leave, never reach git. */
export function filesIn(dir) {
  return fs
    .readdirSync(dir, { recursive: true })
    .filter((name) => !fs.statSync(path.join(dir, name)).isDirectory());
}
