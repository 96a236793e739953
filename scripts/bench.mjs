// Builds Plenum, installs what it is compared with into bench/, and runs the benchmarks.
import './setup.mjs';
import fs from 'node:fs';
import path from 'node:path';
import { root, run } from './project.mjs';

const lockfile = fs.readFileSync(path.join(root, 'bench/package-lock.json'), 'utf8');
const installed = path.join(root, 'bench/node_modules/.installed-lockfile');
if (!fs.existsSync(installed) || fs.readFileSync(installed, 'utf8') !== lockfile) {
  run('npm', ['ci', '--prefix', 'bench', '--ignore-scripts', '--no-audit', '--no-fund']);
  fs.writeFileSync(installed, lockfile);
}

await import('../bench/run.js');
