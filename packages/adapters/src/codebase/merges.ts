import { isCodeIn, type IdeaCode } from '../deck/code-paths.js';
import { DIFF_TREES, type Git } from '../system/git.js';
import { trunksOf } from './trunks.js';

/**
 * `automatic`: as git merges it. `resolved`: edited by hand, but only in files that conflicted.
 * `rewritten`: other files were edited too. `unknown`: this version of git cannot tell.
 */
type HowMerged = 'automatic' | 'resolved' | 'rewritten' | 'unknown';

/** Compares the code of a merge commit with what git makes of its parents by itself. */
export async function howMerged(idea: IdeaCode, merge: string): Promise<HowMerged> {
  const { git } = idea;
  const [ours, theirs, ...more] = (await git.run(['rev-parse', `${merge}^@`])).split('\n');
  const fork = ours && theirs && (await git.find(['merge-base', ours, theirs]));
  if (!ours || !theirs || !fork || more.length > 0) return 'unknown';
  const changes = (from: string, to: string) => codeChanges(idea, from, to);

  // A shortcut that works with any git, and suffices if the two sides changed different files.
  const [before, after] = await Promise.all([changes(fork, ours), changes(theirs, merge)]);
  if (JSON.stringify([...before]) === JSON.stringify([...after])) return 'automatic';

  const redone = await mergeAgain(git, ours, theirs);
  if (!redone) return 'unknown';
  const { tree, conflicts } = redone;
  if ([...(await changes(tree, merge)).keys()].some((path) => !conflicts.includes(path)))
    return 'rewritten';
  return conflicts.some((path) => isCodeIn(idea, path)) ? 'resolved' : 'automatic';
}

/**
 * `offered`: the code files that merging `side` into `kept` should change. `dropped`: those of them
 * that the merge left unchanged.
 */
export async function droppedBy(
  idea: IdeaCode,
  { merge, kept, side }: { merge: string; kept: string; side: string },
): Promise<{ offered: string[]; dropped: string[] }> {
  const changes = (from: string, to: string) => codeChanges(idea, from, to);
  const fork = await idea.git.find(['merge-base', kept, side]);
  if (fork === undefined) return { offered: [], dropped: [] };
  const [made, taken] = await Promise.all([changes(fork, side), changes(kept, merge)]);
  let offered = [...made.keys()];
  if (offered.some((path) => !taken.has(path))) {
    // `kept` may have had that change already.
    const redone = await mergeAgain(idea.git, kept, side);
    const lacking = await changes(kept, redone?.tree ?? side);
    offered = offered.filter((path) => lacking.has(path));
  }
  return { offered, dropped: offered.filter((path) => !taken.has(path)) };
}

/** Whether a merge commit does nothing but take in code that the base has. */
export async function onlyTakesInBase(idea: IdeaCode, merge: string): Promise<boolean> {
  const { heads } = await trunksOf(idea, `${merge}^`);
  const offBase = await idea.git.commits(['-1', `${merge}^2`, '--not', ...heads]);
  return offBase.length === 0 && (await howMerged(idea, merge)) === 'automatic';
}

/** The commit and its descendants in the history of `target`. */
export async function holdersOf(git: Git, commit: string, target: string): Promise<Set<string>> {
  return new Set([commit, ...(await git.commits(['--ancestry-path', `${commit}..${target}`]))]);
}

/** The code files that differ, each with its modes and blobs. */
export async function codeChanges(idea: IdeaCode, from: string, to: string) {
  const fields = await idea.git.list([...DIFF_TREES, '-z', from, to]);
  const changes = new Map<string, string | undefined>();
  for (const [at, path] of fields.entries()) {
    if (at % 2 === 1 && isCodeIn(idea, path)) changes.set(path, fields[at - 1]);
  }
  return changes;
}

/** Merges two commits without a worktree, to see what git does by itself. Needs git 2.38. */
async function mergeAgain(git: Git, ours: string, theirs: string) {
  const redo = ['merge-tree', '--write-tree', '--name-only', '--no-messages', '-z', ours, theirs];
  const [tree = '', ...conflicts] = (await git.attempt(redo)).text.split('\0').filter(Boolean);
  return /^[0-9a-f]{40,64}$/.test(tree) ? { tree, conflicts } : undefined;
}

/**
 * Whether `copy` is what git gets by applying `commit` to `onto`. Comparing changed lines is not
 * enough, since the same lines may have been put in another place.
 */
export async function isReplayed(
  idea: IdeaCode,
  { commit, onto, copy }: { commit: string; onto: string; copy: string },
): Promise<boolean> {
  const redone = await mergeAgain(idea.git, onto, commit);
  if (!redone) return true;
  const own = await codeChanges(idea, onto, copy);
  const differing = await codeChanges(idea, redone.tree, copy);
  return [...differing.keys()].every((path) => !own.has(path) || redone.conflicts.includes(path));
}
