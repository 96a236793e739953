import type { CodeBranch, MergeProblem } from '@plenum/core';
import { changedLines, type IdeaCode } from '../deck/code-paths.js';
import { branchHead } from '../system/git-repository.js';
import { literal, type Git } from '../system/git.js';
import { namedPaths } from '../system/named-paths.js';
import { codeTip } from './code-history.js';
import { codeDrift, type Reviewed } from './drift.js';
import { asMerged } from './merged-branch.js';
import { codeChanges, droppedBy, holdersOf, howMerged } from './merges.js';
import { asSquashed } from './squash.js';
import { trunksOf } from './trunks.js';

/**
 * Finds what `codeDrift` cannot: unreviewed code on a remote's copy of the branch or in a merge,
 * and reviewed code that a merge left out.
 */
export async function mergeProblems(idea: IdeaCode, reviewed: Reviewed): Promise<MergeProblem[]> {
  const { git, branch } = idea;
  const [commit, base, tip, checkedOut, squashed] = await Promise.all([
    git.commitOf(reviewed.commit),
    git.commitOf(reviewed.base),
    codeTip(idea),
    git.commitOf('HEAD'),
    asSquashed(idea, reviewed),
  ]);
  // Only an idea that Plenum began, and so has a base, is sure to have had this branch.
  const isGone = tip === undefined && reviewed.base !== undefined;
  if (commit === undefined) return squashed ?? (isGone ? [notCompared(branch, reviewed)] : []);
  const { heads, isPinned } = await trunksOf(idea, commit);

  const onBranch = await hiddenOnBranch(idea, base ?? commit, heads);
  const drift = (strict: boolean) => codeDrift(idea, reviewed, { strict });
  if (!isPinned && (await drift(true)) === 'changed' && (await drift(false)) !== 'changed') {
    onBranch.push(`${branch.name} holds code from a branch that may not be its base.`);
  }
  const severity = isPinned ? 'violation' : 'warning';
  const problems = onBranch.map((message): MergeProblem => ({ severity, message }));

  problems.push(...(await onRemotes(idea, { ...reviewed, commit })), ...(squashed ?? []));

  const found = new Map<string, MergeProblem>();
  let isMerged = squashed !== undefined;
  for (const target of new Set([...heads, ...(checkedOut ? [checkedOut] : [])])) {
    const merged = await asMerged(idea, { commit, base }, target);
    isMerged ||= merged !== undefined;
    for (const problem of merged ?? []) found.set(problem.message, problem);
    // After a rebase, it is the branch's tip that gets merged.
    for (const code of new Set([commit, tip ?? commit])) {
      for (const problem of await notArrived(idea, code, target))
        found.set(problem.message, problem);
    }
  }
  if (isGone && !isMerged) {
    problems.push(...(await withoutBranch(idea, { commit, base }, heads)));
  }
  return [...problems, ...found.values()];
}

/** With no branch and no merge, the code was fast-forwarded or squashed, or is elsewhere. */
async function withoutBranch(
  idea: IdeaCode,
  reviewed: Reviewed,
  trunks: string[],
): Promise<MergeProblem[]> {
  const { git, branch } = idea;
  const { commit, base } = reviewed;
  for (const trunk of trunks) if (await git.isAncestor(commit, trunk)) return [];
  const head = await git.commitOf('HEAD');
  if (head !== undefined && (await git.isAncestor(commit, head))) {
    if ((await codeDrift(idea, reviewed, { head })) === 'none') return [];
    // Only a warning: HEAD may be the base branch, which moved on after a fast-forward.
    const message = `${branch.name} is not here, and HEAD holds code that the reviewed commit ${commit} does not.`;
    return [{ severity: 'warning', message }];
  }
  for (const target of new Set([...trunks, ...(head ? [head] : [])])) {
    if (base !== undefined && (await wasCopied(base, target))) return [];
  }
  return [notCompared(branch, reviewed)];

  async function wasCopied(kept: string, target: string): Promise<boolean> {
    const change = { kept, side: commit, range: `${kept}..${target}` };
    for (const path of (await codeChanges(idea, kept, commit)).keys()) {
      if (!(await cameLater(git, path, change))) return false;
    }
    return true;
  }
}

function notCompared({ name }: CodeBranch, { commit }: Reviewed): MergeProblem {
  const message = `The code cannot be compared with the reviewed commit ${commit}: neither ${name} nor a merge of that commit is here. Fetch the branch, or give it its name back.`;
  return { severity: 'warning', message };
}

