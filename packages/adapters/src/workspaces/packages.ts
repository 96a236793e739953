import { symlinkSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { makeWayFor, statOf } from '../system/confined.js';
import { hasHook } from '../system/git-hooks.js';
import type { Git } from '../system/git.js';
import type { Worktree } from './worktree.js';

const PACKAGES = /(?:^|\/)(?:node_modules|\.?venv|vendor|\.bundle)\/$/;

/** The ignored files of a checkout, split into installed packages and all others (`strays`). */
export async function ignoredIn(git: Git | undefined) {
  const listing = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'];
  const paths = (await git?.list(listing)) ?? [];
  // git also lists a folder whose files are all ignored. Keep the files and drop the folder.
  const ignored = paths.filter(
    (path, at) => !(path.endsWith('/') && paths[at + 1]?.startsWith(path)),
  );
  return {
    installed: ignored.filter((path) => PACKAGES.test(path)),
    strays: ignored.filter((path) => !PACKAGES.test(path)),
  };
}

/** Links folders of installed packages into another checkout, where that lacks them. */
export function lendPackages(from: string, to: string, folders: readonly string[]): void {
  for (const folder of lackedBy(to, folders)) {
    symlinkSync(join(from, folder), makeWayFor(to, folder));
  }
}

/** Lets the hooks of a commit in a fresh worktree find the tools that the user has installed. */
export async function withUsersPackages<T>(
  { repository, dir }: Worktree,
  commit: () => Promise<T>,
): Promise<T> {
  if (!hasHook(repository, 'pre-commit', 'prepare-commit-msg', 'commit-msg')) return commit();
  const { installed } = await ignoredIn(repository.git);
  lendPackages(repository.git.dir, dir, installed);
  try {
    return await commit();
  } finally {
    for (const link of installed.map((folder) => join(dir, folder.slice(0, -1)))) {
      if (statOf(link)?.isSymbolicLink()) unlinkSync(link);
    }
  }
}

/** Those of the folders that `dir` does not have. */
export function lackedBy(dir: string, folders: readonly string[]): string[] {
  const names = folders.map((path) => path.replace(/\/$/, ''));
  return names.filter((folder) => !statOf(join(dir, folder)));
}
