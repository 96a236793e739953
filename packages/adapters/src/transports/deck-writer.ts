import { readFileSync, rmdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { DECK_DIR, PlenumError } from '@plenum/core';
import { sameBytes, type Change } from '../deck/deck-changes.js';
import { hasLinkedParent, parentsOf, plainPath, statOf } from '../system/confined.js';
import { replaceFile } from '../system/replace-file.js';

/** The bytes of a deck file that is about to change. */
export function deckBytes(root: string, path: string): Buffer | undefined {
  const inProject = `${DECK_DIR}/${plainPath(path)}`;
  const stats = statOf(join(root, inProject));
  if (hasLinkedParent(root, inProject) || stats?.isFile() === false) {
    throw new PlenumError('DECK_CONFLICT', `${inProject} is a link or a folder, or in a link.`, {
      next: 'Plenum writes only regular files. Move it away, then try again.',
    });
  }
  return stats && readFileSync(join(root, inProject));
}

/** Makes the changes that are still to make. A file that someone edited since is left alone. */
export function applyChanges(root: string, changes: readonly Change[]): void {
  const leftAlone = new Set<string | undefined>();
  for (const { path, before, after, movedTo } of changes) {
    const current = deckBytes(root, path);
    if (sameBytes(current, after)) continue;
    if (sameBytes(current, before) && !leftAlone.has(movedTo)) putDeckFile(root, path, after);
    else leftAlone.add(path);
  }
}

export function undoChanges(root: string, changes: readonly Change[]): void {
  for (const { path, before, after } of changes.toReversed()) {
    const current = deckBytes(root, path);
    // A write that failed has left the folders that it made.
    if (sameBytes(current, after) || (!current && !before)) putDeckFile(root, path, before);
  }
}

export function putDeckFile(root: string, path: string, bytes: Buffer | undefined): void {
  const file = join(root, DECK_DIR, path);
  if (bytes) {
    replaceFile(file, bytes);
    return;
  }
  rmSync(file, { force: true });
  try {
    // An empty folder under `ideas/` would still count as an idea.
    for (const parent of parentsOf(path).slice(1).reverse())
      rmdirSync(join(root, DECK_DIR, parent));
  } catch {
    // The folder is not empty.
  }
}
