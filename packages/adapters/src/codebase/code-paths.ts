import { DECK_DIR, type CodeBranch } from '@plenum/core';
import { isUnder } from '../system/confined.js';
import type { Repository } from '../system/git-repository.js';
import { literal } from '../system/git.js';

type Code = Pick<CodeBranch, 'alsoCode'>;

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

/** The changed lines, without the positions and blob ids that a rebase shifts. */
export async function changedLines(
  { git }: Repository,
  from: string,
  to: string,
  pathspecs: readonly string[],
): Promise<string> {
  const patch = await git.run(['diff-tree', '-r', '-U0', '--binary', from, to, '--', ...pathspecs]);
  return patch.replace(/^(?:index |@@ )[^\n]*\n/gm, '');
}
