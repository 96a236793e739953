import { basename, dirname, join } from 'node:path';
import { PlenumError } from '@plenum/core';
import { branchHead, type Repository } from '../system/git-repository.js';
import { makeHolder, OWNER_FILE, stateDir, WORKTREE_PREFIX } from './places.js';
import { includeIdea } from './sparse.js';
import { NOTES, runWorktreeCommand, Worktree } from './worktree.js';

/** Names the queue that everything which touches a branch's worktree waits in. */
export function branchKey({ gitDir }: Repository, branch: string): string {
  return `${gitDir}\0${branch}`;
}

export async function listWorktrees(repository: Repository): Promise<Worktree[]> {
  return (await checkouts(repository))
    .filter(({ dir }) => isPlenums(dir))
    .map(({ dir, branch }) => new Worktree(repository, dir, branch));
}

/** The branch's worktree, if Plenum has a usable one. */
export async function findWorktree(
  repository: Repository,
  branch: string,
): Promise<Worktree | undefined> {
  const found = (await listWorktrees(repository)).find((each) => each.branch === branch);
  if (found && !found.isWhole) {
    await found.remove();
    return undefined;
  }
  if (found && !found.isInUse) found.own();
  await found?.reconnect();
  return found;
}

/** The branch's worktree, as it was left or else new. */
export async function openWorktree(repository: Repository, branch: string): Promise<Worktree> {
  const existing = await findWorktree(repository, branch);
  if (existing) return existing;
  const taken = (await checkouts(repository)).find((each) => each.branch === branch);
  if (taken) {
    throw new PlenumError('BRANCH_CHECKED_OUT', `${branch} is checked out in ${taken.dir}.`, {
      next: 'Plenum works on that branch in a worktree of its own. Switch to another branch there, then try again.',
    });
  }
  const { git } = repository;
  if (!(await git.commitOf(`refs/heads/${branch}`))) {
    const start = await branchHead(git, branch);
    if (!start) throw new PlenumError('BRANCH_MISSING', `The branch ${branch} does not exist.`);
    await git.run(['branch', '--no-track', '--', branch, start]);
  }
  return addWorktree(repository, branch, { branch });
}

/** A new worktree of a branch or, without one, of a commit. */
export async function addWorktree(
  repository: Repository,
  revision: string,
  { branch, leaveEmpty }: { branch?: string; leaveEmpty?: boolean } = {},
): Promise<Worktree> {
  const { git } = repository;
  const holder = makeHolder(stateDir(git.dir, git.env), WORKTREE_PREFIX);
  const name = basename(git.dir).toLowerCase();
  const isTaken = ['', OWNER_FILE, ...NOTES].includes(name);
  const worktree = new Worktree(
    repository,
    join(holder, isTaken ? 'project' : basename(git.dir)),
    branch,
  );
  const letGo = worktree.hold();
  try {
    const add = ['worktree', 'add', '--quiet', '--no-checkout', ...(branch ? [] : ['--detach'])];
    await runWorktreeCommand(repository, [...add, '--', worktree.dir, revision], true);
    await includeIdea(repository, worktree.gitDir, revision);
    if (!leaveEmpty) await worktree.fill();
    return worktree;
  } catch (error) {
    await worktree.remove();
    throw error;
  } finally {
    letGo();
  }
}

function isPlenums(dir: string): boolean {
  return basename(dirname(dir)).startsWith(WORKTREE_PREFIX);
}

async function checkouts(repository: Repository) {
  const listing = await runWorktreeCommand(repository, ['worktree', 'list', '--porcelain'], true);
  return listing.split('\n\n').map((entry) => ({
    dir: /^worktree (.+)$/m.exec(entry)?.[1] ?? '',
    branch: /^branch refs\/heads\/(.+)$/m.exec(entry)?.[1],
  }));
}
