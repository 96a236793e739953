import { copyFileSync, existsSync, rmSync } from 'node:fs';
import { devNull } from 'node:os';
import { PausedError, type CommitMessage } from '@plenum/core';
import { undoingEdits } from './git-checkout-guard.js';
import { commitOnly, commitText, hookedMessage, identity, refusalOf } from './git-commit.js';
import type { CommitOptions } from './git-commit.js';
import { ANY_LINE_ENDINGS, COMMIT_HOOKS, hasHook, runHook, type Hooked } from './git-hooks.js';
import { currentBranch, gitPath, type DirtyPath } from './git-repository.js';
import type { Git } from './git.js';

export interface ExactCommitOptions extends CommitOptions {
  /** Puts the files back as they are to be committed, after a hook has run. */
  restore: () => void;
}

/**
 * Commits these paths and no others. The hooks may refuse the commit and edit its message, but they
 * get an index of their own, so what they stage reaches neither the commit nor the user's index.
 */
export async function commitExactly(
  repository: Hooked,
  dirty: readonly DirtyPath[],
  message: CommitMessage,
  { restore, ...options }: ExactCommitOptions,
): Promise<string | undefined> {
  const { git } = repository;
  const { noVerify } = options;
  const author = await identity(git, message.author);
  const given = commitText(message, options);
  if (!COMMIT_HOOKS.some((name) => hasHook(repository, name))) {
    return commitOnly(repository, dirty, { text: given, env: author, noVerify });
  }

  const [index, branch] = await Promise.all([gitPath(git, 'index'), currentBranch(git)]);
  const hooksIndex = `${index}-plenum-${crypto.randomUUID()}`;
  const env = { ...author, GIT_INDEX_FILE: hooksIndex, GIT_EDITOR: ':' };
  const stage = () => stageOnly(git, dirty, index, hooksIndex);
  async function preCommit() {
    await stage();
    return runHook(repository, 'pre-commit', [], env).finally(restore);
  }

  try {
    const checks = !noVerify && hasHook(repository, 'pre-commit');
    const refused = checks ? await undoingEdits(git, preCommit) : undefined;
    if (refused) return refusalOf(git, refused.said);
    await stage();
    const text = await hookedMessage(repository, given, { env, noVerify }).finally(restore);
    if (branch !== (await currentBranch(git))) {
      throw new PausedError('WRONG_BRANCH', `${git.dir} changed branch while a commit hook ran.`, {
        next: `Switch back to ${branch ?? 'the commit that you left'}.`,
      });
    }
    const refusal = await commitOnly({ git, hooksDir: devNull }, dirty, { text, env: author });
    if (refusal === undefined) await runHook(repository, 'post-commit', [], env).finally(restore);
    return refusal;
  } finally {
    rmSync(hooksIndex, { force: true });
  }
}

/** Makes an index of `HEAD` and these paths. Starting from a copy keeps what git knows of the files. */
export async function stageOnly(
  git: Git,
  dirty: readonly DirtyPath[],
  from: string,
  index: string,
) {
  const env = { GIT_INDEX_FILE: index };
  if (existsSync(from)) copyFileSync(from, index);
  const tree = (await git.commitOf('HEAD')) ? ['--reset', 'HEAD'] : ['--empty'];
  await git.run(['read-tree', ...tree], { env });
  const input = dirty.map(({ path }) => `${path}\0`).join('');
  const add = [...ANY_LINE_ENDINGS, 'update-index', '--add', '--remove', '-z', '--stdin'];
  await git.run(add, { env, input });
}
