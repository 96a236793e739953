import { basename, join, posix } from 'node:path';
import type { View } from '@plenum/core';
import { isUnder, plainPath, removeInside, statOf } from '../system/confined.js';
import { dirtyPaths, type DirtyPath } from '../system/git-repository.js';
import { onPaths } from '../system/git.js';
import { overlayOf, writeOverlayEntry } from './overlay.js';
import { eachInIndex, indexEntries, LINK_MODE, SUBMODULE_MODE } from './project-files.js';
import type { IndexEntry } from './project-files.js';
import { removeTree } from './remove-tree.js';
import { linkLeadsOut } from './sources.js';
import { includePaths } from './sparse.js';
import { restoreSubmodules } from './submodule-checkouts.js';
import type { Withheld } from './withheld.js';
import type { Worktree } from './worktree.js';

// During a turn, a worktree hides some tracked files and has some extra ones. git is told to
// overlook the difference, so none of it is committed. The worktree's `veil` note says how to undo
// it.

const CHECK_OUT = ['checkout-index', '-f', '-u'];

interface AppliedView {
  /** Files and folders, relative to the top of the worktree, whose changes do not stay. */
  places: string[];
  tracked: string[];
}

/**
 * Hides and adds the files that the view asks for, until `settle`. Returns the paths that it
 * touched.
 */
export async function applyView(
  worktree: Worktree,
  view: View,
  withheld: Withheld,
): Promise<string[]> {
  const { git, dir, repository } = worktree;
  const fromTop = (path: string): string => repository.prefix + plainPath(path);
  const overlay = [...overlayOf(view)];
  const places = [...(view.hidden ?? []), ...overlay.map(([path]) => path)].map(fromTop);
  const tracked: string[] = [];

  const assumed: string[] = [];
  await eachInIndex(git, ({ path, mode, isAssumedUnchanged }) => {
    if (isAssumedUnchanged) assumed.push(path);
    const leadsOut = mode === LINK_MODE && linkLeadsOut(dir, path);
    if (leadsOut || isWithheld(worktree, path, withheld)) places.push(path);
    if (places.at(-1) === path || isUnder(path, places)) tracked.push(path);
  });
  // With `core.ignoreStat`, git assumes every file to be unchanged, and would miss the agent's
  // edits.
  await git.feed(['update-index', '--no-assume-unchanged'], assumed);
  worktree.remember('veil', JSON.stringify({ places, tracked } satisfies AppliedView));
  await git.feed(['update-index', '--skip-worktree'], tracked);
  for (const place of places) removeInside(dir, place);
  for (const [path, laid] of overlay) writeOverlayEntry(dir, fromTop(path), laid);
  return places;
}

/**
 * Makes a worktree match a fresh checkout, for running checks until `settle`. It must have no
 * uncommitted work.
 */
export async function beginChecks(worktree: Worktree): Promise<void> {
  const { git, dir } = worktree;
  worktree.remember('checking', await git.run(['rev-parse', 'HEAD']));
  // Check out touched files again. They can differ from the commit in ways that git does not
  // report, such as a mode or what a filter strips.
  const checkedOutAt = worktree.timeOf('ready');
  async function filesThat(test: (path: string) => boolean): Promise<string[]> {
    const counts = (it: IndexEntry) => it.mode !== SUBMODULE_MODE && !it.isSkipped && test(it.path);
    return (await indexEntries(git, counts)).map(({ path }) => path);
  }
  const touched = await filesThat(
    (path) => (statOf(`${dir}/${path}`)?.ctimeMs ?? Infinity) >= checkedOutAt,
  );
  const hasNewRules = touched.some((path) => basename(path) === '.gitattributes');
  const stale = hasNewRules ? await filesThat(() => true) : touched;
  for (const path of stale) removeInside(dir, path);
  await git.feed(CHECK_OUT, stale);
  await git.run(['clean', '-ffdq', '--exclude=node_modules']);
  await restoreSubmodules(worktree, { strict: true });
  await worktree.isolate();
}

/** Undoes the temporary changes of a turn or a run of checks, whether it finished or crashed. */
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
  const { places, tracked } = JSON.parse(note) as AppliedView;
  for (const place of places) removeInside(dir, place);
  if (places.length > 0) await git.run(['reset', '--quiet']);
  await git.feed(['update-index', '--no-skip-worktree'], tracked);
  await git.feed(CHECK_OUT, tracked);
  await makeCommittable(worktree);
  worktree.forget('veil');
}

/**
 * Removes the `.git` of any repository that an agent made here, or git would commit none of its
 * files.
 */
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

/**
 * The uncommitted changes, without new files in `node_modules`, even if the project does not ignore
 * it.
 */
export async function uncommittedIn({ git }: Worktree): Promise<DirtyPath[]> {
  const isInstalled = /(?:^|\/)node_modules\//;
  return (await dirtyPaths(git)).filter(({ path, isNew }) => !(isNew && isInstalled.test(path)));
}

/** Undoes the uncommitted changes to these paths. */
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
