import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import {
  firstFew,
  PlenumError,
  type CheckResult,
  type ChecksRequest,
  type CodeBranch,
} from '@plenum/core';
import { makeWayFor, statOf } from '../system/confined.js';
import { exclusively } from '../system/exclusive.js';
import type { Repository } from '../system/git-repository.js';
import { runProjectCommand } from '../workspaces/setup.js';
import { beginChecks, fromProject, settle, uncommittedIn } from '../workspaces/veil.js';
import { addWorktree, branchKey, findWorktree, type Worktree } from '../workspaces/worktree.js';
import { isCode } from './code-paths.js';

const PACKAGES = /(?:^|\/)(?:node_modules|\.?venv|vendor|\.bundle)\/$/;
const MOST_NAMED = 10;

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
    const { installed, strays } = await ignoredIn(own);
    const fits = own && strays.length === 0 && (await holdsExactly(own, commit, request.branch));
    const worktree = fits ? own : await addWorktree(repository, commit);
    const letGo = worktree.hold();
    try {
      await beginChecks(worktree);
      if (own && !fits && !request.setup) lendPackages(own, worktree, installed);
      const results = await runIn(worktree, request, timeoutMs);
      return results.map((result) => (result.passed ? result : naming(strays, result)));
    } finally {
      letGo();
      await (fits ? settle(worktree) : worktree.remove());
    }
  });
}

/** What git ignores in a worktree: installed packages, and strays that a clone would lack. */
async function ignoredIn(worktree: Worktree | undefined) {
  const listing = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'];
  const paths = (await worktree?.git.list(listing)) ?? [];
  // A folder is listed beside its files where those, and not it, are ignored.
  const ignored = paths.filter(
    (path, at) => !(path.endsWith('/') && paths[at + 1]?.startsWith(path)),
  );
  return {
    installed: ignored.filter((path) => PACKAGES.test(path)),
    strays: ignored.filter((path) => !PACKAGES.test(path)),
  };
}

/** With no `setup`, the packages that the implementer installed are the only ones there are. */
function lendPackages(from: Worktree, to: Worktree, folders: readonly string[]): void {
  for (const folder of folders.map((path) => path.replace(/\/$/, ''))) {
    if (!statOf(join(to.dir, folder)))
      symlinkSync(join(from.dir, folder), makeWayFor(to.dir, folder));
  }
}

function naming(strays: readonly string[], failure: CheckResult): CheckResult {
  if (strays.length === 0) return failure;
  const names = firstFew(strays, MOST_NAMED);
  const note = `[Git ignores these, so the commit lacks them and the checks ran without them: ${names}]`;
  return { ...failure, output: `${failure.output}\n${note}` };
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
