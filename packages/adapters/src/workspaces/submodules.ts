import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isPlainPath } from '../system/confined.js';
import type { Git } from '../system/git.js';

/** A repository on this disk, the user's or a submodule's. It is only ever read. */
export interface Store {
  git: Git;
  /** Where the user has it checked out, or would. */
  checkout: string;
  /** The git directories whose `modules` folder may hold its submodules. */
  gitDirs: string[];
}

/**
 * Finds a repository on disk that has the submodule's commit `id`. `commit` is the parent's commit.
 */
export async function findSubmodule(
  parent: Store,
  commit: string,
  { path, id }: { path: string; id: string },
): Promise<Store | undefined> {
  const checkout = join(parent.checkout, path);
  const linked = await parent.git.find(['rev-parse', '--resolve-git-dir', join(checkout, '.git')]);
  const name = await nameOf(parent.git, commit, path);
  const kept = parent.gitDirs.flatMap((dir) => [dir, commonDirOf(dir)]);
  const named = name === undefined ? [] : kept.map((dir) => join(dir, 'modules', name));
  const gitDirs = [...new Set([...(linked ? [linked] : []), ...named])].filter(existsSync);
  for (const gitDir of gitDirs) {
    // The submodule may have no checkout, so its git directory stands in for one.
    const env = { GIT_DIR: gitDir, GIT_WORK_TREE: gitDir, GIT_NO_LAZY_FETCH: '1' };
    const git = parent.git.at(gitDir).with([], env);
    if (await git.commitOf(id)) return { git, checkout, gitDirs: [gitDir, ...gitDirs] };
  }
  return undefined;
}

export function missingSubmodule(path: string): string {
  return `The submodule ${path} is not initialised or lacks its commit, so it is empty for agents and checks. Run \`git submodule update --init --recursive\`.`;
}

async function nameOf(git: Git, commit: string, path: string): Promise<string | undefined> {
  const listed = await git.find(['config', '--blob', `${commit}:.gitmodules`, '--list', '-z']);
  const end = `.path\n${path}`;
  const entry = listed?.split('\0').find((it) => it.startsWith('submodule.') && it.endsWith(end));
  const name = entry?.slice('submodule.'.length, -end.length);
  return name !== undefined && isPlainPath(name) ? name : undefined;
}

/** A linked worktree may use the submodules that the main checkout fetched. */
function commonDirOf(gitDir: string): string {
  return existsSync(join(gitDir, 'commondir')) ? join(gitDir, '../..') : gitDir;
}
