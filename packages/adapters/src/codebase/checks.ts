import {
  cannotStart,
  firstFew,
  PlenumError,
  type CheckResult,
  type ChecksRequest,
  type CodeBranch,
} from '@plenum/core';
import { isCode } from '../deck/code-paths.js';
import { exclusively } from '../system/exclusive.js';
import type { Repository } from '../system/git-repository.js';
import { runProjectCommand } from '../workspaces/setup.js';
import {
  beginChecks,
  fromProject,
  settle,
  uncommittedIn,
} from '../workspaces/temporary-changes.js';
import { addWorktree, branchKey, findWorktree } from '../workspaces/open-worktree.js';
import type { Worktree } from '../workspaces/worktree.js';
import { ignoredIn, lendPackages } from '../workspaces/packages.js';

const MOST_NAMED = 10;

/**
 * Runs the checks on a commit: in the branch's worktree if that holds exactly the commit, and else
 * in a new one. `afterwards` is called only in the branch's worktree, before it is reset.
 */
export async function runChecks(
  repository: Repository,
  request: ChecksRequest,
  timeoutMs?: number,
  afterwards?: (worktree: Worktree, results: CheckResult[]) => Promise<unknown>,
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
    const [{ installed, strays }, isExact] = await Promise.all([
      ignoredIn(own?.git),
      own && holdsExactly(own, commit, request.branch),
    ]);
    const canReuse = own && strays.length === 0 && isExact;
    const worktree = canReuse ? own : await addWorktree(repository, commit);
    const letGo = worktree.hold();
    try {
      await beginChecks(worktree);
      if (own && !canReuse && !request.setup) lendPackages(own.dir, worktree.dir, installed);
      const results = await runCommands(worktree, request, timeoutMs);
      if (canReuse) await afterwards?.(worktree, results);
      return results.map((result) => (result.passed ? result : withStraysNote(strays, result)));
    } finally {
      letGo();
      await (canReuse ? settle(worktree) : worktree.remove());
    }
  });
}

function withStraysNote(strays: readonly string[], failure: CheckResult): CheckResult {
  if (strays.length === 0) return failure;
  const names = firstFew(strays, MOST_NAMED);
  const note = `[Git ignores these, so the commit lacks them and the checks ran without them: ${names}]`;
  return { ...failure, output: `${failure.output}\n${note}` };
}

/**
 * Whether the worktree's code is that of `commit`. Later commits of the deck alone do not count.
 */
async function holdsExactly(worktree: Worktree, commit: string, branch: CodeBranch) {
  const since = await worktree.git.changedPaths(commit, 'HEAD');
  if (since.some((path) => isCode(fromProject(worktree, path), branch))) return false;
  return (await uncommittedIn(worktree)).length === 0;
}

/** Whether a check started and failed. */
export function isRed(results: readonly CheckResult[]): boolean {
  return results.some((result) => !result.passed && !cannotStart(result));
}

/** Runs `setup` and then the checks. If `setup` fails, its result is the only one. */
export async function runCommands(
  worktree: Worktree,
  { setup, checks, signal, baseOf }: Omit<ChecksRequest, 'branch' | 'commit'>,
  timeoutMs: number | undefined,
): Promise<CheckResult[]> {
  const { projectDir: cwd, git } = worktree;
  const { env } = git;
  const run = async (name: string, command: string): Promise<CheckResult> => ({
    name,
    command,
    ...(await runProjectCommand(command, { cwd, env, signal, timeoutMs })),
  });
  const prepared = setup ? await run('setup', setup) : undefined;
  if (prepared?.passed === false) return [prepared];
  // Ignored files outlast the reset, so the implementer's turn need not run `setup` again.
  if (setup && baseOf !== undefined && (await uncommittedIn(worktree)).length === 0) {
    worktree.remember('prepared', `${await git.run(['rev-parse', 'HEAD'])} ${setup}`);
  }
  const results: CheckResult[] = [];
  for (const { name, command } of checks) results.push(await run(name, command));
  return results;
}
