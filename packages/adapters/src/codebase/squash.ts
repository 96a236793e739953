import { DECK_DIR, isObject, type MergeProblem } from '@plenum/core';
import type { IdeaCode } from '../deck/code-paths.js';
import { ideaDir } from '../deck/deck-layout.js';
import { orUndefined } from '../system/files.js';
import { AUTHORSHIP, isByAgent } from '../system/git-commit.js';
import { literal } from '../system/git.js';
import { namedPaths } from '../system/named-paths.js';
import type { Reviewed } from './drift.js';
import { codeChanges } from './merges.js';

// After a squash, a fresh clone has none of the idea's commits. So `plenum merge --squash` also
// commits a list of its changes, and `verify` compares the squashed commit with that list.

/** Relative to the deck. */
export function squashFile(slug: string): string {
  return `${ideaDir(slug)}/_squash.json`;
}

/** `changes` has git's own line for each file: modes and blobs, before and after. */
export function squashText(reviewed: string, changes: Map<string, string | undefined>): string {
  return `${JSON.stringify({ reviewed, changes: Object.fromEntries(changes) }, null, 2)}\n`;
}

/** Judges the squashed commit in the history of `HEAD`. `undefined` if none is there to judge. */
export async function asSquashed(
  idea: IdeaCode,
  { commit: reviewed, base }: Reviewed,
): Promise<MergeProblem[] | undefined> {
  const { git, prefix, branch } = idea;
  if (branch.slug === undefined) return undefined;
  const file = `${prefix}${DECK_DIR}/${squashFile(branch.slug)}`;
  const added = [
    'log',
    '-1',
    '--no-show-signature',
    '--diff-filter=AD',
    `--format=%H%x00${AUTHORSHIP}%x00%P`,
  ];
  const found = await git.find([...added, 'HEAD', '--', literal(file)]);
  const [commit = '', author = '', parent] = found?.split('\0') ?? [];
  // The first commit of a shallow clone has no parent to compare with.
  const text = parent && (await git.find(['cat-file', 'blob', `${commit}:${file}`]));
  if (!parent || text === undefined) return undefined;

  const what = `The squashed commit ${commit.slice(0, 12)}`;
  const listed: unknown = orUndefined(() => JSON.parse(text) as unknown);
  if (!isObject(listed) || listed.reviewed !== reviewed || !isObject(listed.changes)) {
    return [
      { severity: 'violation', message: `${what} is not of the reviewed commit ${reviewed}.` },
    ];
  }
  const expected = new Map(Object.entries(listed.changes).map(([path, it]) => [path, String(it)]));
  const actual = await codeChanges(idea, parent, commit);
  const differing = [...new Set([...expected.keys(), ...actual.keys()])].filter(
    (path) => expected.get(path) !== actual.get(path),
  );
  // The list may have been edited to match, so also compare with the reviewed commit if it is here.
  const forged = isByAgent(author)
    ? await notAsReviewed(idea, { commit: reviewed, base }, parent, commit)
    : [];
  if (differing.length + forged.length === 0) return [];
  if (expected.size > 0 && [...expected.keys()].every((path) => !actual.has(path))) {
    const message = `The reviewed code did not arrive: ${what.toLowerCase()} leaves out ${namedPaths([...expected.keys()])}.`;
    return [{ severity: 'violation', message }];
  }

  // A person who settled a conflict, or a rebase onto other versions of the files, explains a difference.
  const blobBefore = (line?: string) => line?.split(' ')[2];
  const isUnexplained = (path: string): boolean =>
    isByAgent(author) &&
    actual.has(path) &&
    (!expected.has(path) || blobBefore(expected.get(path)) === blobBefore(actual.get(path)));
  const unreviewed = [...new Set([...differing.filter(isUnexplained), ...forged])];
  if (unreviewed.length > 0) {
    const message = `${what} holds code that the reviewed commit ${reviewed} does not, in ${namedPaths(unreviewed)}.`;
    return [{ severity: 'violation', message }];
  }
  const message = `${what} was settled by hand or rebased, and differs from the reviewed change in ${namedPaths(differing)}.`;
  return [{ severity: 'warning', message }];
}

/**
 * The files that differ from the reviewed commit, and that only the squash changed since the base.
 */
async function notAsReviewed(idea: IdeaCode, reviewed: Reviewed, parent: string, squash: string) {
  const { git } = idea;
  const [commit, base] = [await git.commitOf(reviewed.commit), await git.commitOf(reviewed.base)];
  // What the idea's branch took in by a merge is no part of the squash.
  if (!commit || !base || (await git.lastCommit(['--merges', `${base}..${commit}`]))) return [];
  const [changed, byOthers, differing] = await Promise.all([
    codeChanges(idea, parent, squash),
    codeChanges(idea, base, parent),
    codeChanges(idea, commit, squash),
  ]);
  return [...changed.keys()].filter((path) => differing.has(path) && !byOthers.has(path));
}
