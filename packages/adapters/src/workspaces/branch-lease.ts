import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Lease, View } from '@plenum/core';
import { hasLinkedParent, isUnder, readInside, statOf } from '../system/confined.js';
import type { DirtyPath } from '../system/git-repository.js';
import { readLent } from './read-lent.js';
import { entriesOf } from './remove-tree.js';
import type { Prepare } from './setup.js';
import { linkLeadsOut } from './sources.js';
import { restoreSubmodules } from './submodule-checkouts.js';
import { missingSubmodule } from './submodules.js';
import {
  applyView,
  discard,
  fromProject,
  isWithheld,
  settle,
  uncommittedIn,
} from './temporary-changes.js';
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
  const inProject = (paths: string[]): string[] => paths.map((it) => fromProject(worktree, it));
  const edited = (await uncommittedIn(worktree)).map(({ path }) => path);
  const covered = await applyView(worktree, view, withheld);
  const links = new Set<string>();
  const hides = (path: string): boolean => {
    if (linkLeadsOut(worktree.dir, path)) links.add(path);
    return links.has(path) || isWithheld(worktree, path, withheld);
  };
  const { present, missing } = await restoreSubmodules(worktree, { hides });
  mkdirSync(dir, { recursive: true });
  await worktree.isolate();

  const warnings = inProject(missing).map(missingSubmodule);
  const purpose = `${head} ${view.setup ?? ''}`;
  if (view.setup && worktree.recall('prepared') !== purpose) {
    const problems = await prepare(view.setup, dir);
    warnings.push(...problems);
    if (problems.length === 0) worktree.remember('prepared', purpose);
  }

  /**
   * Edits outside the project or to withheld files. No reviewer would see them, so they are
   * discarded.
   */
  async function unreviewable(): Promise<DirtyPath[]> {
    await worktree.reconnect();
    return (await uncommittedIn(worktree)).filter(
      ({ path }) => !path.startsWith(repository.prefix) || isWithheld(worktree, path, withheld),
    );
  }

  /** What `changes` found, so that `release` need not look again. A commit drops any later ones. */
  let dropped: DirtyPath[] | undefined;
  const submodules = [...present, ...missing];
  const undone: string[] = [];
  async function undoSubmoduleEdits(): Promise<void> {
    if (submodules.length === 0) return;
    undone.push(...(await restoreSubmodules(worktree, { hides })).undone);
    if (undone.length > 0) worktree.forget('prepared');
  }

  return {
    dir,
    warnings,
    leftovers: inProject(edited.filter((path) => !isUnder(path, covered) && !hides(path))),
    submodules: inProject(submodules),
    async changes() {
      const overlay = new Map(Object.entries(view.files ?? {}));
      const isAsLent = (path: string): boolean => {
        const reading = readInside(dir, path, Infinity);
        const lent = overlay.get(path)?.replace(/^\uFEFF/, '');
        return reading.status === 'read' && reading.text === lent;
      };
      dropped = await unreviewable();
      const lost = dropped.map(({ path }) => path);
      await undoSubmoduleEdits();
      const veiled = covered.flatMap((place) => filesAt(worktree.dir, place));
      const paths = new Set([...inProject([...veiled, ...lost, ...undone]), ...overlay.keys()]);
      return [...paths].filter((path) => !isAsLent(path)).sort();
    },
    read: (path) => Promise.resolve(readLent(dir, view, path)),
    async release() {
      await discard(worktree, dropped ?? (await unreviewable()));
      await undoSubmoduleEdits();
      await settle(worktree);
    },
  };
}

function filesAt(dir: string, path: string): string[] {
  const stats = hasLinkedParent(dir, path) ? undefined : statOf(join(dir, path));
  if (!stats?.isDirectory()) return stats ? [path] : [];
  return entriesOf(join(dir, path)).flatMap(({ name }) => filesAt(dir, `${path}/${name}`));
}
