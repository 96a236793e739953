import { join } from 'node:path';
import { cannotStart, LIMITS, sha256 } from '@plenum/core';
import type { CheckResult, ChecksRequest } from '@plenum/core';
import { textIn } from '../system/confined.js';
import { exclusively } from '../system/exclusive.js';
import type { Repository } from '../system/git-repository.js';
import { replaceFile } from '../system/replace-file.js';
import { scratchDir } from '../system/scratch.js';
import { branchKey, openWorktree } from '../workspaces/open-worktree.js';
import { isRed, runChecks } from './checks.js';
import type { GitCodebaseOptions } from './git-codebase.js';
import { hasCommitHooks } from './try-commit.js';
import { tryHooks } from './try-hooks.js';

/**
 * Runs `setup`, the checks and the hooks on an idea's base, in the worktree that the implementer is
 * about to get. The result is cached beside the idea's journal, so a retried turn does not run them
 * again.
 */
export async function checkBase(
  repository: Repository,
  request: ChecksRequest & { baseOf: string },
  options: GitCodebaseOptions,
): Promise<CheckResult[]> {
  const { branch, commit, setup, checks, baseOf: slug } = request;
  const hasHooks = hasCommitHooks(repository, options);
  if (!setup && checks.length === 0 && !hasHooks) return [];
  const key = sha256(JSON.stringify([commit, setup, checks, hasHooks])).slice(0, 16);
  const file = join(scratchDir(options.root), 'ideas', slug, `base-checks-${key}.json`);
  const kept = textIn(file, LIMITS.inputBytes);
  if (kept !== undefined) return JSON.parse(kept) as CheckResult[];

  await exclusively(branchKey(repository, branch.name), () =>
    openWorktree(repository, branch.name),
  );
  const results = await runChecks(
    repository,
    request,
    options.checkTimeoutMs,
    async (worktree, ran) => {
      if (ran.some(cannotStart)) return;
      // Unlike `setup` and the checks, a commit works on the user's repository and its settings.
      await worktree.reconnect();
      await tryHooks(worktree, { ...options, slug, setup, isRed: () => isRed(ran) });
    },
  );
  // A check that cannot start is not cached: its program may be installed before the next try.
  if (results.some(cannotStart)) return results;
  replaceFile(file, JSON.stringify(results));
  return results;
}
