import type { Drift } from '@plenum/core';
import { changedLines, codePathspecs, type IdeaCode } from '../deck/code-paths.js';
import { branchHead, currentBranch } from '../system/git-repository.js';
import { codeTip } from './code-history.js';
import { howMerged, isReplayed } from './merges.js';
import { trunksOf } from './trunks.js';

export interface Reviewed {
  commit: string;
  base: string | undefined;
}

/**
 * Whether the branch's code has changed since the review. Merging in the base, rebasing or
 * squashing is no change. `strict`: if the idea names no base, do not assume that the checked-out
 * branch is one. `head`: judge this commit instead of the branch. `trunks`: the only commits that
 * may be merged in.
 */
export async function codeDrift(
  idea: IdeaCode,
  reviewed: Reviewed,
  { strict = false, head, trunks }: { strict?: boolean; head?: string; trunks?: string[] } = {},
): Promise<Drift> {
  const { git, branch } = idea;
  const tip = await codeTip(idea, head);
  if (tip === undefined) return 'none';
  const commit = await git.commitOf(reviewed.commit);
  if (commit === undefined) return 'unknown';
  if (await git.isAncestor(tip, commit)) return sameTree(commit, tip);

  const { heads, isPinned } = await trunksOf(idea, commit);
  const knowsBase = strict || isPinned;
  const current = knowsBase ? undefined : await currentBranch(git);
  const checkedOut = current && current !== branch.name && (await branchHead(git, current));
  const elsewhere = ['--not', ...(trunks ?? [...heads, ...(checkedOut ? [checkedOut] : [])])];

  if (await git.isAncestor(commit, tip)) {
    const since = [tip, `^${commit}`];
    if ((await hasCode([...since, '--first-parent'])) || (await hasCode([...since, ...elsewhere])))
      return 'changed';
    for (const merge of await git.commits(['--merges', ...since, ...elsewhere])) {
      if ((await howMerged(idea, merge)) === 'rewritten') return 'changed';
    }
    return 'none';
  }

  const base = (await git.commitOf(reviewed.base)) ?? (await git.find(['merge-base', commit, tip]));
  if (base === undefined) return 'unknown';
  const change = await patchOf(base, commit);
  const most = Number(await git.run(['rev-list', '--count', `${base}..${commit}`]));
  for (const start of await git.commits(['--first-parent', '--skip=1', `-${most}`, tip])) {
    if ((await patchOf(start, tip)) !== change) continue;
    if (!(await isReplayed(idea, { commit, onto: start, copy: tip }))) continue;
    // Merging the branch also brings in what it was rebased onto, so that must be the base's code.
    if (!knowsBase || !(await hasCode([start, `^${base}`, ...elsewhere]))) return 'none';
  }
  return sameTree(commit, tip);

  async function hasCode(range: string[]): Promise<boolean> {
    const looks = codePathspecs(idea).map((it) => git.commits(['-1', '--no-merges', ...range], it));
    return (await Promise.all(looks)).flat().length > 0;
  }

  async function sameTree(one: string, other: string): Promise<Drift> {
    return (await patchOf(one, other)) === '' ? 'none' : 'changed';
  }

  async function patchOf(from: string, to: string): Promise<string> {
    const parts = codePathspecs(idea).map((paths) => changedLines(git, from, to, paths));
    return (await Promise.all(parts)).join('');
  }
}
