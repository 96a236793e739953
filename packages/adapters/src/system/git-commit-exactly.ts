import { copyFileSync, existsSync, rmSync } from 'node:fs';
import { devNull } from 'node:os';
import { PausedError, type CommitMessage } from '@plenum/core';
import { undoingEdits } from './git-checkout-guard.js';
import { commitOnly, draftCommit, hookedMessage, refusalOf } from './git-commit.js';
import type { CommitOptions } from './git-commit.js';
import { ANY_LINE_ENDINGS, hasHook, runHook, type Hooked } from './git-hooks.js';
import { currentBranch, gitPath, type DirtyPath } from './git-repository.js';
import type { Env, Git } from './git.js';

/**
 * Commits these paths and no others. The hooks may refuse the commit and edit its message, but they
 * get an index of their own, so what they stage reaches neither the commit nor the user's index.
 * After each hook, `restore` puts the files back as they are to be committed.
 */
export async function commitExactly(
  repository: Hooked,
  dirty: readonly DirtyPath[],
  message: CommitMessage,
  { restore, ...options }: CommitOptions & { restore: () => void },
): Promise<string | undefined> {
  const { git } = repository;
  const draft = await draftCommit(git, message, options);
  if (!hasHook(repository, 'pre-commit', 'prepare-commit-msg', 'commit-msg', 'post-commit')) {
    return commitOnly(repository, dirty, draft);
  }

  const branch = await currentBranch(git);
  const paths = dirty.map(({ path }) => path);
  return withHooksIndex(git, paths, draft.env, async (stage, env) => {
    async function preCommit() {
      await stage();
      return runHook(repository, 'pre-commit', [], env).finally(restore);
    }
    const checks = !options.noVerify && hasHook(repository, 'pre-commit');
    const refused = checks ? await undoingEdits(git, preCommit) : undefined;
    if (refused) return refusalOf(git, refused.said);
    await stage();
    const text = await hookedMessage(repository, { ...draft, env }).finally(restore);
    if (branch !== (await currentBranch(git))) {
      throw new PausedError('WRONG_BRANCH', `${git.dir} changed branch while a commit hook ran.`, {
        next: `Switch back to ${branch ?? 'the commit that you left'}.`,
      });
    }
    const refusal = await commitOnly({ git, hooksDir: devNull }, dirty, { text, env: draft.env });
    if (refusal === undefined) await runHook(repository, 'post-commit', [], env).finally(restore);
    return refusal;
  });
}

/** Lends an index for hooks to run on with `env`. `stage` fills it with `HEAD` and these paths. */
export async function withHooksIndex<T>(
  git: Git,
  paths: readonly string[],
  author: Env,
  use: (stage: () => Promise<void>, env: Env) => Promise<T>,
): Promise<T> {
  const index = await gitPath(git, 'index');
  const env = { GIT_INDEX_FILE: `${index}-plenum-${crypto.randomUUID()}` };
  async function stage(): Promise<void> {
    // Starting from a copy keeps what git knows of the files.
    if (existsSync(index)) copyFileSync(index, env.GIT_INDEX_FILE);
    const tree = (await git.commitOf('HEAD')) ? ['--reset', 'HEAD'] : ['--empty'];
    await git.run(['read-tree', ...tree], { env });
    await git.feed([...ANY_LINE_ENDINGS, 'update-index', '--add', '--remove'], paths, env);
  }
  const using = use(stage, { ...author, ...env, GIT_EDITOR: ':' });
  return using.finally(() => rmSync(env.GIT_INDEX_FILE, { force: true }));
}
