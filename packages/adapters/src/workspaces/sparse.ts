import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { DECK_DIR, PlenumError, shellWord } from '@plenum/core';
import { statOf } from '../system/confined.js';
import { globOf } from '../system/file-names.js';
import type { Repository } from '../system/git-repository.js';
import type { Git } from '../system/git.js';
import { linkTo } from './private-repository.js';
import { indexEntries } from './project-files.js';

// A workspace of a sparse checkout is as sparse as the user's, but always holds what the idea
// changed: reviewers and checks must see all of that.

/** The id of each entry that the user's sparse patterns leave out, by its path from the top. */
export async function leftOutBySparse({ git, gitDir }: Repository): Promise<Map<string, string>> {
  if (!existsSync(join(gitDir, 'info/sparse-checkout'))) return new Map();
  if ((await git.find(['config', '--bool', 'core.sparseCheckout'])) !== 'true') return new Map();
  const skipped = await indexEntries(git, ({ isSkipped }) => isSkipped);
  return new Map(skipped.map(({ path, id }) => [path, id]));
}

/**
 * Refuses a sparse checkout that leaves out deck files: they would seem missing, and be
 * overwritten.
 */
export async function refuseHiddenDeck(repository: Repository): Promise<void> {
  const deck = repository.prefix + DECK_DIR;
  const paths = [...(await leftOutBySparse(repository)).keys()];
  if (!paths.some((path) => path.startsWith(`${deck}/`))) return;
  throw new PlenumError(
    'DECK_NOT_CHECKED_OUT',
    `Your sparse checkout leaves out files of ${deck}/.`,
    {
      next: `Run \`git sparse-checkout add ${shellWord(deck)}\` in ${repository.git.dir}, then try again.`,
    },
  );
}

/** Adds the deck, and what `revision` changed, to the patterns that git gave a new worktree. */
export async function includeIdea(
  { git, prefix }: Repository,
  gitDir: string,
  revision: string,
): Promise<void> {
  if (!existsSync(join(gitDir, 'info/sparse-checkout'))) return;
  // The patterns of a cone mean the same outside cone mode, where single files can be added.
  const plain = '\n[core]\n\tsparseCheckoutCone = false\n[index]\n\tsparse = false\n';
  appendFileSync(join(gitDir, 'config.worktree'), plain);
  const fork = (await git.find(['merge-base', 'HEAD', revision])) ?? revision;
  const changed = await git.changedPaths(fork, revision);
  includePaths(gitDir, changed, `/${globOf(prefix + DECK_DIR)}/**`);
}

/** Adds paths to the sparse patterns, since git refuses to commit a file outside them. */
export function includePaths(gitDir: string, paths: readonly string[], ...more: string[]): void {
  const file = join(gitDir, 'info/sparse-checkout');
  const patterns = [...paths.map((path) => `/${globOf(path)}`), ...more];
  if (patterns.length > 0 && existsSync(file)) appendFileSync(file, `\n${patterns.join('\n')}\n`);
}

/**
 * Brings the user's index in line after an agent changed its private repository's sparse patterns.
 * A file that the new patterns hid is restored. One that the agent deleted counts as deleted, even
 * outside the user's patterns.
 */
export async function carryOverSparse(git: Git, privateDir: string, gitDir: string): Promise<void> {
  if (!existsSync(join(privateDir, 'info/sparse-checkout'))) return;
  const entriesIn = async (dir: string) => {
    linkTo(git.dir, dir);
    return new Map((await indexEntries(git)).map((entry) => [entry.path, entry]));
  };
  const isAbsent = (path: string): boolean => !statOf(join(git.dir, path));
  const unskip = ['update-index', '--no-skip-worktree'];

  const own = await entriesIn(gitDir);
  const agents = await entriesIn(privateDir);
  // The agent removed its index, so there is nothing to compare.
  if (agents.size === 0) return;
  const hidden = [...agents.values()]
    .filter(({ path, isSkipped }) => isSkipped && isAbsent(path))
    .filter(({ path, id }) => !own.get(path)?.isSkipped || own.get(path)?.id !== id)
    .map(({ path }) => path);
  await git.feed(unskip, hidden);
  await git.feed(['checkout-index', '-f'], hidden);

  const deleted = [...own.values()]
    .filter(({ path, isSkipped }) => isSkipped && !agents.get(path)?.isSkipped && isAbsent(path))
    .map(({ path }) => path);
  linkTo(git.dir, gitDir);
  includePaths(gitDir, deleted);
  await git.feed(unskip, deleted);
}
