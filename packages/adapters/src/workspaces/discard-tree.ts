import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { renameSync } from 'node:fs';
import { entriesOf, removeTree } from './remove-tree.js';

const MOST_ENTRIES_TO_WAIT_FOR = 2000;
const REMOVE = 'rm -rf -- "$1" || { chmod -R u+rwx "$1"; rm -rf -- "$1"; }';

/**
 * Removes a folder of Plenum's own. Thousands of files can take a disk many seconds, so a large one
 * is moved aside at once and left to `rm`, which may end after Plenum has.
 */
export async function discardTree(dir: string): Promise<void> {
  if (!isLarge(dir)) {
    removeTree(dir);
    return;
  }
  const aside = `${dir}.discarded`;
  renameSync(dir, aside);
  const remover = spawn('/bin/sh', ['-c', REMOVE, 'plenum-discard', aside], {
    cwd: '/',
    env: { PATH: '/usr/bin:/bin' },
    stdio: 'ignore',
    detached: true,
  });
  remover.unref();
  await once(remover, 'spawn').catch(() => removeTree(aside));
}

function isLarge(dir: string): boolean {
  const folders = [dir];
  let entries = 0;
  for (const folder of folders) {
    for (const entry of entriesOf(folder)) {
      if (++entries > MOST_ENTRIES_TO_WAIT_FOR) return true;
      if (entry.isFolder) folders.push(`${folder}/${entry.name}`);
    }
  }
  return false;
}
