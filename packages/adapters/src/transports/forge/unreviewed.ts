import { codeBranch } from '@plenum/core';
import { isCodeIn } from '../../deck/code-paths.js';
import { emptyTree } from '../../system/git-repository.js';
import { namedPaths } from '../../system/named-paths.js';
import { unmerged, type IdeaRefs, type IdeaLocation } from './idea-refs.js';

const MOST_NAMED = 10;

/** The code that merging `head` would bring into the base, and where the two parted. */
export async function codeOn(
  { repository }: IdeaRefs,
  slug: string,
  head: string,
  baseHead?: string,
) {
  const { git } = repository;
  const fork = baseHead && (await git.find(['merge-base', baseHead, head]));
  const from = fork ?? (await emptyTree(git));
  const idea = { ...repository, branch: codeBranch(slug) };
  const paths = (await git.changedPaths(from, head)).filter((path) => isCodeIn(idea, path));
  return { fork, paths };
}

/** Describes any code that no review would show: on the design's branch, or outside the project. */
export async function unreviewedCode(
  refs: IdeaRefs,
  slug: string,
  where: IdeaLocation,
): Promise<string | undefined> {
  const { prefix } = refs.repository;
  for (const branch of unmerged(where)) {
    const isDesign = branch.stage === 'design';
    const { paths } = await codeOn(refs, slug, branch.head, where.baseHead);
    const unseen = paths.filter((path) => isDesign || !path.startsWith(prefix));
    if (unseen.length === 0) continue;
    const files = namedPaths(unseen, MOST_NAMED);
    const wayOut = isDesign
      ? `Code is reviewed on ${await refs.branchName(slug, 'implementation', where)}, once the implementation has begun.`
      : `Reviews cover only ${prefix}.`;
    return `${branch.name} changes code that no review shows: ${files}. Revert that on ${branch.name} and push. ${wayOut}`;
  }
  return undefined;
}
