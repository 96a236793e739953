// Installs and builds whatever is missing or out of date, with nothing but Node and npm.
// Its output goes to stderr, so that stdout holds only the command's result.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const PNPM = 'pnpm@10.34.10';
const root = path.join(import.meta.dirname, '..');

function run(command, args) {
  const { status, error } = spawnSync(command, args, {
    cwd: root,
    stdio: ['ignore', 2, 2],
    env: { ...process.env, CI: 'true', npm_config_global: 'false' },
    shell: process.platform === 'win32',
  });
  if (status === 0) return;
  console.error(`Set-up failed at \`${command} ${args.join(' ')}\`. ${error?.message ?? ''}`);
  process.exit(1);
}

const lockfile = fs.readFileSync(path.join(root, 'pnpm-lock.yaml'), 'utf8');
const installed = path.join(root, 'node_modules/.installed-lockfile');
if (!fs.existsSync(installed) || fs.readFileSync(installed, 'utf8') !== lockfile) {
  run('npx', ['--yes', PNPM, 'install', '--frozen-lockfile', '--ignore-scripts']);
  fs.writeFileSync(installed, lockfile);
}
await import('./build.mjs');
