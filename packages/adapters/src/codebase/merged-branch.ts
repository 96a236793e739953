import type { MergeProblem } from '@plenum/core';
import type { IdeaCode } from '../deck/code-paths.js';
import { branchHead } from '../system/git-repository.js';
import type { Git } from '../system/git.js';
import { codeDrift, type Reviewed } from './drift.js';
import { holdersOf, isReplayed } from './merges.js';

/**
 * Checks the branch as it was when it was merged into `target`, since it may be deleted by now.
 * Resolves to `undefined` if no merge in the first-parent history of `target` brought it in.
 */
export async function asMerged(
  idea: IdeaCode,
  reviewed: Reviewed,
  target: string,
): Promise<MergeProblem[] | undefined> {
  const { git, branch } = idea;
  const { commit } = reviewed;
  const range = `${commit}..${target}`;
  const holders = await holdersOf(git, commit, target);
  const oldestFirst = ['rev-list', '--first-parent', '--merges', '--reverse'];
  const listed = await git.run([...oldestFirst, '--format=%P%x00%s', range, '--']);

  for (const entry of `\n${listed}`.split('\ncommit ').slice(1)) {
    const [merge = '', parents = '', subject = ''] = entry.split(/[\n\0]/);
    const [kept = '', ...sides] = parents.split(' ');
    if (holders.has(kept)) break;
    const isNamed = sides.length === 1 && namesAsSource(subject, branch.name);
    // After a rebase the commit ids differ, so only the merge's subject identifies the branch.
    const head = sides.find((side) => holders.has(side)) ?? (isNamed ? sides[0] : undefined);
    if (head === undefined) continue;
    const isCopy = holders.has(head);
    if (!isCopy && (await git.isAncestor(head, commit))) continue;

    // The merge commit may have been amended. People fix a broken build that way, so it only warns.
    const added = `The merge ${merge.slice(0, 12)} changes code beyond what it merges, which no review has seen.`;
    const isPlain = await isReplayed(idea, { commit: head, onto: kept, copy: merge });
    const ofMerge: MergeProblem[] = isPlain ? [] : [{ severity: 'warning', message: added }];

    const own = await branchHead(git, branch.name);
    if (own !== undefined && (await git.isAncestor(head, own))) return ofMerge;
    if (!isNamed && !(await growsFrom(git, commit, head))) return ofMerge;
    const differs = async (trunks?: string[]) =>
      (await codeDrift(idea, reviewed, { head, trunks })) === 'changed';
    // It is a violation only if the extra code is on none of the trunks. Code that only the merge's
    // first parent lacked may have come from another copy of the base, so it only warns.
    const isSure = isNamed && isCopy && (await differs());
    if (!isSure && !(await differs([kept]))) return ofMerge;
    const what = `The merge ${merge.slice(0, 12)} of ${isNamed ? branch.name : `a branch that began as ${branch.name}`}`;
    const message = `${what} holds code that the reviewed commit ${commit} does not.`;
    return [{ severity: isSure ? 'violation' : 'warning', message }];
  }
  return undefined;
}

/** Whether a merge's subject, as git and the forges write it, names this branch as the source. */
function namesAsSource(subject: string, name: string): boolean {
  const [source = ''] = subject.split(' into ');
  const words = source.split(/[ ']/);
  return words[0] === 'Merge' && words.some((word) => `/${word}`.endsWith(`/${name}`));
}

/** Whether `head` continues from `commit`, and is not some other branch that took it in. */
async function growsFrom(git: Git, commit: string, head: string): Promise<boolean> {
  const line = await git.commits(['--first-parent', '--parents', head, `^${commit}`]);
  return line.at(-1)?.split(' ')[1] === commit;
}
