import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { LIMITS, messageOf, plural } from '@plenum/core';
import { readText, statOf } from '../system/confined.js';
import { exclusively, ownerOf } from '../system/exclusive.js';
import { findRepository, type Repository } from '../system/git-repository.js';
import type { Env } from '../system/git.js';
import { COPIES_PREFIX, OWNER_FILE, temporaryDir } from './places.js';
import { removeTree } from './sealed-copy.js';
import { settle, uncommittedIn } from './veil.js';
import { branchKey, listWorktrees, type Worktree } from './worktree.js';

/** Names the project that a folder of copies was made for. */
export const PROJECT_FILE = 'project';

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

/** Removes the copies and worktrees that ended runs of this project left behind. */
export async function removeLeftovers({ root, env, force }: LeftoverOptions): Promise<Leftovers> {
  const repository = await findRepository(root, env);
  const leftovers: Leftovers = { removed: [], kept: [] };
  for (const dir of copiesOf(resolve(root), env)) {
    if (ownerOf(join(dir, OWNER_FILE)) === 'dead') {
      removeTree(dir);
      leftovers.removed.push(dir);
    } else leftovers.kept.push({ dir, reason: IN_USE });
  }
  return repository ? removeIdleWorktrees(repository, force, leftovers) : leftovers;
}

/** A worktree keeps its branch from being checked out, so none stays without a reason. */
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
  await worktree.reconnect();
  await settle(worktree);
  const { length } = await uncommittedIn(worktree);
  if (length === 0) return undefined;
  return `it holds uncommitted work on ${worktree.branch ?? 'no branch'}, in ${plural(length, 'file')}`;
}

/** The folders of copies that were made for this project, or for none. */
function copiesOf(root: string, env: Env): string[] {
  const parent = temporaryDir(root, env);
  return (existsSync(parent) ? readdirSync(parent) : [])
    .filter((name) => name.startsWith(COPIES_PREFIX))
    .map((name) => join(parent, name))
    .filter((dir) => {
      const stats = statOf(dir);
      if (!stats?.isDirectory() || stats.uid !== (process.getuid?.() ?? stats.uid)) return false;
      const project = readText(join(dir, PROJECT_FILE), LIMITS.inputBytes);
      return project.status === 'read' && ['', root].includes(project.text);
    });
}
