import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { RELEASED } from './release.js';

/** Holds all that one test file writes. */
export const SCRATCH = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'plenum-released-')));
process.on('exit', () => {
  if (process.env.KEEP_SCRATCH) console.log(`The files are in ${SCRATCH}`);
  else fs.rmSync(SCRATCH, { recursive: true, force: true });
});

/**
 * A user's project that has the package built at `checkout` as `plenum`, the released package
 * as `released`, and the files of `program/`.
 */
export function consumerOf(checkout) {
  const dir = fs.mkdtempSync(path.join(SCRATCH, 'consumer-'));
  fs.writeFileSync(path.join(dir, 'package.json'), '{ "type": "module" }\n');
  fs.cpSync(path.join(import.meta.dirname, '../program'), dir, { recursive: true });
  install(dir, 'plenum', checkout);
  install(dir, 'released', RELEASED);
  link(dir, 'xstate', checkout);
  return dir;
}

/** Under its own name: TypeScript takes two packages of one name and version for the same. */
function install(dir, name, checkout) {
  const target = path.join(dir, 'node_modules', name);
  const manifest = JSON.parse(fs.readFileSync(path.join(checkout, 'package.json'), 'utf8'));
  fs.cpSync(path.join(checkout, 'dist'), path.join(target, 'dist'), { recursive: true });
  fs.writeFileSync(path.join(target, 'package.json'), JSON.stringify({ ...manifest, name }));
}

/** Lends the consumer a dependency that is installed in `from`. */
export function link(dir, name, from) {
  const target = path.join(dir, 'node_modules', name);
  fs.mkdirSync(path.dirname(target), { recursive: true });
  fs.symlinkSync(fs.realpathSync(path.join(from, 'node_modules', name)), target);
}

export function binOf(consumer, name = 'plenum') {
  const dir = path.join(consumer, 'node_modules', name);
  const { bin } = JSON.parse(fs.readFileSync(path.join(dir, 'package.json'), 'utf8'));
  return path.join(dir, bin.plenum);
}
