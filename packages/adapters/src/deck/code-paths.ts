import { DECK_DIR, type CodeBranch } from '@plenum/core';
import { isUnder } from '../system/confined.js';
import type { Repository } from '../system/git-repository.js';
import { DIFF_TREES, literal, type Git } from '../system/git.js';

/** A repository, with the branch that holds one idea's code. */
export interface IdeaCode extends Repository {
  branch: CodeBranch;
}

/** The trailer of a merge that only brings the base branch into an idea's branch. */
export const CATCH_UP = 'Plenum-Catch-Up: yes';

/** Whether a path, relative to the project, is code for this idea. */
export function isCode(path: string, { alsoCode }: Pick<CodeBranch, 'alsoCode'>): boolean {
  return !isUnder(path, [DECK_DIR]) || isUnder(path, alsoCode);
}

/** The same for a path from the top of the repository. All that is outside the project is code. */
export function isCodeIn({ prefix, branch }: IdeaCode, path: string): boolean {
  return !path.startsWith(prefix) || isCode(path.slice(prefix.length), branch);
}

/**
 * The project's code as lists of pathspecs, one for each git call. Code inside the deck needs its
 * own call, because an exclusion overrides every inclusion.
 */
export function codePathspecs({ prefix, branch }: IdeaCode): string[][] {
  const outsideDeck = [prefix ? literal(prefix) : '.', `:(exclude,literal)${prefix}${DECK_DIR}`];
  const inDeck = branch.alsoCode.map((path) => literal(prefix + path));
  return inDeck.length > 0 ? [outsideDeck, inDeck] : [outsideDeck];
}

export async function lastCodeCommit(idea: IdeaCode, head: string) {
  const { git } = idea;
  const looks = codePathspecs(idea).map((specs) => git.lastCommit([head], specs));
  const [outside, inside] = await Promise.all(looks);
  if (outside && inside) return (await git.isAncestor(inside, outside)) ? outside : inside;
  return outside ?? inside ?? git.lastCommit(['--max-parents=0', head]);
}

/** The changed lines, without the positions and blob ids that a rebase shifts. */
export async function changedLines(git: Git, from: string, to: string, pathspecs: string[]) {
  const patch = await git.run([...DIFF_TREES, '-U0', '--binary', from, to, '--', ...pathspecs]);
  return patch.replace(/^(?:index |@@ )[^\n]*\n/gm, '');
}
