import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  oneLine,
  PlenumError,
  scrubSecrets,
  secretsIn,
  UsageError,
  type CommitMessage,
} from '@plenum/core';
import { statOf } from './confined.js';
import { ANY_LINE_ENDINGS, runHook, type Hooked } from './git-hooks.js';
import { dirtyPaths, gitPath, type DirtyPath, type Repository } from './git-repository.js';
import { onPaths, type Env, type Git } from './git.js';
import { inert } from './inert.js';

export interface CommitOptions {
  /** Skips the user's commit hooks, as in git. */
  noVerify?: boolean;
  /** The commit message, with `{agent}`, `{slug}` and `{description}` filled in. */
  commitTemplate?: string;
  /** `user` makes the user the author of each commit, and names the agent in a trailer. */
  commitAuthor?: 'agent' | 'user';
}

/** What a commit is made with. */
export interface Draft extends Pick<CommitOptions, 'noVerify'> {
  text: string;
  /** Names its author and committer. */
  env: Env;
}

/** Ends the address of every author that Plenum commits for. */
export const AUTHOR_DOMAIN = '@plenum.invalid';
export const AUTHOR_ADVICE =
  'Set commit_author = "user" under [defaults] in parley-deck/agents.toml (commitAuthor in the library), which makes you the author.';

const AGENT_TRAILER = 'Plenum-Agent';
/** A format of `git log` that prints, on one line, what `isByAgent` needs. */
export const AUTHORSHIP = `%(trailers:key=${AGENT_TRAILER},separator=%x20)%ae`;

/** Whether Plenum made a commit. The line ends with its `AUTHORSHIP`. */
export function isByAgent(line: string): boolean {
  return line.endsWith(AUTHOR_DOMAIN) || line.includes(`${AGENT_TRAILER}: `);
}

const DEFAULT_TEMPLATE = '[{agent}] {slug}: {description}';
/** A lower-case subject, and no line over 100 characters, as commitlint wants them. */
const CONVENTIONAL_TEMPLATE = 'chore: update {slug}\n\n{description}';
/**
 * Failures of the disk or of git itself. An agent cannot fix these, so they are not sent back to
 * it.
 */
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

/** A `text` of the user's own is taken as it is, in place of the template. */
export async function draftCommit(
  git: Git,
  message: CommitMessage,
  options: CommitOptions,
  text = filledIn(options.commitTemplate ?? DEFAULT_TEMPLATE, message),
) {
  const { noVerify, commitAuthor } = options;
  const env = await identity(git, message.author);
  if (commitAuthor !== 'user') return { text, env, noVerify };
  if (env.GIT_COMMITTER_EMAIL?.endsWith(AUTHOR_DOMAIN)) {
    throw new UsageError(
      'NO_IDENTITY',
      'You are to be the author, but git has no address for you.',
      {
        next: 'Set user.name and user.email with `git config`, then try again.',
      },
    );
  }
  // Where git has an address and no name, `env` holds the committer that it lacks.
  const { GIT_COMMITTER_NAME: name, GIT_COMMITTER_EMAIL: email } = env;
  const own: Env = name ? { ...env, GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email } : {};
  return {
    text: withTrailer(text, `${AGENT_TRAILER}: ${oneLine(message.author)}`),
    env: own,
    noVerify,
  };
}

function filledIn(template: string, message: CommitMessage): string {
  const values = { ...message, agent: message.author, description: inert(message.description) };
  // `git log` would hand an escape sequence to the terminal.
  return template.replace(
    /\{(agent|author|slug|description)\}/g,
    (_match, name: keyof typeof values) => oneLine(values[name]).replace(/\p{Cc}/gu, ''),
  );
}

/** git reads trailers only from a message's last paragraph. */
export function withTrailer(text: string, trailer: string): string {
  if (text.split('\n').includes(trailer)) return text;
  const endsInTrailers = /\n\n(?:[\w-]+: .*\n)+$/.test(`${text.trimEnd()}\n`);
  return `${text.trimEnd()}${endsInTrailers ? '\n' : '\n\n'}${trailer}`;
}

