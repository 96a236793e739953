import { writeFileSync } from 'node:fs';
import type { CommitMessage } from '@plenum/core';
import { makeWayFor } from '../../system/confined.js';
import { draftCommit, withTrailer, type CommitOptions } from '../../system/git-commit.js';
import { ANY_LINE_ENDINGS } from '../../system/git-hooks.js';
import { literal, type Git } from '../../system/git.js';
import type { Worktree } from '../../workspaces/worktree.js';

export interface Integration extends CommitOptions {
  message: CommitMessage;
  trailer?: string;
  /** The deck's folder. In it, two appends to one file are both kept. */
  deck: string;
  /** A folder in which this branch's version wins, because it is the newer one. */
  keepOurs?: string;
}

/**
 * Merges a commit into a worktree's branch. It never rebases, since receipts name commits.
 * Resolves to the reason if it cannot, and then leaves the branch as it was.
 */
export async function integrate(
  worktree: Worktree,
  commit: string,
  how: Integration,
): Promise<string | undefined> {
  const { git, hooksDir } = worktree.forCommits;
  const draft = await draftCommit(git, how.message, how);
  const hooked = git.with([`core.hooksPath=${hooksDir}`], draft.env);
  const merged = await hooked.attempt(['merge', '--quiet', '--ff', '--no-commit', commit]);
  if (!(await git.commitOf('MERGE_HEAD'))) return merged.ok ? undefined : merged.said;

  if (how.keepOurs !== undefined) {
    const restore = ['restore', '--source=HEAD', '--staged', '--worktree'];
    await git.run([...restore, '--', literal(how.keepOurs)]);
  }
  const conflicts: string[] = [];
  for (const path of await git.list(['diff', '--name-only', '-z', '--diff-filter=U'])) {
    if (!path.startsWith(how.deck) || !(await keepBothAppends(git, path))) conflicts.push(path);
  }
  const text = how.trailer ? withTrailer(draft.text, how.trailer) : draft.text;
  const finish = ['commit', '--quiet', '-m', text, ...(how.noVerify ? ['--no-verify'] : [])];
  const committed = conflicts.length === 0 ? await hooked.attempt(finish) : undefined;
  if (committed?.ok) return undefined;
  await git.run(['merge', '--abort']);
  return committed?.said ?? `Both changed ${conflicts.join(', ')}.`;
}

/**
 * Resolves a conflict of two appends, such as signoffs. git's union merge would drop their equal
 * lines.
 */
async function keepBothAppends(git: Git, path: string): Promise<boolean> {
  const [base, ours, theirs] = await Promise.all(
    [1, 2, 3].map((stage) => git.attempt(['cat-file', 'blob', `:${stage}:${path}`])),
  );
  if (!base?.ok || !ours?.ok || !theirs?.ok) return false;
  const { length } = base.bytes;
  if (![ours, theirs].every(({ bytes }) => bytes.subarray(0, length).equals(base.bytes)))
    return false;
  const gap = Buffer.from(theirs.bytes.at(-1) === 0x0a ? '' : '\n');
  writeFileSync(
    makeWayFor(git.dir, path),
    Buffer.concat([theirs.bytes, gap, ours.bytes.subarray(length)]),
  );
  await git.run([...ANY_LINE_ENDINGS, 'add', '--', literal(path)]);
  return true;
}
