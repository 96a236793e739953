import { PlenumError, type CheckResult, type ChecksRequest, type CodeBranch } from '@plenum/core';
import { exclusively } from '../system/exclusive.js';
import type { Repository } from '../system/git-repository.js';
import { runProjectCommand } from '../workspaces/setup.js';
import { fromProject, settle, uncommittedIn } from '../workspaces/veil.js';
import { addWorktree, branchKey, findWorktree, type Worktree } from '../workspaces/worktree.js';
import { isCode } from './code-history.js';

/** Runs in the branch's worktree if that holds exactly the commit, and else in a new one. */
export async function runChecks(
  repository: Repository,
  request: ChecksRequest,
  timeoutMs?: number,
): Promise<CheckResult[]> {
  const commit = await repository.git.commitOf(request.commit);
  if (commit === undefined) {
    throw new PlenumError('COMMIT_UNKNOWN', `${request.commit} is not in this repository.`, {
      next: `Fetch ${request.branch.name}, then try again.`,
    });
  }
  return exclusively(branchKey(repository, request.branch.name), async () => {
    const own = await findWorktree(repository, request.branch.name);
    if (own) await settle(own);
    const fits = own && (await holdsExactly(own, commit, request.branch));
    const worktree = fits ? own : await addWorktree(repository, commit);
    const letGo = worktree.hold();
    try {
      worktree.remember('checking', await worktree.git.run(['rev-parse', 'HEAD']));
      return await runIn(worktree, request, timeoutMs);
    } finally {
      letGo();
      await (fits ? settle(worktree) : worktree.remove());
    }
  });
}

/** On a forge the record is committed on the same branch, and that changes no code. */
async function holdsExactly(worktree: Worktree, commit: string, branch: CodeBranch) {
  const since = await worktree.git.list(['diff-tree', '-r', '--name-only', '-z', commit, 'HEAD']);
  if (since.some((path) => isCode(fromProject(worktree, path), branch))) return false;
  return (await uncommittedIn(worktree)).length === 0;
}

async function runIn(
  { projectDir: cwd, git: { env } }: Worktree,
  { setup, checks, signal }: ChecksRequest,
  timeoutMs: number | undefined,
): Promise<CheckResult[]> {
  const run = async (name: string, command: string): Promise<CheckResult> => ({
    name,
    command,
    ...(await runProjectCommand(command, { cwd, env, signal, timeoutMs })),
  });
  const prepared = setup ? await run('setup', setup) : undefined;
  if (prepared?.passed === false) return [prepared];
  const results: CheckResult[] = [];
  for (const { name, command } of checks) results.push(await run(name, command));
  return results;
}
