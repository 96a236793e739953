import { copyFileSync, existsSync, rmSync } from 'node:fs';
import { devNull } from 'node:os';
import { PausedError } from '@plenum/core';
import { undoingEdits } from './git-checkout-guard.js';
import { hookedMessage, refusalOf, type Draft } from './git-commit.js';
import { ANY_LINE_ENDINGS, hasHook, runHook, type Hooked } from './git-hooks.js';
import { currentBranch, gitPath } from './git-repository.js';
import type { Env, Git } from './git.js';

interface ExactCommit {
  /** Makes the commit. Resolves to what git said if it refused. */
  commit: (repository: Hooked, draft: Draft) => Promise<string | undefined>;
  /** Puts the files back as they are to be committed. It runs after each hook. */
  restore: () => void;
  /** Runs the hooks of `git merge`, and not those of `git commit`. */
  isMerge?: boolean;
}

/**
 * Commits these paths and no others. The hooks may refuse the commit and edit its message, but they
 * get an index of their own, so what they stage reaches neither the commit nor the user's index.
 */
export async function commitExactly(
  repository: Hooked,
  paths: readonly string[],
  draft: Draft,
  { commit, restore, isMerge }: ExactCommit,
): Promise<string | undefined> {
  const { git } = repository;
  const before = isMerge ? 'pre-merge-commit' : 'pre-commit';
  const unhooked = { git, hooksDir: devNull };
  if (!hasHook(repository, before, 'prepare-commit-msg', 'commit-msg', 'post-commit')) {
    return commit(isMerge ? unhooked : repository, draft);
  }

  const branch = await currentBranch(git);
  return withHooksIndex(git, paths, draft.env, async (stage, env) => {
    async function check() {
      await stage();
      return runHook(repository, before, [], env).finally(restore);
    }
    const checks = !draft.noVerify && hasHook(repository, before);
    const refused = checks ? await undoingEdits(git, check) : undefined;
    if (refused) return refusalOf(git, refused.said);
    await stage();
    const text = await hookedMessage(repository, { ...draft, env }).finally(restore);
    if (branch !== (await currentBranch(git))) {
      throw new PausedError('WRONG_BRANCH', `${git.dir} changed branch while a commit hook ran.`, {
        next: `Switch back to ${branch ?? 'the commit that you left'}.`,
      });
    }
    const refusal = await commit(unhooked, { text, env: draft.env });
    if (refusal !== undefined || isMerge) return refusal;
    await runHook(repository, 'post-commit', [], env).finally(restore);
    return undefined;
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
    const update = ['update-index', '--add', '--remove', '--replace'];
    await git.feed([...ANY_LINE_ENDINGS, ...update], paths, env);
  }
  const using = use(stage, { ...author, ...env, GIT_EDITOR: ':' });
  return using.finally(() => rmSync(env.GIT_INDEX_FILE, { force: true }));
}
