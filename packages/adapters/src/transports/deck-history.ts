import { DECK_DIR, decodeText, normalizeText, type PastVersion } from '@plenum/core';
import { objectsAt } from '../system/git-objects.js';
import type { Repository } from '../system/git-repository.js';
import { literal } from '../system/git.js';

/** Every committed version of a deck file up to a revision, oldest first. */
export async function deckHistory(
  { git, prefix }: Repository,
  path: string,
  revision = 'HEAD',
): Promise<PastVersion[]> {
  const file = `${prefix}${DECK_DIR}/${path}`;
  const order = ['--full-history', '--topo-order', '--reverse'];
  const commits = (await git.find(['rev-list', ...order, revision, '--', literal(file)]))?.split(
    '\n',
  );
  if (!commits) return [];
  const versions = await objectsAt(
    git,
    commits.map((commit) => `${commit}:${file}`),
  );
  return commits.map((commit, nth) => {
    const bytes = versions[nth]?.bytes;
    return { commit, text: normalizeText((bytes && decodeText(bytes)) ?? '') };
  });
}
