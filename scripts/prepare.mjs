// Builds the whole root package. npm runs this before it packs, and when it installs from git.
import fs from 'node:fs';
import path from 'node:path';
import { root } from './project.mjs';
import './setup.mjs';

await import('./build-declarations.mjs');

// For `npm install -g GIT_URL`, npm links the global slot to its temporary clone, unpacks the
// package through that link and then deletes the clone. A real folder there keeps the package.
const { npm_config_global: isGlobal, npm_config_global_prefix: prefix } = process.env;
if (isGlobal === 'true' && prefix && path.basename(root).startsWith('git-clone')) {
  const lib = process.platform === 'win32' ? '' : 'lib';
  const slot = path.join(prefix, lib, 'node_modules/plenum');
  const isLink = fs.lstatSync(slot, { throwIfNoEntry: false })?.isSymbolicLink();
  if (isLink && fs.realpathSync(slot) === fs.realpathSync(root)) {
    fs.unlinkSync(slot);
    fs.mkdirSync(slot);
  }
}