/** The message as the user's hooks leave it. Throws if they refuse it. */
export async function hookedMessage(repository: Hooked, { text, env, noVerify }: Draft) {
  const { git } = repository;
  // commitlint looks for the message under this name.
  const file = await gitPath(git, 'COMMIT_EDITMSG');
  writeFileSync(file, `${text}\n`);
  const refusal =
    (await runHook(repository, 'prepare-commit-msg', [file, 'message'], env)) ??
    (noVerify ? undefined : await runHook(repository, 'commit-msg', [file], env));
  if (!refusal) return readFileSync(file, 'utf8');
  throw new PlenumError(
    'COMMIT_REFUSED',
    `A hook refused the commit message "${oneLine(text)}":\n${refusalOf(git, refusal.said)}`,
    {
      next:
        `Set commit_template = ${JSON.stringify(CONVENTIONAL_TEMPLATE)} under [defaults] in ` +
        'parley-deck/agents.toml (commitTemplate in the library), which passes Conventional ' +
        'Commits, or pass --no-verify. Then try again.',
    },
  );
}

/**
 * `git commit --only`, for files that git may not know yet. Resolves to what git said if it
 * refused, and then leaves none of them newly staged.
 */
export async function commitOnly(
  { git, hooksDir }: Hooked,
  dirty: readonly DirtyPath[],
  { text, env, noVerify }: Draft,
): Promise<string | undefined> {
  // git takes a file that became a folder for a submodule. The folder's files replace it anyway.
  const becameFolder = (file: string) =>
    statOf(join(git.dir, file))?.isDirectory() &&
    dirty.some(({ path }) => path.startsWith(`${file}/`));
  const paths = dirty.map(({ path }) => path).filter((path) => !becameFolder(path));
  const untracked = dirty.filter((each) => each.isUntracked).map(({ path }) => path);
  // git's housekeeping is a process for each commit, and can wait for the user's next one.
  const settings = ['-c', `core.hooksPath=${hooksDir}`, '-c', 'maintenance.auto=false'];
  const commit = [...settings, ...ANY_LINE_ENDINGS, 'commit', '--quiet', '--only'];
  commit.push('--cleanup=whitespace', '-m', text);
  if (noVerify) commit.push('--no-verify');

  if (untracked.length > 0) {
    const add = (...more: string[]) =>
      git.patiently(...onPaths(['add', '-f', '--intent-to-add', ...more], untracked));
    let added = await add();
    // The deck may lie outside the patterns of a sparse checkout. `--sparse` needs git 2.34.
    if (!added.ok && (await git.find(['config', 'core.sparseCheckout'])))
      added = await add('--sparse');
    if (!added.ok) return refusalOf(git, added.said);
  }
  const committed = await git.patiently(...onPaths(commit, paths, env));
  if (committed.ok) return undefined;
  if (NOTHING_NEW.test(committed.said) && (await catchUpIndex(git, paths))) return undefined;
  if (untracked.length > 0) {
    const input = untracked.join('\0');
    await git.patiently(['update-index', '--force-remove', '-z', '--stdin'], { input });
  }
  return refusalOf(git, committed.said);
}

/**
 * Repairs the index after git died between moving the branch and writing the index, which makes its
 * commit look undone. Returns whether the paths are now clean.
 */
async function catchUpIndex(git: Git, paths: readonly string[]): Promise<boolean> {
  await git.run(...onPaths(['reset', '--quiet'], paths));
  const own = new Set(paths);
  return !(await dirtyPaths(git)).some(({ path }) => own.has(path));
}

/** What git said when it refused a commit, without secrets. Throws if git or the disk failed. */
export function refusalOf(git: Git, said: string): string {
  const shown = scrubSecrets(said, secretsIn(git.env));
  if (!BROKEN.test(said)) return shown || 'A hook refused, and said nothing.';
  throw new PlenumError('GIT_FAILED', `git could not commit in ${git.dir}: ${shown}`, {
    next: 'Mend what git reports, then try again.',
  });
}

/** The variables that make `author` the author, and Plenum the committer if git has no identity. */
export async function identity(git: Git, author: string): Promise<Env> {
  const committer = committers.get(git) ?? fallbackCommitter(git);
  committers.set(git, committer);
  const mailbox = author.replace(/[^\w.-]/g, '-');
  const authorship = { GIT_AUTHOR_NAME: author, GIT_AUTHOR_EMAIL: `${mailbox}${AUTHOR_DOMAIN}` };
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
