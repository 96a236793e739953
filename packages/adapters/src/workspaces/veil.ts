import { basename, join, posix } from 'node:path';
import type { View } from '@plenum/core';
import { isUnder, plainPath, removeInside, statOf } from '../system/confined.js';
import { dirtyPaths, type DirtyPath } from '../system/git-repository.js';
import { onPaths } from '../system/git.js';
import { lay, overlayOf } from './overlay.js';
import { indexEntries, LINK_MODE, SUBMODULE_MODE } from './project-files.js';
import { removeTree } from './sealed-copy.js';
import { linkLeadsOut } from './sources.js';
import { includePaths } from './sparse.js';
import { restoreSubmodules } from './submodule-checkouts.js';
import type { Withheld } from './withheld.js';
import type { Worktree } from './worktree.js';

// For the length of a turn, a worktree lacks some tracked files and has some extra ones. git is
// told to overlook the difference, and a note says how to undo it, so none of it is ever committed.

const CHECK_OUT = ['checkout-index', '-f', '-u'];

interface Veil {
  /** Files and folders, relative to the top of the worktree, whose changes do not stay. */
  places: string[];
  tracked: string[];
}

/** Returns the places that it covers. */
export async function drawVeil(
  worktree: Worktree,
  view: View,
  withheld: Withheld,
): Promise<string[]> {
  const { git, dir, repository } = worktree;
  const fromTop = (path: string): string => repository.prefix + plainPath(path);
  const overlay = [...overlayOf(view)];
  const places = [...(view.hidden ?? []), ...overlay.map(([path]) => path)].map(fromTop);
  const tracked: string[] = [];

  const entries = await indexEntries(git);
  // With `core.ignoreStat`, git marks every file so, and would overlook the agent's edits.
  const assumed = entries.filter((entry) => entry.isAssumedUnchanged).map(({ path }) => path);
  await git.feed(['update-index', '--no-assume-unchanged'], assumed);
  for (const { path, mode } of entries) {
    const leadsOut = mode === LINK_MODE && linkLeadsOut(dir, path);
    if (leadsOut || isWithheld(worktree, path, withheld)) places.push(path);
    if (places.at(-1) === path || isUnder(path, places)) tracked.push(path);
  }
  worktree.remember('veil', JSON.stringify({ places, tracked } satisfies Veil));
  await git.feed(['update-index', '--skip-worktree'], tracked);
  for (const place of places) removeInside(dir, place);
  for (const [path, laid] of overlay) lay(dir, fromTop(path), laid);
  return places;
}

/**
 * Readies a worktree without uncommitted work for a project's commands, until `settle`. It then
 * holds what a new checkout would.
 */
export async function beginChecks(worktree: Worktree): Promise<void> {
  const { git, dir } = worktree;
  worktree.remember('checking', await git.run(['rev-parse', 'HEAD']));
  // A commit may lack what git takes for no change: what a filter strips, a mode, an empty folder.
  const checkedOutAt = worktree.timeOf('ready');
  const files = (await indexEntries(git))
    .filter(({ mode, isSkipped }) => mode !== SUBMODULE_MODE && !isSkipped)
    .map(({ path }) => path);
  const touched = files.filter(
    (path) => (statOf(`${dir}/${path}`)?.ctimeMs ?? Infinity) >= checkedOutAt,
  );
  const stale = touched.some((path) => basename(path) === '.gitattributes') ? files : touched;
  for (const path of stale) removeInside(dir, path);
  await git.feed(CHECK_OUT, stale);
  await git.run(['clean', '-ffdq', '--exclude=node_modules']);
  await restoreSubmodules(worktree, { strict: true });
  await worktree.isolate();
}

/** Undoes what a turn or a run of checks, finished or crashed, left that must not stay. */
export async function settle(worktree: Worktree): Promise<void> {
  const { git, dir } = worktree;
  await worktree.reconnect();
  const checked = worktree.recall('checking');
  if (checked !== undefined) {
    await git.run([
      'reset',
      '--quiet',
      '--hard',
      '--no-recurse-submodules',
      checked || 'HEAD',
      '--',
    ]);
    await git.run(['clean', '-ffdq', '--exclude=node_modules']);
    worktree.forget('checking');
  }
  const note = worktree.recall('veil');
  if (note === undefined) return;
  const { places, tracked } = JSON.parse(note) as Veil;
  for (const place of places) removeInside(dir, place);
  if (places.length > 0) await git.run(['reset', '--quiet']);
  await git.feed(['update-index', '--no-skip-worktree'], tracked);
  await git.feed(CHECK_OUT, tracked);
  await makeCommittable(worktree);
  worktree.forget('veil');
}

/** Of a repository that an agent cloned or started, git would commit a pointer and no file. */
async function makeCommittable(worktree: Worktree): Promise<void> {
  const paths = (await uncommittedIn(worktree)).map(({ path }) => path);
  const nested = paths
    .filter((path) => path.endsWith('/'))
    .map((path) => join(worktree.dir, path, '.git'))
    .filter(statOf);
  for (const gitDir of nested) removeTree(gitDir);
  if (nested.length > 0) await makeCommittable(worktree);
  else includePaths(worktree.gitDir, paths);
}

/** The uncommitted changes. Installed packages are none, even where the project forgot to say so. */
export async function uncommittedIn({ git }: Worktree): Promise<DirtyPath[]> {
  const isInstalled = /(?:^|\/)node_modules\//;
  return (await dirtyPaths(git)).filter(({ path, isNew }) => !(isNew && isInstalled.test(path)));
}

export async function discard(worktree: Worktree, dirty: readonly DirtyPath[]): Promise<void> {
  if (dirty.length === 0) return;
  const paths = dirty.map(({ path }) => path.replace(/\/$/, ''));
  for (const path of paths) removeInside(worktree.dir, path);
  await worktree.git.run(...onPaths(['reset', '--quiet'], paths));
  // git lists a file that was added and then removed as deleted, although no commit has it.
  const tracked = new Set(await worktree.git.list(['ls-files', '-z']));
  const known = paths.filter((path) => tracked.has(path));
  await worktree.git.feed(CHECK_OUT, known);
}

/** A path from the top of the worktree, as seen from the project. */
export function fromProject({ repository: { prefix } }: Worktree, path: string): string {
  return path.startsWith(prefix) ? path.slice(prefix.length) : posix.relative(prefix, path);
}

export function isWithheld(worktree: Worktree, path: string, withheld: Withheld): boolean {
  const { prefix } = worktree.repository;
  return withheld(path.startsWith(prefix) ? path.slice(prefix.length) : path);
}
