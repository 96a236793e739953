import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

const BIN = fileURLToPath(new URL('../../dist/bin.js', import.meta.url));

export const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'plenum-report-')));

// Only node, git and sh can be found, so no agent CLI of this machine is ever started.
const tools = path.join(scratch, 'bin');
fs.mkdirSync(tools);
for (const name of ['node', 'git', 'sh']) {
  const places = process.env.PATH.split(path.delimiter).map((dir) => path.join(dir, name));
  fs.symlinkSync(
    places.find((file) => fs.existsSync(file)),
    path.join(tools, name),
  );
}
const env = { PATH: tools, HOME: scratch, TMPDIR: scratch, GIT_CONFIG_NOSYSTEM: '1' };

export function run(command, args, cwd = scratch, status = 0) {
  const ran = spawnSync(command, args, { cwd, env, encoding: 'utf8', timeout: 180_000 });
  if (ran.status !== status)
    throw new Error(`${args.join(' ')}: exit ${ran.status}\n${ran.stderr}`);
  return ran.stdout;
}

/** Runs a demo, whose agents are scripted, and gives its project. A budget pauses it. */
export function demo(protocol, budget) {
  const args = [BIN, 'demo', protocol, ...(budget ? [`--max-calls=${budget}`] : [])];
  return /The files are in (.+)/.exec(run('node', args, scratch, budget ? 3 : 0))[1];
}

/** Reports the latest run of a project, and gives the page's address. */
export function report(project) {
  return pathToFileURL(JSON.parse(run('node', [BIN, 'report', '--json'], project)).path).href;
}

export function launch() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM,
    env: { PATH: process.env.PATH, HOME: scratch },
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--no-first-run',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
    ],
  });
}
