import { basename } from 'node:path';
import { DECK_DIR, type CodeBranch } from '@plenum/core';
import { isUnder } from '../system/confined.js';
import { USUAL_TRUNKS, type Repository } from '../system/git-repository.js';
import { BASE_FILE, ideaDir } from '../transports/deck-layout.js';

/** `resolved`: by hand, but only in files that conflicted. `unknown`: this git cannot tell. */
type HowMerged = 'automatic' | 'resolved' | 'rewritten' | 'unknown';

/** Compares the code of a merge commit with what git makes of its parents by itself. */
export async function howMerged(
  { git, prefix }: Repository,
  { alsoCode }: CodeBranch,
  merge: string,
): Promise<HowMerged> {
  const [ours, theirs, ...more] = (await git.run(['rev-parse', `${merge}^@`])).split('\n');
  const fork = ours && theirs && (await git.find(['merge-base', ours, theirs]));
  if (!ours || !theirs || !fork || more.length > 0) return 'unknown';
  const isCode = (path: string): boolean =>
    !isUnder(path, [prefix + DECK_DIR]) ||
    isUnder(
      path,
      alsoCode.map((it) => prefix + it),
    );
  async function changes(from: string, to: string): Promise<{ blobs: string; path: string }[]> {
    const fields = await git.list(['diff-tree', '-r', '-z', from, to]);
    return fields
      .flatMap((path, at) => (at % 2 === 1 ? [{ blobs: fields[at - 1] ?? '', path }] : []))
      .filter(({ path }) => isCode(path));
  }

  // Enough where the two sides changed different files, and any git can do it.
  const [before, after] = await Promise.all([changes(fork, ours), changes(theirs, merge)]);
  if (JSON.stringify(before) === JSON.stringify(after)) return 'automatic';

  // Since git 2.38. It prints a tree, and then the files that conflict.
  const redo = ['merge-tree', '--write-tree', '--name-only', '--no-messages', '-z', ours, theirs];
  const [tree = '', ...conflicts] = (await git.attempt(redo)).text.split('\0').filter(Boolean);
  if (!/^[0-9a-f]{40,64}$/.test(tree)) return 'unknown';
  if ((await changes(tree, merge)).some(({ path }) => !conflicts.includes(path)))
    return 'rewritten';
  return conflicts.some(isCode) ? 'resolved' : 'automatic';
}

/** Whether a merge commit does nothing but take in code that the base has. */
export async function onlyTakesInBase(
  repository: Repository,
  branch: CodeBranch,
  merge: string,
): Promise<boolean> {
  const trunks = await trunksOf(repository, branch, `${merge}^`);
  const offBase = await repository.git.run([
    'rev-list',
    '-1',
    `${merge}^2`,
    '--not',
    ...trunks,
    '--',
  ]);
  return offBase === '' && (await howMerged(repository, branch, merge)) === 'automatic';
}

/** The branches that this one may be merged into, whose code needs no review of this idea's. */
export async function trunksOf(
  { git, prefix }: Repository,
  { name }: CodeBranch,
  reviewed: string,
) {
  const baseFile = `${prefix}${DECK_DIR}/${ideaDir(basename(name))}/${BASE_FILE}`;
  const found = await Promise.all([
    git.find(['cat-file', 'blob', `${reviewed}:${baseFile}`]),
    git.find(['symbolic-ref', '--quiet', '--short', 'HEAD']),
  ]);
  const refs = [...USUAL_TRUNKS, ...found.map((each) => each?.trim())].flatMap((trunk) =>
    trunk && trunk !== name ? [`refs/heads/${trunk}`, `refs/remotes/*/${trunk}`] : [],
  );
  const format = '--format=%(objectname) %(symref)';
  const listed = await git.run(['for-each-ref', format, ...refs, 'refs/remotes/*/HEAD']);
  // A clone's default branch is whichever was checked out in its origin.
  const trunks = listed.split('\n').filter((line) => line !== '' && !line.endsWith(`/${name}`));
  return trunks.map((line) => line.split(' ')[0] ?? '');
}
