import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { oneLine, PlenumError, scrubSecrets, secretsIn, type CommitMessage } from '@plenum/core';
import { dirtyPaths, type DirtyPath, type Repository } from './git-repository.js';
import { onPaths, type Env, type Git } from './git.js';
import { inert } from './inert.js';

export interface CommitOptions {
  /** Skips the user's commit hooks, as in git. */
  noVerify?: boolean;
  /** The commit message, with `{agent}`, `{slug}` and `{description}` filled in. */
  commitTemplate?: string;
}

const DEFAULT_TEMPLATE = '[{agent}] {slug}: {description}';
/** No change to the files would mend these, so they must not be sent back to an agent. */
const BROKEN =
  /No space left|Disk quota|Out of diskspace|git was stopped by|^fatal: .*(?:unable to|failed to|could not|couldn't) write/im;
const NOTHING_NEW = /^(?:nothing(?: added)?|no changes added) to commit/m;
const OPERATIONS = {
  MERGE_HEAD: 'merge',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
  'rebase-merge': 'rebase',
  'rebase-apply': 'rebase',
};

const committers = new WeakMap<Git, Promise<Env>>();

/**
 * Commits these paths as they are on disk, and nothing else that is staged. Resolves to what git
 * said if it refused, and then leaves none of them newly staged.
 */
export async function commitPaths(
  { git, hooksDir }: Pick<Repository, 'git' | 'hooksDir'>,
  dirty: readonly DirtyPath[],
  message: CommitMessage,
  options: CommitOptions,
): Promise<string | undefined> {
  const paths = dirty.map(({ path }) => path);
  const untracked = dirty.filter((each) => each.isUntracked).map(({ path }) => path);
  const env = await identity(git, message.author);
  // git's housekeeping is a process for each commit, and can wait for the user's next one.
  const settings = ['-c', `core.hooksPath=${hooksDir}`, '-c', 'maintenance.auto=false'];
  const commit = [...settings, 'commit', '--quiet', '--only'];
  commit.push('--cleanup=whitespace', '-m', commitText(message, options));
  if (options.noVerify) commit.push('--no-verify');

  if (untracked.length > 0) {
    const added = await git.patiently(...onPaths(['add', '-f', '--intent-to-add'], untracked));
    if (!added.ok) return refusalOf(git, added.said);
  }
  const committed = await git.patiently(...onPaths(commit, paths, env));
  if (committed.ok) return undefined;
  if (NOTHING_NEW.test(committed.said) && (await catchUpIndex(git, paths))) return undefined;
  if (untracked.length > 0) {
    await git.patiently(...onPaths(['rm', '--cached', '-qf', '--ignore-unmatch'], untracked));
  }
  return refusalOf(git, committed.said);
}

/** A git that dies between moving the branch and writing the index leaves its commit looking undone. */
async function catchUpIndex(git: Git, paths: readonly string[]): Promise<boolean> {
  await git.run(...onPaths(['reset', '--quiet'], paths));
  const own = new Set(paths);
  return !(await dirtyPaths(git)).some(({ path }) => own.has(path));
}

function refusalOf(git: Git, said: string): string {
  const shown = scrubSecrets(said, secretsIn(git.env));
  if (!BROKEN.test(said)) return shown || 'A hook refused, and said nothing.';
  throw new PlenumError('GIT_FAILED', `git could not commit in ${git.dir}: ${shown}`, {
    next: 'Mend what git reports, then try again.',
  });
}

export function commitText(message: CommitMessage, { commitTemplate }: CommitOptions): string {
  const values = { ...message, agent: message.author, description: inert(message.description) };
  return (commitTemplate ?? DEFAULT_TEMPLATE).replace(
    /\{(agent|author|slug|description)\}/g,
    (_match, name: keyof typeof values) => oneLine(values[name]),
  );
}

/** The variables that make `author` the author, and Plenum the committer if the user is nobody. */
export async function identity(git: Git, author: string): Promise<Env> {
  const committer = committers.get(git) ?? fallbackCommitter(git);
  committers.set(git, committer);
  const mailbox = author.replace(/[^\w.-]/g, '-');
  const authorship = { GIT_AUTHOR_NAME: author, GIT_AUTHOR_EMAIL: `${mailbox}@plenum.invalid` };
  return { ...(await committer), ...authorship };
}

/** A commit in the middle of a merge or a rebase would become part of it. */
export function refuseMidOperation({ git, gitDir }: Repository): void {
  const operation = Object.entries(OPERATIONS).find(([file]) => existsSync(join(gitDir, file)));
  if (!operation) return;
  throw new PlenumError('GIT_BUSY', `${git.dir} is in the middle of a ${operation[1]}.`, {
    next: `Finish or abort the ${operation[1]}, then try again.`,
  });
}

async function fallbackCommitter(git: Git): Promise<Env> {
  if (await git.find(['var', 'GIT_COMMITTER_IDENT'])) return {};
  const name = git.env.GIT_COMMITTER_NAME ?? (await git.find(['config', 'user.name']));
  const email = git.env.GIT_COMMITTER_EMAIL ?? (await git.find(['config', 'user.email']));
  return {
    GIT_COMMITTER_NAME: name ?? 'Plenum',
    GIT_COMMITTER_EMAIL: email ?? 'plenum@plenum.invalid',
  };
}
