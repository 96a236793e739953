import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Lease, View } from '@plenum/core';
import { hasLinkedParent, readInside, statOf } from '../system/confined.js';
import type { DirtyPath } from '../system/git-repository.js';
import { readLent } from './read-lent.js';
import type { Prepare } from './setup.js';
import { discard, drawVeil, fromProject, isWithheld, settle, uncommittedIn } from './veil.js';
import type { Withheld } from './withheld.js';
import type { Worktree } from './worktree.js';

/** Lends a worktree that the caller has to itself until `release` is done. */
export async function lendWorktree(
  worktree: Worktree,
  view: View,
  withheld: Withheld,
  prepare: Prepare,
): Promise<Lease> {
  const { git, projectDir: dir, repository } = worktree;
  await settle(worktree);
  const head = await git.run(['rev-parse', 'HEAD']);
  const covered = await drawVeil(worktree, view, withheld);
  mkdirSync(dir, { recursive: true });

  const warnings: string[] = [];
  const purpose = `${head} ${view.setup ?? ''}`;
  if (view.setup && worktree.recall('prepared') !== purpose) {
    warnings.push(...(await prepare(view.setup, dir)));
    if (warnings.length === 0) worktree.remember('prepared', purpose);
  }

  /** No reviewer would see these, so they are no part of the work. */
  async function unreviewable(): Promise<DirtyPath[]> {
    await worktree.reconnect();
    worktree.unlockIndex();
    await takeBackCommits(worktree, head);
    return (await uncommittedIn(worktree)).filter(
      ({ path }) => !path.startsWith(repository.prefix) || isWithheld(worktree, path, withheld),
    );
  }

  return {
    dir,
    warnings,
    async changes() {
      const overlay = new Map(Object.entries(view.files ?? {}));
      const isAsLent = (path: string): boolean => {
        const reading = readInside(dir, path, Infinity);
        const lent = overlay.get(path)?.replace(/^\uFEFF/, '');
        return reading.status === 'read' && reading.text === lent;
      };
      const present = covered.flatMap((place) => filesAt(worktree.dir, place));
      const found = [...present, ...(await unreviewable()).map(({ path }) => path)];
      const paths = new Set([
        ...found.map((path) => fromProject(worktree, path)),
        ...overlay.keys(),
      ]);
      return [...paths].filter((path) => !isAsLent(path)).sort();
    },
    read: (path) => Promise.resolve(readLent(dir, view, path)),
    async release() {
      const dropped = await unreviewable();
      await discard(worktree, dropped);
      await settle(worktree);
    },
  };
}

/** An agent that commits or switches branch keeps its work, but Plenum makes the commit. */
async function takeBackCommits({ git, branch = '' }: Worktree, head: string): Promise<void> {
  const ref = `refs/heads/${branch}`;
  const now = await git.find(['rev-parse', 'HEAD', '--symbolic-full-name', 'HEAD']);
  if (now === `${head}\n${ref}`) return;
  await git.run(['symbolic-ref', 'HEAD', ref]);
  await git.run(['reset', '--quiet', head, '--']);
}

function filesAt(dir: string, path: string): string[] {
  const stats = hasLinkedParent(dir, path) ? undefined : statOf(join(dir, path));
  if (!stats?.isDirectory()) return stats ? [path] : [];
  return readdirSync(join(dir, path)).flatMap((name) => filesAt(dir, `${path}/${name}`));
}
