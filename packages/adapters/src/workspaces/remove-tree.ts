import { chmodSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { statOf } from '../system/confined.js';
import { encodeNames, readEntries, type Entry } from '../system/file-names.js';

/** Removes a tree, even where a tool made folders read-only, as Go does with its module cache. */
export function removeTree(path: string): void {
  try {
    rmSync(encodeNames(path), { recursive: true, force: true });
  } catch {
    chmodSync(encodeNames(dirname(path)), 0o700);
    if (statOf(path)?.isDirectory()) {
      for (const { name } of entriesOf(path)) removeTree(`${path}/${name}`);
    }
    rmSync(encodeNames(path), { recursive: true, force: true });
  }
}

/** A folder's entries, or none if it is missing. A locked folder is opened up first. */
export function entriesOf(dir: string): Entry[] {
  try {
    // With the `.`, it also fails on a folder that can be listed but not entered.
    return readEntries(`${dir}/.`);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EACCES') return [];
    chmodSync(encodeNames(dir), 0o700);
    return readEntries(dir);
  }
}
