import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import { PlenumError, type Lease, type View, type Workspace } from '@plenum/core';
import { RUN_FILES } from '../stores/file-journal.js';
import { cached, lastAnswer, once } from '../system/cache.js';
import { isPlainPath, makeWayFor, plainPath } from '../system/confined.js';
import { acquire } from '../system/exclusive.js';
import { findRepository, isObjectId, mayHaveWorktrees } from '../system/git-repository.js';
import type { Env } from '../system/git.js';
import { lendWorktree } from './branch-lease.js';
import { commitSource } from './commit-source.js';
import { discardTree } from './discard-tree.js';
import { withInstructionsOf } from './instructions.js';
import { removeIdleWorktrees } from './leftovers.js';
import { overlayOf } from './overlay.js';
import { holderOfCopies } from './places.js';
import { readLent } from './read-lent.js';
import { SealedCopy } from './sealed-copy.js';
import { preparing } from './setup.js';
import { EMPTY_SOURCE, projectSource, type Source } from './sources.js';
import { withholding } from './withheld.js';
import { branchKey, openWorktree } from './open-worktree.js';

export interface ProjectWorkspaceOptions {
  /** The project. Without one, only `empty` views can be lent. */
  root?: string;
  /** The run's directory. If that lies in the project, its record is left out of every copy. */
  runDir?: string | null;
  /** The environment of git and of `setup`. */
  env: Env;
  /** Stops a `setup` that is running. */
  signal?: AbortSignal;
}

/** Lends sealed copies of a project and worktrees of its branches, all outside the project. */
export function projectWorkspace(options: ProjectWorkspaceOptions): Workspace {
  const { env } = options;
  const root = options.root === undefined ? undefined : resolve(options.root);
  const project = root === undefined ? undefined : projectAt(root, env);
  const prepare = preparing(env, options.signal);
  /**
   * The copies not in use, by agent. Empty views get separate copies, so a full one is not wiped.
   */
  const idle = new Map<string, SealedCopy[]>();
  const holds: (() => void)[] = [];
  let holder: string | undefined;
  let copiesMade = 0;

  function needProject(): NonNullable<typeof project> {
    if (project) return project;
    throw new PlenumError('NO_PROJECT', 'This turn works in a project, but the run has none.', {
      next: 'Give the run a project folder.',
    });
  }

  function newCopy(): SealedCopy {
    holder ??= holderOfCopies(root, env);
    const dir = join(holder, String(++copiesMade), basename(root ?? '') || 'workspace');
    mkdirSync(dir, { recursive: true });
    return new SealedCopy(dir, root);
  }

  async function lendCopy(agent: string, view: View): Promise<Lease> {
    const { source: from, setup } = view;
    const warnings: string[] = [];
    let source = from.type === 'commit' ? await needProject().sourceAt(from) : undefined;
    if (from.type === 'commit' && !source) {
      warnings.push(
        `${from.commit} is not in this repository, so ${agent} sees the project as it is now.`,
      );
    }
    const purpose = from.type === 'commit' && source && `${from.commit} ${setup ?? ''}`;
    source ??= from.type === 'empty' ? EMPTY_SOURCE : await needProject().sourceNow();

    const shelf = cached(idle, `${from.type === 'empty' ? 'empty' : 'full'} ${agent}`, () => []);
    const copy = shelf.pop() ?? newCopy();
    warnings.push(...(await copy.sync(source, view, project?.withheld() ?? (() => false))));
    if (from.type === 'commit' && setup && (!purpose || copy.preparedFor !== purpose)) {
      const problems = await prepare(setup, copy.dir);
      warnings.push(...problems, ...(await copy.restoreProtected(source)));
      // Only ignored files outlast the next sync, so a setup that wrote others must run again.
      const lasts = !(await copy.excuseChanges()) && problems.length === 0;
      copy.preparedFor = lasts && purpose ? purpose : undefined;
    }
    return {
      dir: copy.dir,
      warnings,
      changes: () => copy.changesOfTurn(),
      read: (path) => Promise.resolve(readLent(copy.dir, view, path)),
      release: once(() => Promise.resolve(void shelf.push(copy))),
    };
  }

  async function lendBranch(branch: string, view: View): Promise<Lease> {
    const repository = await needProject().repository();
    if (!repository) throw new PlenumError('NOT_VERSIONED', `${root ?? ''} is not in git.`);
    const free = await acquire(branchKey(repository, branch));
    try {
      const worktree = await openWorktree(repository, branch);
      holds.push(worktree.hold());
      const lease = await lendWorktree(worktree, view, needProject().withheld(), prepare);
      return { ...lease, release: once(() => lease.release().finally(free)) };
    } catch (error) {
      free();
      throw error;
    }
  }

  return {
    async lend(agent, given) {
      const named = (given.hidden ?? []).map((path) => plainPath(path.replace(/\/$/, '')));
      const hidden = [...named, ...recordIn(root, options.runDir)];
      [...overlayOf(given).keys()].forEach(plainPath);
      const view = { ...given, hidden };
      const { source } = view;
      const lease = await (source.type === 'branch'
        ? lendBranch(source.branch, view)
        : lendCopy(agent, view));
      for (const folder of view.folders ?? []) makeWayFor(lease.dir, `${plainPath(folder)}/file`);
      return lease;
    },
    async dispose() {
      if (holder !== undefined) await discardTree(holder);
      holder = undefined;
      idle.clear();
      for (const letGo of holds.splice(0)) letGo();
      const repository = await project?.repositoryWithWorktrees();
      if (repository) await removeIdleWorktrees(repository);
    },
  };
}

/**
 * The run's own files, if they lie in the project. They are hidden, since they hold the others'
 * replies.
 */
function recordIn(root: string | undefined, runDir: string | null | undefined): string[] {
  if (root === undefined || !runDir || !existsSync(runDir)) return [];
  const dir = relative(realpathSync(root), realpathSync(runDir));
  return RUN_FILES.map((name) => join(dir, name)).filter(isPlainPath);
}

function projectAt(root: string, env: Env) {
  const repository = once(() => findRepository(root, env));
  let listing: Promise<Source> | undefined;
  const lastSource = lastAnswer<Source | undefined>();

  return {
    repository,
    withheld: withholding(root),
    repositoryWithWorktrees: async () => (mayHaveWorktrees(root) ? repository() : undefined),
    /** The turns of a round start together, and share one look at the project. */
    sourceNow(): Promise<Source> {
      const look = async (): Promise<Source> => projectSource(root, await repository());
      return (listing ??= look().finally(() => (listing = undefined)));
    },
    sourceAt(at: { commit: string; instructionsFrom?: string }): Promise<Source | undefined> {
      const trusted = at.instructionsFrom;
      async function read(): Promise<Source | undefined> {
        const found = await repository();
        const commit = await found?.git.commitOf(at.commit);
        if (!found || commit === undefined) return undefined;
        const head = await commitSource(found, commit);
        if (trusted === undefined) return head;
        return withInstructionsOf(found, await found.git.commitOf(trusted), head);
      }
      return isObjectId(at.commit) ? lastSource([at.commit, trusted], read) : read();
    },
  };
}
