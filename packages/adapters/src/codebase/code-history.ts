import { CATCH_UP, isCode, lastCodeCommit, type IdeaCode } from '../deck/code-paths.js';
import { branchHead, emptyTree } from '../system/git-repository.js';
import { DIFF_TREES, literal, type Git } from '../system/git.js';
import { IGNORE_FILE, type Withheld } from '../workspaces/withheld.js';
import { onlyTakesInBase } from './merges.js';

const PATHS_PER_COMMAND = 400;
const FIND_CATCH_UP = ['rev-list', '--no-walk', '--merges', `--grep=^${CATCH_UP}$`];

/** Caches the last answer of `codeTip`, which is called before and after each publication. */
const lastTips = new WeakMap<Git, { question: string; tip: string }>();

/**
 * The last commit that changed the idea's code, on its branch or else up to `copy`. Merges that
 * only take in the base are skipped.
 */
export async function codeTip(idea: IdeaCode, copy?: string): Promise<string | undefined> {
  const { git, branch } = idea;
  const head = copy ?? (await branchHead(git, branch.name));
  if (head === undefined) return undefined;
  const question = JSON.stringify([head, branch.alsoCode]);
  const last = lastTips.get(git);
  if (last?.question === question) return last.tip;
  let tip = await lastCodeCommit(idea, head);
  while (tip !== undefined && (await git.find([...FIND_CATCH_UP, tip, '--']))) {
    // Anyone can write the trailer, so check the merge. Not cached: fetching the base can change
    // it.
    if (!(await onlyTakesInBase(idea, tip))) return tip;
    tip = await lastCodeCommit(idea, `${tip}^`);
  }
  if (tip !== undefined) lastTips.set(git, { question, tip });
  return tip;
}

/** The diff that reviewers see: code only, with withheld files named but not shown. */
export async function codeDiff(
  { git, prefix, branch }: IdeaCode,
  range: { commit: string; base: string | undefined },
  withheld: Withheld,
): Promise<string | undefined> {
  const commit = await git.commitOf(range.commit);
  if (commit === undefined) return undefined;
  const base = await git.commitOf(range.base);
  const from = (await git.find(['merge-base', base ?? 'HEAD', commit])) ?? (await emptyTree(git));
  // A plumbing command, so the user's diff tools and colours do not affect it.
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