/** A pull request merges the remote's copy of the branch, which may be ahead of the local one. */
async function onRemotes(idea: IdeaCode, reviewed: Reviewed) {
  const { git, branch } = idea;
  const own = (await branchHead(git, branch.name)) ?? reviewed.commit;
  const format = '--format=%(objectname) %(refname:lstrip=2)';
  const listed = await git.find(['for-each-ref', format, `refs/remotes/*/${branch.name}`]);
  const problems: MergeProblem[] = [];
  for (const [head = '', name = ''] of listed?.split('\n').map((it) => it.split(' ')) ?? []) {
    const isOlder =
      (await git.isAncestor(head, own)) || (await git.isAncestor(head, reviewed.commit));
    if (isOlder || (await codeDrift(idea, reviewed, { head })) !== 'changed') continue;
    // Without the reviewed commit, it may be someone else's branch of the same name.
    const isCopy = await git.isAncestor(reviewed.commit, head);
    const message = `${name} holds code that the reviewed commit ${reviewed.commit} does not.`;
    problems.push({ severity: isCopy ? 'violation' : 'warning', message });
  }
  return problems;
}

/** The changes that merging the branch would make to its base, and that no review showed. */
async function hiddenOnBranch(idea: IdeaCode, base: string, trunks: string[]) {
  const { git, prefix, branch } = idea;
  const head = await branchHead(git, branch.name);
  if (head === undefined) return [];
  const problems = [];
  const own = [head, `^${base}`];
  for (const [merge = '', kept = '', side = ''] of await mergesOnLine(git, own)) {
    const { offered, dropped } = await droppedBy(idea, { merge, kept, side });
    const dropsAll = dropped.length > 0 && dropped.length === offered.length;
    if (!dropsAll || (await howMerged(idea, merge)) === 'resolved') continue;
    problems.push(
      `The merge ${merge.slice(0, 12)} on ${branch.name} drops what it took in, so merging the branch undoes changes to ${namedPaths(dropped)}.`,
    );
  }
  const outside = ['.', `:(exclude,literal)${prefix}`];
  if (prefix && (await git.lastCommit(['--no-merges', ...own, '--not', ...trunks], outside))) {
    problems.push(`${branch.name} changes files outside ${prefix}, which no review shows.`);
  }
  return problems;
}

/** The merges that brought `code` into the history of `target`, and left its changes out. */
async function notArrived(idea: IdeaCode, code: string, target: string) {
  const { git, branch } = idea;
  const holders = await holdersOf(git, code, target);
  const problems: MergeProblem[] = [];
  // First parents only: what another branch did when it merged the code is not this idea's concern.
  for (const [merge = '', ...parents] of await mergesOnLine(git, [`${code}..${target}`])) {
    const [kept = ''] = parents;
    const side = parents.find((parent) => holders.has(parent));
    if (side === undefined || side === kept) continue;
    const { offered, dropped } = await droppedBy(idea, { merge, kept, side });
    const lost = [];
    for (const path of dropped) {
      if (!(await cameLater(git, path, { kept, side, range: `${merge}..${target}` })))
        lost.push(path);
    }
    if (lost.length === 0) continue;
    // Keeping one's own side of some files is an ordinary way to settle a conflict.
    const [severity, what] =
      lost.length === offered.length
        ? (['violation', 'The reviewed code did not arrive'] as const)
        : (['warning', 'Some of the reviewed code did not arrive'] as const);
    const message = `${what}: the merge ${merge.slice(0, 12)} of ${branch.name} left out ${namedPaths(lost)}.`;
    problems.push({ severity, message });
  }
  return problems;
}

/** Whether a later commit makes the same change to the file, as a cherry-pick or a checkout does. */
async function cameLater(
  git: Git,
  path: string,
  { kept, side, range }: { kept: string; side: string; range: string },
): Promise<boolean> {
  const lines = (from: string, to: string) => changedLines(git, from, to, [literal(path)]);
  const later = await git.find(['rev-list', range, '--', literal(path)]);
  if (later === undefined) return false;
  const change = await lines(await git.run(['merge-base', kept, side]), side);
  for (const commit of later.split('\n')) {
    const made = await Promise.all([lines(`${commit}^`, commit), lines(kept, commit)]);
    if (made.includes(change) || (await lines(side, commit)) === '') return true;
  }
  return false;
}

/** Each merge along the first parents, followed by its parents. */
async function mergesOnLine(git: Git, range: string[]): Promise<string[][]> {
  const list = ['rev-list', '--merges', '--parents', '--first-parent'];
  const merges = await git.find([...list, ...range, '--']);
  return merges?.split('\n').map((line) => line.split(' ')) ?? [];
}
