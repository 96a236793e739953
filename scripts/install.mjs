// Installs the workspace with pnpm, unless this lockfile is already installed.
import fs from 'node:fs';
import path from 'node:path';
import { root, run } from './project.mjs';

const PNPM = 'pnpm@10.34.10';
const modules = path.join(root, 'node_modules');

// npm knows nothing of the workspace, so what `npm install` left is only in the way.
if (fs.existsSync(path.join(modules, '.package-lock.json'))) {
  fs.rmSync(modules, { recursive: true, force: true });
}

const lockfile = fs.readFileSync(path.join(root, 'pnpm-lock.yaml'), 'utf8');
const installed = path.join(modules, '.installed-lockfile');
if (!fs.existsSync(installed) || fs.readFileSync(installed, 'utf8') !== lockfile) {
  // The build needs its tools, whatever the npm command around it was told.
  const env = { CI: 'true', npm_config_global: 'false', npm_config_dry_run: 'false' };
  const flags = ['--frozen-lockfile', '--ignore-scripts', '--prod=false'];
  // pnpm links the bin into examples/, and warns if the build has not made it yet.
  fs.mkdirSync(path.join(root, 'dist'), { recursive: true });
  fs.appendFileSync(path.join(root, 'dist/bin.js'), '');
  run('npx', ['--yes', PNPM, 'install', ...flags], env);
  fs.writeFileSync(installed, lockfile);
}
