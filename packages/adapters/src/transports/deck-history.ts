import { DECK_DIR, decodeText, normalizeText, type PastVersion } from '@plenum/core';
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
  const input = commits.map((commit) => `${commit}:${file}\n`).join('');
  const { bytes } = await git.attempt(['cat-file', '--batch'], { input });

  let at = 0;
  return commits.map((commit) => {
    const start = bytes.indexOf('\n', at) + 1;
    // A commit that deleted the file gets a line that says so, and no content.
    const size = /^[0-9a-f]+ \w+ (\d+)\n$/.exec(bytes.toString('utf8', at, start))?.[1];
    const content = bytes.subarray(start, start + Number(size ?? 0));
    at = size === undefined ? start : start + content.length + 1;
    return { commit, text: normalizeText(decodeText(content) ?? '') };
  });
}
