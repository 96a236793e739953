import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '@plenum/core';
import { statOf } from '../system/confined.js';
import type { Repository } from '../system/git-repository.js';
import { literal, type Env } from '../system/git.js';
import { eachInTree, type TreeEntry } from '../workspaces/project-files.js';
import { MOST_UNTRACKED_MIB } from '../workspaces/sources.js';
import type { GitProject } from './project.js';

/** Files, links and submodules, by their paths from the top of the repository. */
export type Entries = ReadonlyMap<string, TreeEntry>;

/** The repository's files at one moment, committed or not. */
export interface State {
  commit: string | null;
  /** The id of its tree or commit, to pass to git. */
  tree: string;
  entries(): Promise<Entries>;
}

export interface Comparison {
  title: string;
  base: State;
  head: State;
  /** The commit on top of which the view of an uncommitted state is built. */
  anchor: State;
  /** Whose rules and instructions count, if not the base's. */
  trusted?: State;
}

export function isSameEntry(a?: TreeEntry, b?: TreeEntry): boolean {
  return a?.id === b?.id && a?.mode === b?.mode;
}

/** Picks a few entries, without making an array of all. */
export function entriesWhere(entries: Entries, test: (path: string, entry: TreeEntry) => boolean) {
  const picked: [string, TreeEntry][] = [];
  entries.forEach((entry, path) => test(path, entry) && picked.push([path, entry]));
  return picked;
}

function stateOf({ git }: Repository, tree: string, commit: string | null = null): State {
  let listed: Promise<Entries> | undefined;
  async function list(): Promise<Entries> {
    const entries = new Map<string, TreeEntry>();
    await eachInTree(git, tree, (file) => entries.set(file.path, file));
    return entries;
  }
  return { commit, tree, entries: () => (listed ??= list()) };
}

/** Without a commit, it is the empty state before the first one. */
export async function commitState(repository: Repository, commit?: string): Promise<State> {
  if (commit !== undefined) return stateOf(repository, commit, commit);
  return stateOf(repository, await repository.git.run(['mktree'], { input: '' }));
}

export async function headState(repository: Repository): Promise<State> {
  return commitState(repository, await repository.git.commitOf('HEAD'));
}

export async function stagedState(project: GitProject): Promise<State> {
  const { repository } = project;
  const env = copyOfIndex(project);
  if ((await repository.git.run(['ls-files', '--unmerged'], { env })) !== '') {
    throw new UsageError('UNMERGED', 'The index holds a conflict that is not resolved.', {
      next: 'Resolve it and stage the result, or review the uncommitted work.',
    });
  }
  return stateOf(repository, await repository.git.run(['write-tree'], { env }));
}

/** What `git add -A` would stage. */
export async function checkoutState(project: GitProject): Promise<State> {
  const { git, prefix } = project.repository;
  const env = copyOfIndex(project);
  const edited = ['diff-files', '-z', '--name-status', '--no-renames', '--ignore-submodules=dirty'];
  const others = ['ls-files', '-z', '--others', '--exclude-standard', '--', literal(prefix || '.')];
  const [changes, untracked] = await Promise.all([
    git.list(edited, { env }),
    git.list(others, { env }),
  ]);
  await noteSubmodules(project, env, changes);
  const removed: string[] = [];
  const present = untracked.filter((path) => mayAdd(project, path.slice(prefix.length)));
  for (let at = 0; at < changes.length; at += 2) {
    (changes[at] === 'D' ? removed : present).push(changes[at + 1] ?? '');
  }

  await git.feed(['update-index', '--force-remove'], removed, env);
  await git.feed(['update-index', '--add', '--remove', '--replace'], present, env);
  return stateOf(project.repository, await git.run(['write-tree'], { env }));
}

/** The state with a patch applied, or `undefined` if it does not fit. */
export async function patchedState(
  project: GitProject,
  { tree }: State,
  patch: string,
  flags: readonly string[],
): Promise<State | undefined> {
  const { git } = project.repository;
  const env = newIndex(project);
  await git.run(['read-tree', '--no-recurse-submodules', tree], { env });
  const apply = ['apply', '--cached', '--whitespace=nowarn', ...flags];
  if (!(await git.attempt(apply, { env, input: patch })).ok) return undefined;
  return stateOf(project.repository, await git.run(['write-tree'], { env }));
}

export function newIndex(project: GitProject) {
  return { GIT_INDEX_FILE: join(project.newFolder(), 'index') };
}

function copyOfIndex(project: GitProject): Env {
  const env = newIndex(project);
  const index = join(project.repository.gitDir, 'index');
  // Keep the index's timestamp: git compares it with the files' times to detect recent edits.
  const asItIs = { preserveTimestamps: true, dereference: true };
  if (existsSync(index)) cpSync(index, env.GIT_INDEX_FILE, asItIs);
  return env;
}

/** Warns of uncommitted work inside submodules, which no tree of this repository holds. */
async function noteSubmodules({ repository, warnings }: GitProject, env: Env, changes: string[]) {
  if (!existsSync(join(repository.git.dir, '.gitmodules'))) return;
  const edited = ['diff-files', '-z', '--name-only', '--ignore-submodules=none'];
  for (const path of await repository.git.list(edited, {
    env: { ...env, GIT_OPTIONAL_LOCKS: '0' },
  })) {
    if (!changes.includes(path))
      warnings.add(`The work inside the submodule ${path} is not reviewed.`);
  }
}

function mayAdd(project: GitProject, path: string): boolean {
  if (project.isOwn(path)) return false;
  const isLarge = (statOf(join(project.root, path))?.size ?? 0) > MOST_UNTRACKED_MIB * 2 ** 20;
  if (!isLarge && !path.endsWith('/')) return true;
  const why = isLarge ? `larger than ${MOST_UNTRACKED_MIB} MiB` : 'a repository of its own';
  project.warnings.add(`${path} is untracked and ${why}, so it is not reviewed.`);
  return false;
}
