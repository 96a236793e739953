import { join } from 'node:path';
import { DECK_DIR, decodeText, designBranch, kickoffIn, normalizeText, PROMPT } from '@plenum/core';
import { statOf } from '../system/confined.js';
import { objectsAt } from '../system/git-objects.js';
import { branchHead, type Repository } from '../system/git-repository.js';
import { literal } from '../system/git.js';
import { ideaDir } from './deck-layout.js';
import { lastStatus, receiptsOnDisk, receiptsPath } from './record-home.js';

/** `idea/<slug>`, for an idea that was opened with `record: 'branch'`. */
export interface RecordBranch {
  name: string;
  /** Absent once the record is merged and the branch deleted. */
  head: string | undefined;
  /** The user's branch at kickoff, from which the code starts. */
  base: string | undefined;
  /** The idea is closed, and the checkout has all of its record. */
  isMerged: boolean;
}

export function hasOwnBranch(receipts: string | undefined): boolean {
  return kickoffIn(receipts)?.record === 'branch';
}

/** `undefined` for an idea without such a branch. If its files are checked out, git is not run. */
export async function findRecordBranch(
  repository: Repository,
  slug: string,
): Promise<RecordBranch | undefined> {
  const { git, prefix } = repository;
  const onDisk = receiptsOnDisk(repository, slug) ?? '';
  const folder = `${prefix}${DECK_DIR}/${ideaDir(slug)}`;
  const isHere = onDisk !== '' || statOf(join(git.dir, folder, PROMPT)) !== undefined;
  if (isHere && !hasOwnBranch(onDisk)) return undefined;

  const name = designBranch(slug);
  const head = await branchHead(git, name);
  const names = [
    `${head}:${receiptsPath(repository, slug)}`,
    `${head}:${folder}`,
    `HEAD:${folder}`,
  ];
  const [blob, theirs, ours] = await objectsAt(git, head === undefined ? [] : names);
  const receipts = normalizeText((blob && decodeText(blob.bytes)) ?? '');
  // Another idea of this name has another kickoff.
  if (!hasOwnBranch(receipts) || !receipts.startsWith(onDisk.split('\n', 1).join(''))) {
    const base = kickoffIn(onDisk)?.branch;
    return onDisk === '' ? undefined : { name, head: undefined, base, isMerged: true };
  }
  // A merged design can be resumed, and the first step adds no receipt. So compare the folders.
  const status = lastStatus(onDisk);
  const isMerged = status === 'final' ? theirs?.id === ours?.id : status !== undefined;
  return { name, head, base: kickoffIn(receipts)?.branch, isMerged };
}

/** The commit that opened the idea. Its parent was the user's last commit. */
export function kickoffCommit(repository: Repository, slug: string, head: string) {
  const added = ['log', '-1', '--no-show-signature', '--diff-filter=A', '--format=%H', head];
  return repository.git.run([...added, '--', literal(receiptsPath(repository, slug))]);
}
