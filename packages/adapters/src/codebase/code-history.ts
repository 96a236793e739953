import type { CodeBranch } from '@plenum/core';
import { CATCH_UP, isCode, lastCodeCommit } from '../deck/code-paths.js';
import { branchHead, type Repository } from '../system/git-repository.js';
import { DIFF_TREES, literal } from '../system/git.js';
import { IGNORE_FILE, type Withheld } from '../workspaces/withheld.js';
import { onlyTakesInBase } from './merges.js';

const PATHS_PER_COMMAND = 400;

/** The tip is asked for around each publication, and the history below a commit never changes. */
const lastTips = new WeakMap<Repository, { question: string; tip: string }>();

export async function codeTip(
  repository: Repository,
  branch: CodeBranch,
  copy?: string,
): Promise<string | undefined> {
  const head = copy ?? (await branchHead(repository.git, branch.name));
  if (head === undefined) return undefined;
  const question = JSON.stringify([head, branch.alsoCode]);
  const last = lastTips.get(repository);
  if (last?.question === question) return last.tip;
  let tip = await lastCodeCommit(repository, branch, head);
  while (tip !== undefined && (await claimsCatchUp(repository, tip))) {
    // Anyone can write the trailer. This answer is not kept, since a fetch of the base can change it.
    if (!(await onlyTakesInBase(repository, branch, tip))) return tip;
    tip = await lastCodeCommit(repository, branch, `${tip}^`);
  }
  if (tip !== undefined) lastTips.set(repository, { question, tip });
  return tip;
}

async function claimsCatchUp({ git }: Repository, commit: string): Promise<boolean> {
  const search = ['rev-list', '--no-walk', '--merges', `--grep=^${CATCH_UP}$`, commit, '--'];
  return (await git.find(search)) !== undefined;
}

export async function codeDiff(
  { git, prefix }: Repository,
  branch: CodeBranch,
  range: { commit: string; base: string | undefined },
  withheld: Withheld,
): Promise<string | undefined> {
  const commit = await git.commitOf(range.commit);
  if (commit === undefined) return undefined;
  const base = range.base === undefined ? undefined : await git.commitOf(range.base);
  const from =
    (await git.find(['merge-base', base ?? 'HEAD', commit])) ??
    (await git.run(['hash-object', '-t', 'tree', '--stdin']));
  // Plumbing, which the user's diff tools and colours do not touch.
  const diff = ['-c', 'core.quotePath=false', ...DIFF_TREES, from, commit];
  if (prefix) diff.push(`--relative=${prefix}`);

  const changed = (await git.list([...diff, '--name-only', '-z'])).filter((path) =>
    isCode(path, branch),
  );
  const shown = changed.filter((path) => !withheld(path)).map((path) => literal(prefix + path));
  const parts = changed
    .filter((path) => withheld(path))
    .map((path) => `# Changed, but left out as sensitive or listed in ${IGNORE_FILE}: ${path}`);
  for (let at = 0; at < shown.length; at += PATHS_PER_COMMAND) {
    parts.push(
      await git.run([...diff, '-p', '-M', '--', ...shown.slice(at, at + PATHS_PER_COMMAND)]),
    );
  }
  return parts.map((part) => `${part}\n`).join('');
}
