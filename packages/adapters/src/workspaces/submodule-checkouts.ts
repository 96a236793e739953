import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '@plenum/core';
import { hasLinkedParent, makeWayFor, removeInside, statOf } from '../system/confined.js';
import { dirtyPaths } from '../system/git-repository.js';
import type { Git } from '../system/git.js';
import { linkTo, makePrivateRepository } from './private-repository.js';
import { indexEntries, SUBMODULE_MODE } from './project-files.js';
import { entriesOf } from './remove-tree.js';
import { findSubmodule, type Store } from './submodules.js';
import type { Worktree } from './worktree.js';

/** Paths are from the top of the worktree. */
export interface Submodules {
  present: string[];
  missing: string[];
  /** What differed from the recorded commits, and was undone. */
  undone: string[];
}

export interface RestoreOptions {
  /** The files to leave out. */
  hides?: (path: string) => boolean;
  /** Also removes ignored files, other than installed packages. */
  strict?: boolean;
}

/**
 * Makes each submodule of a worktree hold the commit that the branch records, and nothing else.
 * The branch cannot hold an edit in a submodule, so no check may ever see one.
 */
export async function restoreSubmodules(
  worktree: Worktree,
  { hides, strict }: RestoreOptions = {},
): Promise<Submodules> {
  const found: Submodules = { present: [], missing: [], undone: [] };

  async function restoreIn(git: Git, store: Store, from: string): Promise<void> {
    const links = await indexEntries(git, (it) => it.mode === SUBMODULE_MODE && !it.isSkipped);
    const commit = links.length > 0 ? await git.run(['rev-parse', 'HEAD']) : '';
    for (const link of links) {
      const path = from + link.path;
      const dir = join(worktree.dir, path);
      if (hasLinkedParent(worktree.dir, path) || !statOf(dir)?.isDirectory()) {
        found.undone.push(path);
        mkdirSync(makeWayFor(worktree.dir, path));
      }
      const source = await findSubmodule(store, commit, link);
      (source ? found.present : found.missing).push(path);
      if (source) {
        await restoreIn(await checkOut(source, path, link.id), source, `${path}/`);
        continue;
      }
      for (const { name } of entriesOf(dir)) found.undone.push(`${path}/${name}`);
      mkdirSync(makeWayFor(worktree.dir, path));
    }
  }

  /**
   * Uses a new git directory each time, so that an agent cannot hide an edit by changing the old
   * one.
   */
  async function checkOut(source: Store, path: string, head: string): Promise<Git> {
    const git = worktree.forCommits.git.at(join(worktree.dir, path));
    const gitDir = `${worktree.privateDir}-${sha256(path).slice(0, 16)}`;
    const wasEmpty = entriesOf(git.dir).length === 0;
    await makePrivateRepository(source.git, { gitDir, head });
    source.gitDirs.push(gitDir);
    linkTo(git.dir, gitDir);
    if (wasEmpty) found.undone.push(path);
    else {
      await git.run(['reset', '--quiet', '--no-recurse-submodules']);
      const edits = (await dirtyPaths(git)).map((edit) => `${path}/${edit.path}`);
      found.undone.push(...edits.filter((edit) => !hides?.(edit)));
    }
    await git.run(['reset', '--quiet', '--hard', '--no-recurse-submodules']);
    await git.run(['clean', strict ? '-ffdxq' : '-ffdq', '--exclude=node_modules']);
    const files = hides ? (await indexEntries(git)).map((entry) => entry.path) : [];
    const hidden = files.filter((file) => hides?.(`${path}/${file}`));
    await git.feed(['update-index', '--skip-worktree'], hidden);
    for (const file of hidden) removeInside(git.dir, file);
    return git;
  }

  const { git, gitDir } = worktree.repository;
  const store = { git, checkout: git.dir, gitDirs: [gitDir, worktree.privateDir] };
  await restoreIn(git.at(worktree.dir), store, '');
  return found;
}
