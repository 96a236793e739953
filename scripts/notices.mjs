// The licences of the packages whose code is in the bundles.
import fs from 'node:fs';
import path from 'node:path';
import { root } from './project.mjs';

const PACKAGE_DIR = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(licen[cs]e|copying|notice)/i;

/** `inputs` are the bundled files, relative to the project. */
export function noticesFor(inputs) {
  const dirs = new Set(inputs.flatMap((file) => PACKAGE_DIR.exec(file)?.[0] ?? []));
  const notices = new Set([...dirs].map((dir) => noticeOf(path.resolve(root, dir))));
  const opening = 'Plenum is distributed with code from these packages.';
  // This licence must travel whole, and some packages only point to it.
  const apache = fs.readFileSync(path.join(import.meta.dirname, 'licences/Apache-2.0.txt'), 'utf8');
  return [opening, ...[...notices].sort(), apache].join(`\n\n${'-'.repeat(80)}\n\n`);
}

function noticeOf(dir) {
  const read = (file) => fs.readFileSync(path.join(dir, file), 'utf8').trim();
  const { name, version, license, author, repository } = JSON.parse(read('package.json'));
  const texts = fs
    .readdirSync(dir, { withFileTypes: true })
    .filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name))
    .map((entry) => read(entry.name));
  if (texts.length === 0) {
    if (!license) throw new Error(`${name} states no licence, so it cannot be bundled.`);
    const credit = [author?.name ?? author, repository?.url ?? repository].filter(Boolean);
    texts.push(['The package holds no licence file.', ...credit].join('\n'));
  }
  return [`${name} ${version}${license ? ` (${license})` : ''}`, ...texts].join('\n\n');
}
