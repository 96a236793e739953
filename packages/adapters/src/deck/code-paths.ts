import { DECK_DIR, type CodeBranch } from '@plenum/core';
import { isUnder } from '../system/confined.js';
import type { Repository } from '../system/git-repository.js';
import { DIFF_TREES, literal } from '../system/git.js';

type Code = Pick<CodeBranch, 'alsoCode'>;

/** Marks a merge that only takes in the base branch, as merging the idea is about to anyway. */
export const CATCH_UP = 'Plenum-Catch-Up: yes';

/** Whether a path, relative to the project, is code for this idea. */
export function isCode(path: string, { alsoCode }: Code): boolean {
  return !isUnder(path, [DECK_DIR]) || isUnder(path, alsoCode);
}

/** The same for a path from the top of the repository. All that is outside the project is code. */
export function isCodeIn({ prefix }: Repository, path: string, branch: Code): boolean {
  return !path.startsWith(prefix) || isCode(path.slice(prefix.length), branch);
}

/** The project's code as pathspecs. An exclusion beats every inclusion, so it takes a look for each. */
export function codePathspecs({ prefix }: Repository, { alsoCode }: Code): string[][] {
  const outsideDeck = [prefix ? literal(prefix) : '.', `:(exclude,literal)${prefix}${DECK_DIR}`];
  const inDeck = alsoCode.map((path) => literal(prefix + path));
  return inDeck.length > 0 ? [outsideDeck, inDeck] : [outsideDeck];
}

export async function lastCodeCommit(repository: Repository, branch: CodeBranch, head: string) {
  const { git } = repository;
  const [outside, inside] = await Promise.all(
    codePathspecs(repository, branch).map((specs) =>
      git.find(['rev-list', '-1', head, '--', ...specs]),
    ),
  );
  if (outside && inside) return (await git.isAncestor(inside, outside)) ? outside : inside;
  return outside ?? inside ?? git.find(['rev-list', '-1', '--max-parents=0', head, '--']);
}

/** The changed lines, without the positions and blob ids that a rebase shifts. */
export async function changedLines(
  { git }: Repository,
  from: string,
  to: string,
  pathspecs: readonly string[],
): Promise<string> {
  const patch = await git.run([...DIFF_TREES, '-U0', '--binary', from, to, '--', ...pathspecs]);
  return patch.replace(/^(?:index |@@ )[^\n]*\n/gm, '');
}
