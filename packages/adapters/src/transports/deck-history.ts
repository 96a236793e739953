import { DECK_DIR, type PastVersion } from '@plenum/core';
import { textsAt } from '../deck/record-home.js';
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
  const listed = await git.find(['rev-list', ...order, revision, '--', literal(file)]);
  const commits = listed?.split('\n') ?? [];
  const names = commits.map((commit) => `${commit}:${file}`);
  const texts = await textsAt(git, names);
  return commits.map((commit, nth) => ({ commit, text: texts[nth] ?? '' }));
}
