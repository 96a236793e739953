import { readdirSync } from 'node:fs';
import { statOf } from './confined.js';
import { orUndefined } from './files.js';

export interface Stamp {
  /** The path, size, inode and times of each file. */
  text: string;
  /** When the last of them was changed. */
  newest: number;
}

/**
 * Describes the files at and in these places without reading them. `undefined` if one is a link or
 * no regular file, or if a folder cannot be listed.
 */
export function stampOf(places: string[], { isDeep }: { isDeep: boolean }): Stamp | undefined {
  const stamp = { text: '', newest: 0 };

  function add(path: string): boolean {
    const stats = statOf(path);
    if (!stats) return true;
    if (stats.isDirectory()) return addFolder(path);
    const { size, ino, mtimeMs, ctimeMs } = stats;
    stamp.text += `${path}\0${size} ${ino} ${mtimeMs} ${ctimeMs}\0`;
    stamp.newest = Math.max(stamp.newest, mtimeMs, ctimeMs);
    return stats.isFile();
  }

  function addFolder(dir: string, withEntries = true): boolean {
    stamp.text += `${dir}/\0`;
    const entries = withEntries ? readdirSync(dir, { withFileTypes: true }) : [];
    return entries.every((entry) => {
      const path = `${dir}/${entry.name}`;
      return entry.isDirectory() ? addFolder(path, isDeep) : add(path);
    });
  }

  return orUndefined(() => places.every(add)) ? stamp : undefined;
}
