import { constants, mkdirSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import type { Stats } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { linkStaysInside } from '../system/confined.js';
import type { Repository } from '../system/git-repository.js';
import { commitFiles, LINK_MODE, projectFiles } from './project-files.js';

/** What a sealed copy is made from. */
export interface Source {
  /** Each file, with a stamp that changes whenever its content may have. */
  stamps: ReadonlyMap<string, string>;
  /** Puts these files into `dir`, where nothing is in their way. Resolves to any warnings. */
  write(paths: readonly string[], dir: string): Promise<string[]>;
}

/** A file changed this recently may change again without its times showing it. */
export const CLOCK_TICK_MS = 20;
const COPIES_AT_ONCE = 8;

export const EMPTY_SOURCE: Source = { stamps: new Map(), write: () => Promise.resolve([]) };

export function stampOf({ ino, size, mode, mtimeMs, ctimeMs }: Stats): string {
  return `${ino} ${size} ${mode} ${mtimeMs} ${ctimeMs}`;
}

export async function projectSource(
  root: string,
  repository: Repository | undefined,
): Promise<Source> {
  const listedAt = Date.now();
  const files = await projectFiles(root, repository);
  const stamps = new Map<string, string>();
  for (const [path, stats] of files) {
    if (stats.isSymbolicLink() && !linkStaysInside(path, readlinkSync(join(root, path)))) continue;
    const unsettled = stats.ctimeMs > listedAt - CLOCK_TICK_MS;
    stamps.set(path, unsettled ? `unsettled ${performance.now()}` : stampOf(stats));
  }

  async function copy(path: string, dir: string, warnings: string[]): Promise<void> {
    const [from, to] = [`${root}/${path}`, `${dir}/${path}`];
    try {
      if (files.get(path)?.isSymbolicLink()) symlinkSync(readlinkSync(from), to);
      else await copyFile(from, to, constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'EACCES') warnings.push(`${path} cannot be read, so agents do not see it.`);
      else if (code !== 'ENOENT') throw error;
    }
  }

  async function write(paths: readonly string[], dir: string): Promise<string[]> {
    for (const folder of new Set(paths.map((path) => dirname(path)))) {
      mkdirSync(join(dir, folder), { recursive: true });
    }
    const warnings: string[] = [];
    const queue = paths.values();
    const copiers = Array.from({ length: COPIES_AT_ONCE }, async () => {
      for (const path of queue) await copy(path, dir, warnings);
    });
    // After a failure the folder is removed, so no copy may still be under way.
    await Promise.allSettled(copiers);
    await Promise.all(copiers);
    return warnings.sort();
  }
  return { stamps, write };
}

export async function commitSource(repository: Repository, commit: string): Promise<Source> {
  const { git, gitDir, prefix } = repository;
  const files = await commitFiles(repository, commit);
  const stamps = new Map<string, string>();
  for (const [path, { mode, id }] of files) {
    const target = mode === LINK_MODE ? await git.run(['cat-file', 'blob', id]) : '';
    if (linkStaysInside(path, target)) stamps.set(path, `${mode} ${id}`);
  }

  /** Through an index of its own, so that git applies the project's filters and line endings. */
  async function write(paths: readonly string[], dir: string): Promise<string[]> {
    const env = { GIT_DIR: gitDir, GIT_WORK_TREE: dir, GIT_INDEX_FILE: `${dir}.index` };
    const plain = ['-c', 'core.sparseCheckout=false', '-c', 'core.fsmonitor=false'];
    try {
      await git.at(dir).run([...plain, 'read-tree', `${commit}:${prefix}`], { env });
      const input = paths.join('\0');
      await git.at(dir).run([...plain, 'checkout-index', '-f', '-z', '--stdin'], { env, input });
    } finally {
      rmSync(env.GIT_INDEX_FILE, { force: true });
    }
    return [];
  }
  return { stamps, write };
}
