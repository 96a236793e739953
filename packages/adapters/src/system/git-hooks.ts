import { constants } from 'node:fs';
import { join } from 'node:path';
import { isAllowed } from './files.js';
import type { Repository } from './git-repository.js';
import type { Env, GitResult } from './git.js';

export type Hooked = Pick<Repository, 'git' | 'hooksDir'>;

type CommitHook =
  | 'pre-commit'
  | 'prepare-commit-msg'
  | 'commit-msg'
  | 'post-commit'
  | 'pre-merge-commit'
  | 'post-merge';

/**
 * Keeps the user's conversion of line endings, but does not fail on a file that has the other kind.
 */
export const ANY_LINE_ENDINGS = ['-c', 'core.safecrlf=false'];

/** Whether the user has any of these hooks. */
export function hasHook({ hooksDir }: Hooked, ...names: CommitHook[]): boolean {
  return names.some((name) => isAllowed(join(hooksDir, name), constants.X_OK));
}

/**
 * Runs a hook if it is there, and resolves to its result if it refuses. `git hook run` needs git
 * 2.36. An alias gives the same working folder and environment in any git.
 */
export async function runHook(
  repository: Hooked,
  name: CommitHook,
  args: readonly string[],
  env: Env,
): Promise<GitResult | undefined> {
  if (!hasHook(repository, name)) return undefined;
  const { git, hooksDir } = repository;
  const alias = [...ANY_LINE_ENDINGS, '-c', 'alias.plenum-hook=!:; exec', 'plenum-hook'];
  const result = await git.attempt([...alias, join(hooksDir, name), ...args], { env });
  return result.ok ? undefined : result;
}
