import { DECK_DIR, type CodeBranch, type Drift } from '@plenum/core';
import type { Repository } from '../system/git-repository.js';
import { literal } from '../system/git.js';
import { codeTip } from './code-history.js';
import { howMerged, trunksOf } from './merges.js';

/** A branch may take in its base, or be rebased or squashed, and still hold the reviewed change. */
export async function codeDrift(
  repository: Repository,
  branch: CodeBranch,
  reviewed: { commit: string; base: string | undefined },
): Promise<Drift> {
  const { git, prefix } = repository;
  const tip = await codeTip(repository, branch);
  if (tip === undefined) return 'none';
  const commit = await git.commitOf(reviewed.commit);
  if (commit === undefined) return 'unknown';
  // An exclusion beats every inclusion, so the deck's own code needs a look of its own.
  const code = [
    [prefix ? literal(prefix) : '.', `:(exclude,literal)${prefix}${DECK_DIR}`],
    ...branch.alsoCode.map((path) => [literal(prefix + path)]),
  ];
  const ofCode = async (args: string[]): Promise<string> =>
    (await Promise.all(code.map((paths) => git.run([...args, '--', ...paths])))).join('');

  if (await git.isAncestor(tip, commit)) return sameTree(commit, tip);
  if (await git.isAncestor(commit, tip)) {
    const since = ['rev-list', '-1', '--no-merges', tip, `^${commit}`];
    const elsewhere = ['--not', ...(await trunksOf(repository, branch, commit))];
    const added = await Promise.all([
      ofCode([...since, '--first-parent']),
      ofCode([...since, ...elsewhere]),
    ]);
    if (added.join('') !== '') return 'changed';
    const merges = await git.run(['rev-list', '--merges', tip, `^${commit}`, ...elsewhere, '--']);
    for (const merge of merges.split('\n').filter(Boolean)) {
      if ((await howMerged(repository, branch, merge)) === 'rewritten') return 'changed';
    }
    return 'none';
  }

  const given = reviewed.base === undefined ? undefined : await git.commitOf(reviewed.base);
  const base = given ?? (await git.find(['merge-base', commit, tip]));
  if (base === undefined) return 'unknown';
  const change = await patchOf(base, commit);
  const most = Number(await git.run(['rev-list', '--count', `${base}..${commit}`]));
  const starts = await git.run(['rev-list', '--first-parent', '--skip=1', `-${most}`, tip]);
  for (const start of starts.split('\n').filter(Boolean)) {
    if ((await patchOf(start, tip)) === change) return 'none';
  }
  return sameTree(commit, tip);

  async function sameTree(one: string, other: string): Promise<Drift> {
    return (await patchOf(one, other)) === '' ? 'none' : 'changed';
  }

  /** The changed lines, without the positions and blob ids that a rebase shifts. */
  async function patchOf(from: string, to: string): Promise<string> {
    const patch = await ofCode(['diff-tree', '-r', '-U0', '--binary', from, to]);
    return patch.replace(/^(?:index |@@ )[^\n]*\n/gm, '');
  }
}
