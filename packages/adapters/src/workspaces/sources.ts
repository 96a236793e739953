import { constants, mkdirSync, readlinkSync, symlinkSync } from 'node:fs';
import type { Stats } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { linkStaysInside, statOf } from '../system/confined.js';
import { encodeNames } from '../system/file-names.js';
import type { Repository } from '../system/git-repository.js';
import { listProject } from './project-files.js';
import { Stamps } from './stamps.js';
import { missingSubmodule } from './submodules.js';
import { splitOffUnchanged } from './unchanged-files.js';

/** What a sealed copy is made from. */
export interface Source {
  stamps: Stamps;
  /** Warnings about files that the user would expect it to have. */
  warnings?: readonly string[];
  /** The paths that `setup` may neither change nor add. */
  isProtected?: (path: string) => boolean;
  /** Puts these of its files into `dir`, where nothing is in their way. Resolves to any warnings. */
  write(files: Stamps, dir: string): Promise<string[]>;
}

/** A file changed this recently may change again without its times showing it. */
export const CLOCK_TICK_MS = 20;
const COPIES_AT_ONCE = 8;
export const MOST_UNTRACKED_MIB = 50;

export const EMPTY_SOURCE: Source = { stamps: new Stamps(), write: () => Promise.resolve([]) };

export function stampOf({ ino, size, mode, mtimeMs, ctimeMs }: Stats): string {
  return [ino, size, mode, mtimeMs, ctimeMs].join(' ');
}

export async function projectSource(
  root: string,
  repository: Repository | undefined,
): Promise<Source> {
  const listedAt = Date.now();
  const { unchanged, rest } = (repository && (await splitOffUnchanged(repository))) ?? {};
  const { files, untracked, emptySubmodules } = await listProject(root, repository, rest);
  const warnings = emptySubmodules.map(missingSubmodule);
  const stamps = new Map<string, string>();
  for (const [path, stats] of files) {
    if (stats.isSymbolicLink() && linkLeadsOut(root, path)) continue;
    if (untracked.has(path) && stats.size > MOST_UNTRACKED_MIB * 2 ** 20) {
      warnings.push(
        `${path} is untracked and larger than ${MOST_UNTRACKED_MIB} MiB, so agents do not see it. Add it to git if they need it, or else have git ignore it.`,
      );
      continue;
    }
    const unsettled = stats.ctimeMs > listedAt - CLOCK_TICK_MS;
    stamps.set(path, unsettled ? `unsettled ${performance.now()}` : stampOf(stats));
  }
  const copied = Stamps.of(stamps);

  async function copy(path: string, dir: string, unread: string[]): Promise<void> {
    const [from, to] = [encodeNames(`${root}/${path}`), encodeNames(`${dir}/${path}`)];
    try {
      if (files.get(path)?.isSymbolicLink()) symlinkSync(readlinkSync(from, 'buffer'), to);
      else await copyFile(from, to, constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'EACCES') unread.push(`${path} cannot be read, so agents do not see it.`);
      else if (code !== 'ENOENT') throw error;
    }
  }

  async function write(all: Stamps, dir: string): Promise<string[]> {
    const [own, stored] = all.split(
      (path) => files.has(path),
      (folder) => copied.folders.has(folder),
    );
    const paths = [...own.keys()];
    await unchanged?.write(stored, dir);
    for (const folder of new Set(paths.map((path) => dirname(path)))) {
      mkdirSync(encodeNames(join(dir, folder)), { recursive: true });
    }
    const unread: string[] = [];
    const queue = paths.values();
    const copiers = Array.from({ length: COPIES_AT_ONCE }, async () => {
      for (const path of queue) await copy(path, dir, unread);
    });
    // After a failure the folder is removed, so no copy may still be under way.
    await Promise.allSettled(copiers);
    await Promise.all(copiers);
    return unread.sort();
  }
  return { stamps: unchanged?.stamps.plus(copied) ?? copied, warnings, write };
}

export function linkLeadsOut(dir: string, path: string): boolean {
  const file = join(dir, path);
  if (!statOf(file)?.isSymbolicLink()) return false;
  return !linkStaysInside(path, readlinkSync(encodeNames(file)));
}
