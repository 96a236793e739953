import { join } from 'node:path';
import { DECK_DIR, PlenumError, type CommitMessage } from '@plenum/core';
import { sameBytes } from '../deck/deck-changes.js';
import { GIT_FILES, ideaDir, isLitter } from '../deck/deck-layout.js';
import { commitExactly } from '../system/git-commit-exactly.js';
import { commitOnly, draftCommit, type CommitOptions } from '../system/git-commit.js';
import { dirtyPaths, type DirtyPath, type Repository } from '../system/git-repository.js';
import { deckBytes, putDeckFile } from './deck-writer.js';

/** What `init` writes. The first idea's commit takes along those that git does not know yet. */
const SETUP_FILES = [
  'COOPERATION.md',
  ...Object.keys(GIT_FILES),
  'agents.toml',
  'meta/protocol-lock.yaml',
  'meta/version.json',
];

/** Commits these deck files, and whatever a person left uncommitted in the idea's folder. */
export async function commitDeck(
  repository: Repository,
  paths: readonly string[],
  message: CommitMessage,
  options: CommitOptions,
): Promise<void> {
  const root = join(repository.git.dir, repository.prefix);
  const accepted = paths.map((path) => ({ path, bytes: deckBytes(root, path) }));
  // Receipts and signoffs hash exact bytes, so undo whatever a formatter in a hook rewrites.
  const restore = (): void => {
    for (const { path, bytes } of accepted) {
      if (!sameBytes(deckBytes(root, path), bytes)) putDeckFile(root, path, bytes);
    }
  };

  const dirty = await uncommitted(repository, message.slug, paths);
  if (dirty.length === 0) return;
  const refusal = await commitExactly(
    repository,
    dirty.map(({ path }) => path),
    await draftCommit(repository.git, message, options),
    { restore, commit: (hooked, draft) => commitOnly(hooked, dirty, draft) },
  );
  if (refusal === undefined) return;
  throw new PlenumError(
    'COMMIT_REFUSED',
    `git refused the commit "${message.description}" of ${message.slug}:\n${refusal}`,
    { next: `Mend that, exempt ${DECK_DIR}/ from the hook or pass --no-verify, then try again.` },
  );
}

async function uncommitted(
  { git, prefix }: Repository,
  slug: string,
  paths: readonly string[],
): Promise<DirtyPath[]> {
  const inRepository = (path: string): string => `${prefix}${DECK_DIR}/${path}`;
  const own = paths.map(inRepository);
  const setup = SETUP_FILES.map(inRepository).filter((path) => !own.includes(path));
  // A rule such as `*.jsonl` must not keep the receipts out of the record.
  const dirty = await dirtyPaths(git, [inRepository(ideaDir(slug)), ...own, ...setup], own);
  return dirty.filter(({ path, isNew }) => !isLitter(path) && (isNew || !setup.includes(path)));
}
