import { devNull } from 'node:os';
import type { CommitMessage } from '@plenum/core';
import { commitOnly, draftCommit, hookedMessage, type CommitOptions } from './git-commit.js';
import { hasHook } from './git-hooks.js';
import type { DirtyPath, Repository } from './git-repository.js';
import { onPaths } from './git.js';

/**
 * Commits these paths in a worktree of Plenum's own, with what a hook adds inside the project's
 * folder and nothing else that is staged. Resolves to what git said if it refused.
 */
export async function commitInProject(
  repository: Repository,
  dirty: readonly DirtyPath[],
  message: CommitMessage,
  options: CommitOptions,
): Promise<string | undefined> {
  const { git, prefix } = repository;
  const before = prefix && (await git.commitOf('HEAD'));
  const draft = await draftCommit(git, message, options);
  const refusal = await commitOnly(repository, dirty, draft);
  // If it was the message that a hook refused, throw: an agent cannot fix that by editing files.
  if (refusal !== undefined && !options.noVerify && hasHook(repository, 'commit-msg')) {
    await hookedMessage(repository, draft);
  }
  if (refusal !== undefined || !before) return refusal;

  const outside = (await git.changedPaths(before, 'HEAD')).filter((it) => !it.startsWith(prefix));
  // A commit that a hook made itself is not Plenum's to amend.
  if (outside.length === 0 || (await git.commitOf('HEAD^')) !== before) return undefined;
  await git.run(['reset', '--quiet']);
  await git.run(...onPaths(['reset', '--quiet', before], outside));
  const amend = ['commit', '--quiet', '--amend', '--no-edit', '--allow-empty'];
  await git.with([`core.hooksPath=${devNull}`], draft.env).run(amend);
  return undefined;
}
