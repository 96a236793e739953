// Builds the released commit from git's history, with its own scripts and lockfile, once.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { COMMIT, RELEASED, TODAY } from './release.js';

if (spawnSync('git', ['cat-file', '-e', `${COMMIT}^{commit}`], { cwd: TODAY }).status !== 0) {
  console.error(`The released commit ${COMMIT} is not in this checkout's history.`);
  console.error('Fetch all of it with `git fetch --unshallow`, or clone the repository.');
  process.exit(1);
}

if (!fs.existsSync(RELEASED)) {
  fs.mkdirSync(path.dirname(RELEASED), { recursive: true });
  const draft = fs.mkdtempSync(`${RELEASED}-`);
  const run = (command, args, cwd) => execFileSync(command, args, { cwd, stdio: ['ignore', 2, 2] });
  try {
    run('git', ['archive', '--output', path.join(draft, 'source.tar'), COMMIT], TODAY);
    run('tar', ['-xf', 'source.tar'], draft);
    run(process.execPath, ['scripts/prepare.mjs'], draft);
    // Only a whole build gets the name. Another checkout may have been quicker.
    if (!fs.existsSync(RELEASED)) fs.renameSync(draft, RELEASED);
  } finally {
    fs.rmSync(draft, { recursive: true, force: true });
  }
}
