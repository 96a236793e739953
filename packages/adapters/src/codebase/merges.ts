import type { CodeBranch } from '@plenum/core';
import { isCodeIn } from '../deck/code-paths.js';
import type { Repository } from '../system/git-repository.js';
import { DIFF_TREES } from '../system/git.js';
import { trunksOf } from './trunks.js';

/** `resolved`: by hand, but only in files that conflicted. `unknown`: this git cannot tell. */
type HowMerged = 'automatic' | 'resolved' | 'rewritten' | 'unknown';

/** Compares the code of a merge commit with what git makes of its parents by itself. */
export async function howMerged(
  repository: Repository,
  branch: CodeBranch,
  merge: string,
): Promise<HowMerged> {
  const { git } = repository;
  const [ours, theirs, ...more] = (await git.run(['rev-parse', `${merge}^@`])).split('\n');
  const fork = ours && theirs && (await git.find(['merge-base', ours, theirs]));
  if (!ours || !theirs || !fork || more.length > 0) return 'unknown';
  const changes = (from: string, to: string) => codeChanges(repository, branch, from, to);

  // Enough where the two sides changed different files, and any git can do it.
  const [before, after] = await Promise.all([changes(fork, ours), changes(theirs, merge)]);
  if (JSON.stringify([...before]) === JSON.stringify([...after])) return 'automatic';

  const redone = await mergeAgain(repository, ours, theirs);
  if (!redone) return 'unknown';
  const { tree, conflicts } = redone;
  if ([...(await changes(tree, merge)).keys()].some((path) => !conflicts.includes(path)))
    return 'rewritten';
  return conflicts.some((path) => isCodeIn(repository, path, branch)) ? 'resolved' : 'automatic';
}

/** The code files that `side` would have changed in `kept`, and those of them that the merge left as they were. */
export async function droppedBy(
  repository: Repository,
  branch: CodeBranch,
  { merge, kept, side }: { merge: string; kept: string; side: string },
): Promise<{ offered: string[]; dropped: string[] }> {
  const changes = (from: string, to: string) => codeChanges(repository, branch, from, to);
  const fork = await repository.git.find(['merge-base', kept, side]);
  if (fork === undefined) return { offered: [], dropped: [] };
  const [made, taken] = await Promise.all([changes(fork, side), changes(kept, merge)]);
  let offered = [...made.keys()];
  if (offered.some((path) => !taken.has(path))) {
    // `kept` may have had that change already.
    const redone = await mergeAgain(repository, kept, side);
    const lacking = await changes(kept, redone?.tree ?? side);
    offered = offered.filter((path) => lacking.has(path));
  }
  return { offered, dropped: offered.filter((path) => !taken.has(path)) };
}

/** Whether a merge commit does nothing but take in code that the base has. */
export async function onlyTakesInBase(
  repository: Repository,
  branch: CodeBranch,
  merge: string,
): Promise<boolean> {
  const { heads } = await trunksOf(repository, branch, `${merge}^`);
  const offBase = await repository.git.run([
    'rev-list',
    '-1',
    `${merge}^2`,
    '--not',
    ...heads,
    '--',
  ]);
  return offBase === '' && (await howMerged(repository, branch, merge)) === 'automatic';
}

/** The code files that differ, each with its modes and blobs. */
export async function codeChanges(
  repository: Repository,
  branch: CodeBranch,
  from: string,
  to: string,
) {
  const fields = await repository.git.list([...DIFF_TREES, '-z', from, to]);
  const changes = new Map<string, string | undefined>();
  for (const [at, path] of fields.entries()) {
    if (at % 2 === 1 && isCodeIn(repository, path, branch)) changes.set(path, fields[at - 1]);
  }
  return changes;
}

/** What git makes of two commits by itself. It needs git 2.38. */
async function mergeAgain({ git }: Repository, ours: string, theirs: string) {
  const redo = ['merge-tree', '--write-tree', '--name-only', '--no-messages', '-z', ours, theirs];
  const [tree = '', ...conflicts] = (await git.attempt(redo)).text.split('\0').filter(Boolean);
  return /^[0-9a-f]{40,64}$/.test(tree) ? { tree, conflicts } : undefined;
}

/** Equal changed lines may stand in another place. Whether `copy` has them where git would put them. */
export async function isReplayed(
  repository: Repository,
  branch: CodeBranch,
  { commit, onto, copy }: { commit: string; onto: string; copy: string },
): Promise<boolean> {
  const redone = await mergeAgain(repository, onto, commit);
  if (!redone) return true;
  const own = await codeChanges(repository, branch, onto, copy);
  const differing = await codeChanges(repository, branch, redone.tree, copy);
  return [...differing.keys()].every((path) => !own.has(path) || redone.conflicts.includes(path));
}
