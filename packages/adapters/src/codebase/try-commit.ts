import fs from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { DECK_DIR, endOf, PlenumError, scrubSecrets, secretsIn } from '@plenum/core';
import type { CommitMessage } from '@plenum/core';
import { cached } from '../system/cache.js';
import { hasLinkedParent, isUnder, statOf, textIn } from '../system/confined.js';
import { undoingEdits } from '../system/git-checkout-guard.js';
import { withHooksIndex } from '../system/git-commit-exactly.js';
import { draftCommit, hookedMessage, identity, refusalOf } from '../system/git-commit.js';
import type { CommitOptions } from '../system/git-commit.js';
import { hasHook, runHook } from '../system/git-hooks.js';
import type { Repository } from '../system/git-repository.js';
import type { Git } from '../system/git.js';
import { isAlive } from '../system/owner.js';
import { indexEntries } from '../workspaces/project-files.js';

// Runs a commit's signing and hooks without making the commit: no branch moves, and `post-commit`
// does not run. Something is always staged, so no hook refuses because the commit is empty.

const KINDS_OF_FILE = 5;
const TRIAL_LINE = 'Plenum tries the commit hooks with this file.';
const PLAIN_MODE = '100644';

export function hasPreCommit(repository: Repository, { noVerify }: CommitOptions): boolean {
  return !noVerify && hasHook(repository, 'pre-commit');
}

export function hasCommitHooks(repository: Repository, { noVerify }: CommitOptions): boolean {
  return !noVerify && hasHook(repository, 'pre-commit', 'commit-msg');
}

/** Throws if the user's commits are signed and that fails. */
export async function trySigning(git: Git): Promise<void> {
  if ((await git.find(['config', '--type=bool', 'commit.gpgSign'])) !== 'true') return;
  const env = await identity(git, 'plenum');
  const tree = await git.run(['mktree']);
  const { ok, said } = await git.attempt(['commit-tree', '-S', '-m', 'rehearsal', tree], { env });
  if (ok) return;
  const shown = scrubSecrets(endOf(said), secretsIn(git.env));
  throw new PlenumError('SIGNING_FAILED', `git cannot sign a commit:\n${shown}`, {
    next: 'Unlock or mend your signing key, or turn commit.gpgSign off here, then try again.',
  });
}

/** Throws if a hook refuses the message. */
export async function tryMessage(
  repository: Repository,
  message: CommitMessage,
  options: CommitOptions,
): Promise<void> {
  const draft = await draftCommit(repository.git, message, options);
  if (!hasHook(repository, 'commit-msg', 'prepare-commit-msg')) return;
  await hookedMessage(repository, { ...draft, env: { ...draft.env, GIT_EDITOR: ':' } });
}

/** Removes the file that a process left in the deck if it was killed in `tryDeckCommit`. */
export function removeDeadTrials({ git, prefix }: Repository): void {
  const deck = join(git.dir, prefix, DECK_DIR);
  for (const name of statOf(deck)?.isDirectory() ? fs.readdirSync(deck) : []) {
    const pid = /^rehearsal-(\d+)\.md$/.exec(name)?.[1];
    if (pid === undefined || isAlive(Number(pid))) continue;
    const isTrial = textIn(join(deck, name), 1024)?.includes(TRIAL_LINE);
    if (isTrial) fs.rmSync(join(deck, name), { force: true });
  }
}

/** Runs `pre-commit` on a temporary deck file. Resolves to the hook's output if it refused. */
export async function tryDeckCommit(repository: Repository): Promise<string | undefined> {
  const { git, prefix } = repository;
  const path = `${prefix}${DECK_DIR}/rehearsal-${process.pid}.md`;
  if (hasLinkedParent(git.dir, path)) return undefined;
  const file = join(git.dir, path);
  const madeDeck = fs.mkdirSync(dirname(file), { recursive: true }) !== undefined;
  const preCommit = () => {
    fs.writeFileSync(file, `# Rehearsal\n\n${TRIAL_LINE}\n`);
    return withStaged(repository, [path]).finally(() => fs.rmSync(file, { force: true }));
  };
  try {
    return await undoingEdits(git, preCommit);
  } finally {
    if (madeDeck && fs.readdirSync(dirname(file)).length === 0) fs.rmdirSync(dirname(file));
  }
}

/**
 * Runs `pre-commit` on a sample of the project's code, since hooks choose their tools by what is
 * staged. Only the files' mode is changed, so the hook sees no new content. The caller resets the
 * worktree.
 */
export async function tryCodeCommit(repository: Repository): Promise<string | undefined> {
  const paths = await sampleOfCode(repository);
  if (paths.length === 0) return tryDeckCommit(repository);
  for (const path of paths) fs.chmodSync(join(repository.git.dir, path), 0o755);
  try {
    return await withStaged(repository, paths, ['--chmod=+x']);
  } finally {
    const files = paths.map((path) => join(repository.git.dir, path));
    for (const file of files) if (statOf(file)?.isFile()) fs.chmodSync(file, 0o644);
  }
}

async function withStaged(repository: Repository, paths: string[], change?: string[]) {
  const { git } = repository;
  return withHooksIndex(git, paths, await identity(git, 'plenum'), async (stage, env) => {
    await stage();
    // With `core.fileMode` off, git does not take the mode from the disk.
    if (change) await git.run(['update-index', ...change, '--', ...paths], { env });
    const refused = await runHook(repository, 'pre-commit', [], env);
    return refused && refusalOf(git, refused.said);
  });
}

/** One file for each of the project's commonest extensions. */
async function sampleOfCode({ git, prefix }: Repository): Promise<string[]> {
  const kinds = new Map<string, string[]>();
  for (const { path, mode } of await indexEntries(git)) {
    const isCode = path.startsWith(prefix) && !isUnder(path, [prefix + DECK_DIR]);
    if (isCode && mode === PLAIN_MODE) cached(kinds, extname(path), () => []).push(path);
  }
  return [...kinds.values()]
    .sort((one, other) => other.length - one.length)
    .slice(0, KINDS_OF_FILE)
    .flatMap((paths) => paths.find((path) => statOf(join(git.dir, path))?.isFile()) ?? []);
}
