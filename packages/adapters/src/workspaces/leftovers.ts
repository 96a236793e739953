import { existsSync, readdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { LIMITS, messageOf, plural } from '@plenum/core';
import { TURN_PREFIX } from '../launchers/command/turn-folder.js';
import { statOf, textIn } from '../system/confined.js';
import { exclusively, ownerOf } from '../system/exclusive.js';
import { findRepository, type Repository } from '../system/git-repository.js';
import type { Env } from '../system/git.js';
import { isAlive } from '../system/owner.js';
import { COPIES_PREFIX, OWNER_FILE, PROJECT_FILE, temporaryDir } from './places.js';
import { removeTree } from './remove-tree.js';
import { settle, uncommittedIn } from './temporary-changes.js';
import { branchKey, listWorktrees } from './open-worktree.js';
import type { Worktree } from './worktree.js';

const IN_USE = 'a run is using it';

export interface Leftovers {
  removed: string[];
  /** `reason` completes the sentence "It was kept because …". */
  kept: { dir: string; reason: string }[];
}

export interface LeftoverOptions {
  root: string;
  env: Env;
  /** Also removes worktrees that hold uncommitted work. What a live run uses always stays. */
  force?: boolean;
}

/** Removes the copies and worktrees that this project's ended runs left, and dead turns' folders. */
export async function removeLeftovers({ root, env, force }: LeftoverOptions): Promise<Leftovers> {
  const repository = await findRepository(root, env);
  const leftovers: Leftovers = { removed: [], kept: [] };
  for (const dir of copiesOf(resolve(root), env)) {
    if (ownerOf(join(dir, OWNER_FILE)) === 'dead') {
      removeTree(dir);
      leftovers.removed.push(dir);
    } else leftovers.kept.push({ dir, reason: IN_USE });
  }
  for (const dir of ownFolders(env.TMPDIR || tmpdir(), TURN_PREFIX)) {
    const pid = /^(\d+)-/.exec(basename(dir).slice(TURN_PREFIX.length))?.[1];
    if (pid === undefined || isAlive(Number(pid))) continue;
    removeTree(dir);
    leftovers.removed.push(dir);
  }
  return repository ? removeIdleWorktrees(repository, force, leftovers) : leftovers;
}

/**
 * Removes the worktrees that nothing needs, since each stops the user from checking out its branch.
 */
export async function removeIdleWorktrees(
  repository: Repository,
  force = false,
  leftovers: Leftovers = { removed: [], kept: [] },
): Promise<Leftovers> {
  for (const worktree of await listWorktrees(repository)) {
    const { dir, branch = dir } = worktree;
    const reason = worktree.isInUse
      ? IN_USE
      : await exclusively(branchKey(repository, branch), async () => {
          const found = await reasonToKeep(worktree, force).catch(messageOf);
          if (found === undefined) await worktree.remove();
          else worktree.disown();
          return found;
        });
    if (reason === undefined) leftovers.removed.push(dir);
    else leftovers.kept.push({ dir, reason });
  }
  return leftovers;
}

async function reasonToKeep(worktree: Worktree, force: boolean): Promise<string | undefined> {
  if (worktree.isInUse) return IN_USE;
  if (force || !worktree.isWhole) return undefined;
  await settle(worktree);
  const { length } = await uncommittedIn(worktree);
  if (length === 0) return undefined;
  return `it holds uncommitted work on ${worktree.branch ?? 'no branch'}, in ${plural(length, 'file')}`;
}

/** The folders of copies that were made for this project, or for none. */
function copiesOf(root: string, env: Env): string[] {
  return ownFolders(temporaryDir(root, env), COPIES_PREFIX).filter((dir) => {
    const project = textIn(join(dir, PROJECT_FILE), LIMITS.inputBytes);
    return project === '' || project === root;
  });
}

function ownFolders(parent: string, prefix: string): string[] {
  return (existsSync(parent) ? readdirSync(parent) : [])
    .filter((name) => name.startsWith(prefix))
    .map((name) => join(parent, name))
    .filter((dir) => {
      const stats = statOf(dir);
      return stats?.isDirectory() && stats.uid === (process.getuid?.() ?? stats.uid);
    });
}
