import type { Stats } from 'node:fs';
import { dirname, join } from 'node:path';
import { statOf } from '../system/confined.js';
import { isIgnored, type Repository } from '../system/git-repository.js';
import type { Git } from '../system/git.js';
import { SCRATCH_DIR } from '../system/scratch.js';
import { IgnoreRules } from './ignore-rules.js';
import { readEntries } from '../system/file-names.js';

export const LINK_MODE = '120000';
export const SUBMODULE_MODE = '160000';
const LIST_INDEX = ['ls-files', '-z', '-v', '--stage'];

export interface TreeEntry {
  mode: string;
  id: string;
}

export type StoredFile = TreeEntry & { path: string };

export type IndexEntry = ReturnType<typeof indexEntry>;

/** A file that git tracks, or the path of one that it does not. */
export type Listed = IndexEntry | { path: string; mode?: undefined };

/** A path of git's listing, which has a mode if git tracks it. */
export type Found = Pick<Listed, 'path' | 'mode'>;

/** The project's files and links as they are now: tracked and untracked, but not ignored. */
export async function projectFiles(root: string, repository: Repository | undefined) {
  return (await listProject(root, repository)).files;
}

/**
 * Lists the project's files with their stats. `only` limits that to some entries of git's listing.
 */
export async function listProject(
  root: string,
  repository: Repository | undefined,
  only?: readonly Found[],
) {
  const files = new Map<string, Stats>();
  const untracked = new Set<string>();
  const emptySubmodules: string[] = [];
  const isReal = realFolders(root);

  async function add(entries: readonly Found[], from: string): Promise<void> {
    for (const { path: listed, mode } of entries) {
      const path = from + listed.replace(/\/$/, '');
      if (path.startsWith(`${SCRATCH_DIR}/`) || !isReal(dirname(path))) continue;
      const stats = statOf(`${root}/${path}`);
      if (stats?.isFile() || stats?.isSymbolicLink()) {
        files.set(path, stats);
        if (mode === undefined) untracked.add(path);
      } else if (repository && stats && statOf(join(root, path, '.git'))) {
        // git lists a submodule or a nested repository as one entry.
        await add(await listedBy(repository.git.at(join(root, path))).catch(() => []), `${path}/`);
      } else if (stats && mode === SUBMODULE_MODE) emptySubmodules.push(path);
    }
  }

  const isOwn = repository && !(await isIgnoredWhole(repository));
  await add(only ?? (isOwn ? await listedBy(repository.git.at(root)) : walk(root)), '');
  return { files, untracked, emptySubmodules };
}

/** The project's files, less links and submodules, at a commit or else as they are now. */
export async function regularFiles(root: string, repository?: Repository, commit?: string) {
  if (!repository || commit === undefined) {
    const files = await projectFiles(root, repository);
    return [...files.keys()].filter((path) => files.get(path)?.isFile());
  }
  const { git, prefix } = repository;
  const paths: string[] = [];
  await eachInTree(git, commit, ({ path, mode }) => {
    const isRegular = mode !== LINK_MODE && mode !== SUBMODULE_MODE;
    if (isRegular && path.startsWith(prefix)) paths.push(path.slice(prefix.length));
  });
  return paths;
}

export function eachInTree(git: Git, commit: string, visit: (file: StoredFile) => void) {
  return git.each(['ls-tree', '-r', '-z', '--full-tree', commit], (line) => {
    const tab = line.indexOf('\t');
    // As in `100644 blob <id>`. Large trees are listed often, so no array is made for a line.
    const id = line.slice(line.indexOf(' ', 7) + 1, tab);
    visit({ path: line.slice(tab + 1), mode: line.slice(0, 6), id });
  });
}

export function eachInIndex(git: Git, visit: (entry: IndexEntry) => void): Promise<void> {
  return git.each(LIST_INDEX, (line) => visit(indexEntry(line)));
}

export async function indexEntries(git: Git, keeps?: (entry: IndexEntry) => boolean) {
  const kept: IndexEntry[] = [];
  await eachInIndex(git, (entry) => keeps?.(entry) === false || kept.push(entry));
  return kept;
}

/** Reads a line such as `H 100644 <id> 0\t<path>`. */
function indexEntry(line: string) {
  const tab = line.indexOf('\t');
  const [tag, mode, id] = [line.charAt(0), line.slice(2, 8), line.slice(9, tab - 2)];
  const isSkipped = tag.toUpperCase() === 'S';
  const isAssumedUnchanged = tag !== tag.toUpperCase();
  return { path: line.slice(tab + 1), mode, id, isSkipped, isAssumedUnchanged };
}

/** Visits the tracked and the untracked files. */
export function eachListed(git: Git, visit: (entry: Listed) => void): Promise<void> {
  return git.each([...LIST_INDEX, '--others', '--exclude-standard'], (line) =>
    visit(line.startsWith('?') ? { path: line.slice(2) } : indexEntry(line)),
  );
}

async function listedBy(git: Git): Promise<Listed[]> {
  const listed: Listed[] = [];
  await eachListed(git, (entry) => listed.push(entry));
  return listed;
}

/**
 * Whether git ignores the whole project, as under a home of dotfiles. It then counts as not in git.
 */
export async function isIgnoredWhole(repository: Repository): Promise<boolean> {
  return repository.prefix !== '' && isIgnored(repository, '');
}

/**
 * Tests that a folder is no link. The index may still list files under one that has become a link.
 */
function realFolders(root: string): (folder: string) => boolean {
  const known = new Map([['.', true]]);
  return function isReal(folder): boolean {
    const real =
      known.get(folder) ??
      (isReal(dirname(folder)) && statOf(join(root, folder))?.isDirectory() === true);
    known.set(folder, real);
    return real;
  };
}

function walk(root: string, folder = '', rules = new IgnoreRules()): Listed[] {
  rules.load(root, folder);
  return readEntries(join(root, folder)).flatMap((entry) => {
    const path = folder ? `${folder}/${entry.name}` : entry.name;
    if (entry.name === '.git' || rules.ignores(path, entry.isFolder)) return [];
    return entry.isFolder ? walk(root, path, rules) : [{ path }];
  });
}
