import { devNull } from 'node:os';
import type { CommitMessage } from '@plenum/core';
import { commitPaths, identity, type CommitOptions } from './git-commit.js';
import type { DirtyPath, Repository } from './git-repository.js';
import { DIFF_TREES, onPaths } from './git.js';

/** Commits in a worktree of Plenum's own, without what a hook stages outside the project's folder. */
export async function commitInProject(
  repository: Repository,
  dirty: readonly DirtyPath[],
  message: CommitMessage,
  options: CommitOptions,
): Promise<string | undefined> {
  const { git, prefix } = repository;
  const before = prefix && (await git.commitOf('HEAD'));
  const refusal = await commitPaths(repository, dirty, message, options);
  if (refusal !== undefined || !before) return refusal;

  const changed = await git.list([...DIFF_TREES, '--name-only', '-z', before, 'HEAD']);
  const outside = changed.filter((path) => !path.startsWith(prefix));
  // A commit that a hook made itself is not Plenum's to amend.
  if (outside.length === 0 || (await git.commitOf('HEAD^')) !== before) return undefined;
  await git.run(['reset', '--quiet']);
  await git.run(...onPaths(['reset', '--quiet', before], outside));
  const amend = ['commit', '--quiet', '--amend', '--no-edit', '--allow-empty'];
  const env = await identity(git, message.author);
  await git.run(['-c', `core.hooksPath=${devNull}`, ...amend], { env });
  return undefined;
}
