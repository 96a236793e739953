import { mkdirSync, mkdtempSync, statSync } from 'node:fs';
import { devNull } from 'node:os';
import { join, relative } from 'node:path';
import { UsageError } from '@plenum/core';
import { RUN_FILES } from '../stores/file-journal.js';
import { isUnder } from '../system/confined.js';
import { realPath } from '../system/files.js';
import { findRepository, gitPath, type Repository } from '../system/git-repository.js';
import { Git, type Env } from '../system/git.js';
import { SCRATCH_DIR } from '../system/scratch.js';
import { holderOfCopies } from '../workspaces/places.js';
import { isIgnoredWhole } from '../workspaces/project-files.js';
import { removeTree } from '../workspaces/remove-tree.js';

interface Folder {
  root: string;
  /** Whether a path, relative to the project, belongs to Plenum or to this run. */
  isOwn(path: string): boolean;
  /** A new, empty folder that lasts until the subject is frozen. */
  newFolder(): string;
  /** git with none of the user's settings. */
  plainGit: Git;
  warnings: Set<string>;
}

export interface GitProject extends Folder {
  /** Its git reads the user's objects, and writes new ones to a temporary folder. */
  repository: Repository;
}

export type Project = GitProject | (Folder & { repository?: undefined });

/**
 * Turns off the git features that would run the user's programs, write to `.git` or refuse a file.
 */
const SETTINGS = [
  ...['fsmonitor', 'splitIndex', 'untrackedCache', 'sparseCheckout', 'safecrlf'].map(
    (name) => `core.${name}=false`,
  ),
  `core.hooksPath=${devNull}`,
  'apply.ignoreWhitespace=no',
];

/** Lends the project for reading. Whatever git must write goes to a folder that is then removed. */
export async function withProject<TResult>(
  root: string,
  env: Env,
  ownFiles: readonly string[],
  use: (project: Project) => Promise<TResult>,
): Promise<TResult> {
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UsageError('ENOTDIR', `${root} is not a directory.`, { next: 'Check the path.' });
  }
  const found = await findRepository(root, env);
  const holder = holderOfCopies(root, env);
  try {
    const own = ownPaths(root, ownFiles);
    const folder: Folder = {
      root,
      isOwn: (path) => isUnder(path, own),
      newFolder: () => mkdtempSync(`${holder}/`),
      plainGit: plainGit(holder, env),
      warnings: new Set(),
    };
    if (!found || (await isIgnoredWhole(found))) return await use(folder);
    return await use({
      ...folder,
      repository: { ...found, git: await withTemporaryObjects(found.git, holder) },
    });
  } finally {
    removeTree(holder);
  }
}

function ownPaths(root: string, ownFiles: readonly string[]): string[] {
  const paths = ownFiles.map((file) => relative(realPath(root), realPath(file)));
  return [SCRATCH_DIR, ...paths.flatMap((path) => (path === '' ? RUN_FILES : path))];
}

async function withTemporaryObjects(git: Git, holder: string): Promise<Git> {
  mkdirSync(join(holder, 'objects'));
  return git.with([...SETTINGS, `lfs.storage=${join(holder, 'lfs')}`], {
    GIT_OBJECT_DIRECTORY: join(holder, 'objects'),
    // Quoted, because a colon would split it.
    GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(await gitPath(git, 'objects')),
  });
}

function plainGit(dir: string, env: Env): Git {
  const kept = Object.entries(env).filter(([name]) => !name.startsWith('GIT_'));
  const variables = {
    GIT_CONFIG_GLOBAL: devNull,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_ATTR_NOSYSTEM: '1',
  };
  const git = new Git(dir, Object.fromEntries(kept));
  return git.with([`core.attributesFile=${devNull}`], variables);
}
