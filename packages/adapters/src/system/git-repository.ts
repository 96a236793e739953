import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { readInside } from './confined.js';
import { Git, literal, type Env } from './git.js';

export const USUAL_TRUNKS = ['main', 'master'];

/** The repository around a project. */
export interface Repository {
  /** Runs at the top of the checkout, so its paths are relative to that. */
  git: Git;
  /** The project's path from the top of the checkout: empty, or ending in `/`. */
  prefix: string;
  gitDir: string;
  /** The user's hooks. A relative `core.hooksPath` would name another folder in each worktree. */
  hooksDir: string;
}

export interface DirtyPath {
  /** Relative to the top of the checkout. */
  path: string;
  /** Whether `HEAD` lacks it. */
  isNew: boolean;
  isUntracked: boolean;
}

/** The top of the checkout that holds `dir`, or `undefined` outside git. It spawns nothing. */
export function gitRoot(dir: string): string | undefined {
  for (let at = resolve(dir); ; at = dirname(at)) {
    if (existsSync(join(at, '.git'))) return at;
    if (at === dirname(at)) return undefined;
  }
}

export async function findRepository(root: string, env: Env): Promise<Repository | undefined> {
  if (gitRoot(root) === undefined) return undefined;
  const git = new Git(root, env);
  const query = ['rev-parse', '--path-format=absolute', '--show-toplevel', '--git-dir'];
  const args = [...query, '--git-path', 'hooks', '--show-prefix'];
  const found = await git.attempt(args);
  if (!found.ok && found.said.includes('not a git repository')) return undefined;
  const lines = (found.ok ? found.text : await git.run(args)).split('\n');
  const [top = root, gitDir = '', hooksDir = '', prefix = ''] = lines;
  return { git: git.at(top), prefix, gitDir, hooksDir };
}

/** What differs from `HEAD`, staged or not, at or under `paths` or else anywhere. */
export async function dirtyPaths(
  git: Git,
  paths: readonly string[] = [],
  evenIfIgnored: readonly string[] = [],
): Promise<DirtyPath[]> {
  const status = ['status', '--porcelain', '-z', '-uall', '--no-renames', '--ignore-submodules'];
  if (evenIfIgnored.length > 0) status.push('--ignored');
  const entries = await git.list([...status, '--', ...paths.map(literal)]);
  return entries
    .filter((entry) => !entry.startsWith('!') || evenIfIgnored.includes(entry.slice(3)))
    .map((entry) => ({
      path: entry.slice(3),
      isNew: /[?!A]/.test(entry.slice(0, 2)),
      isUntracked: /^[?!]/.test(entry),
    }));
}

/** Whether git ignores a path of the project. */
export async function isIgnored({ git, prefix }: Repository, path: string): Promise<boolean> {
  return (await git.attempt(['check-ignore', '-q', `./${prefix}${path}`])).ok;
}

/** A file of git's own for this checkout, which may be a linked worktree. */
export function gitPath(git: Git, name: string): Promise<string> {
  return git.run(['rev-parse', '--path-format=absolute', '--git-path', name]);
}

/** The branch that is checked out, or `undefined` on a detached `HEAD`. */
export async function currentBranch(git: Git): Promise<string | undefined> {
  // No spawn is needed if `HEAD` names a branch whose own file holds a commit.
  const head = readInside(join(git.dir, '.git'), 'HEAD', 1000);
  const named = head.status === 'read' && /^ref: refs\/heads\/(\S+)\n$/.exec(head.text)?.[1];
  if (named && looseHead(git, named)) return named;
  return (await git.find(['symbolic-ref', '--quiet', 'HEAD']))?.replace('refs/heads/', '');
}

/** Whether a revision is a full id, which unlike a name always means the same. */
export function isObjectId(revision: string | undefined): revision is string {
  return /^(?:[\da-f]{40}|[\da-f]{64})$/.test(revision ?? '');
}

/** The head of a branch. A fresh clone has it only as a remote-tracking branch. */
export async function branchHead(git: Git, branch: string): Promise<string | undefined> {
  // This is asked around each publication, so it spawns nothing while the branch has its own file.
  const loose = looseHead(git, branch);
  if (loose) return loose;
  const refs = [`refs/heads/${branch}`, `refs/remotes/*/${branch}`];
  const found = await git.find(['for-each-ref', '--format=%(objectname) %(refname)', ...refs]);
  const line = found?.split('\n').find((each) => each.endsWith(`/${branch}`));
  return line?.split(' ')[0];
}

function looseHead(git: Git, branch: string): string | undefined {
  const file = readInside(join(git.dir, '.git'), `refs/heads/${branch}`, 100);
  const head = file.status === 'read' ? file.text.trimEnd() : undefined;
  return isObjectId(head) ? head : undefined;
}

/**
 * A quick check that spawns nothing, so that a run that never used git need not start it to clean
 * up.
 */
export function mayHaveWorktrees(root: string): boolean {
  const top = gitRoot(root);
  if (top === undefined) return false;
  return existsSync(join(top, '.git/worktrees')) || !existsSync(join(top, '.git/HEAD'));
}

/** The id of the tree without files, which depends on the repository's kind of hash. */
export function emptyTree(git: Git): Promise<string> {
  return git.run(['hash-object', '-t', 'tree', '--stdin']);
}
