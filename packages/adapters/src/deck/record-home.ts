import { join } from 'node:path';
import { codeBranch, DECK_DIR, decodeText, inProject, kickoffIn } from '@plenum/core';
import { normalizeText, PROMPT, RECEIPTS } from '@plenum/core';
import { textIn } from '../system/confined.js';
import { AUTHORSHIP, isByAgent } from '../system/git-commit.js';
import { objectsAt } from '../system/git-objects.js';
import {
  currentBranch,
  isIgnored,
  USUAL_TRUNKS,
  type Repository,
} from '../system/git-repository.js';
import { literal, type Git } from '../system/git.js';
import { DECK_FILE_BYTES, ideaDir } from './deck-layout.js';

/** A branch, or a commit that was checked out without one. */
export interface Line {
  branch: string | undefined;
  head: string;
  isLocal: boolean;
  isCheckedOut: boolean;
}

/** Where a local-dir idea's record is kept. */
export interface Home extends Line {
  receipts: string;
  /** Nothing shows that the idea belongs on this branch. It only has the likeliest copy. */
  isGuess: boolean;
}

type Copy = Omit<Home, 'isGuess'>;

/** The local branches, those that only a remote has, and a detached `HEAD`. */
export async function linesOf({ git }: Repository): Promise<Line[]> {
  const format = '--format=%(objectname) %(refname) %(symref)';
  const [listing, current] = await Promise.all([
    git.run(['for-each-ref', format, 'refs/heads', 'refs/remotes']),
    currentBranch(git),
  ]);
  const lines = new Map<string | undefined, Line>();
  for (const entry of listing.split('\n')) {
    const [head = '', ref = '', target] = entry.split(' ');
    const branch = ref.replace(/^refs\/(?:heads|remotes\/[^/]+)\//, '');
    if (ref === '' || target || lines.has(branch)) continue;
    const isLocal = ref.startsWith('refs/heads/');
    lines.set(branch, { branch, head, isLocal, isCheckedOut: branch === current });
  }
  const head = current === undefined ? await git.commitOf('HEAD') : undefined;
  if (head) lines.set(undefined, { branch: undefined, head, isLocal: true, isCheckedOut: true });
  return [...lines.values()];
}

/**
 * Finds the branch that an idea's record belongs on. The kickoff names it, but it may have been
 * renamed, or merged and deleted, and older ideas name none. Having the files proves nothing, since
 * every branch that was made from it has a copy.
 */
export async function findHome(
  repository: Repository,
  slug: string,
  lines: readonly Line[],
  onDisk?: string,
): Promise<Home | undefined> {
  const found = await copiesOf(repository, slug, lines, onDisk);
  const kickoff = kickoffIn(found[0]?.receipts);
  const ideasOwn = [codeBranch(slug, kickoff?.branchPrefix).name, `idea/${slug}`];
  const named = found.find(({ branch }) => branch !== undefined && branch === kickoff?.branch);
  const copies = found.filter((it) => it === named || !ideasOwn.includes(it.branch ?? ''));
  const latest = copies.filter(({ receipts }) => receipts === copies[0]?.receipts);

  const home =
    (named?.isLocal && latest.includes(named) ? named : undefined) ??
    (await lastWrittenTo(repository, slug, latest)) ??
    (named?.isLocal ? named : undefined) ??
    latest.find(({ branch = '' }) => USUAL_TRUNKS.includes(branch)) ??
    named;
  if (home) return { ...home, isGuess: false };
  const guess = await withFewestCommits(repository, latest);
  return guess && { ...guess, isGuess: true };
}

export function receiptsPath({ prefix }: Repository, slug: string): string {
  return `${prefix}${DECK_DIR}/${ideaDir(slug)}/${RECEIPTS}`;
}

export function receiptsOnDisk(repository: Repository, slug: string): string | undefined {
  const text = textIn(join(repository.git.dir, receiptsPath(repository, slug)), DECK_FILE_BYTES);
  return text && normalizeText(text);
}

/** The texts of files, named as in `HEAD:path`. One that is missing or is no text is empty. */
export async function textsAt(git: Git, names: readonly string[]): Promise<string[]> {
  const blobs = await objectsAt(git, names);
  return blobs.map((blob) => normalizeText((blob && decodeText(blob.bytes)) ?? ''));
}

/** How the idea was closed, if its last receipt closes it. */
export function lastStatus(receipts: string): string | undefined {
  const last = receipts.slice(receipts.trimEnd().lastIndexOf('\n') + 1);
  return /"type":"closed","status":"(\w+)"/.exec(last)?.[1];
}

export function isOver(receipts: string): boolean {
  return ['complete', 'abandoned'].includes(lastStatus(receipts) ?? '');
}

export function ignoresDeck(repository: Repository, slug: string): Promise<boolean> {
  return isIgnored(repository, inProject(slug, PROMPT));
}

/**
 * The branches that have the idea's receipts, longest first. Another idea of the same name has
 * another kickoff, and is left out.
 */
async function copiesOf(repository: Repository, slug: string, lines: readonly Line[], onDisk = '') {
  const path = receiptsPath(repository, slug);
  const names = lines.map(({ head }) => `${head}:${path}`);
  const texts = await textsAt(repository.git, names);
  const copies = lines
    .map((line, nth) => ({ ...line, receipts: texts[nth] ?? '' }))
    .filter(({ receipts }) => receipts !== '')
    .sort((a, b) => b.receipts.length - a.receipts.length);
  const [first = ''] = (onDisk || (copies[0]?.receipts ?? '')).split('\n', 1);
  return copies.filter(({ receipts }) => receipts.startsWith(first));
}

/** The branch whose reflog shows Plenum making the record's last commit. A rename keeps that. */
async function lastWrittenTo(repository: Repository, slug: string, copies: readonly Copy[]) {
  const { git } = repository;
  const path = literal(receiptsPath(repository, slug));
  const log = ['log', '--no-show-signature'];
  for (const copy of copies) {
    if (!copy.isLocal || copy.branch === undefined) continue;
    // The commit is identified by author and time, which survive a rebase.
    const last = await git.find([
      ...log,
      '-1',
      `--format=%at ${AUTHORSHIP}`,
      copy.head,
      '--',
      path,
    ]);
    if (last === undefined || !isByAgent(last)) continue;
    const ref = `refs/heads/${copy.branch}`;
    const reflog = await git.find([...log, '-g', `--format=%at ${AUTHORSHIP} %gs`, ref, '--']);
    if (reflog?.includes(`${last} commit`)) return copy;
  }
  return undefined;
}

/** The copy with the shortest history: the other branches were most likely made from it. */
async function withFewestCommits({ git }: Repository, copies: readonly Copy[]) {
  let best: { copy: Copy; count: number } | undefined;
  for (const copy of copies) {
    const count = Number(await git.run(['rev-list', '--count', copy.head, '--']));
    if (!best || count < best.count || (count === best.count && copy.isCheckedOut))
      best = { copy, count };
  }
  return best?.copy;
}
