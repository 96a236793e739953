import { existsSync, mkdirSync } from 'node:fs';
import { checkCannotStart, DECK_DIR, endOf, judgeBase, PlenumError } from '@plenum/core';
import type { CheckResult, RehearsalRequest } from '@plenum/core';
import { ignoresDeck } from '../deck/record-home.js';
import { once } from '../system/cache.js';
import { refuseMidOperation, type CommitOptions } from '../system/git-commit.js';
import { branchHead, gitPath, type Repository } from '../system/git-repository.js';
import { withUsersPackages } from '../workspaces/packages.js';
import { runProjectCommand } from '../workspaces/setup.js';
import { beginChecks } from '../workspaces/temporary-changes.js';
import { addWorktree } from '../workspaces/open-worktree.js';
import type { Worktree } from '../workspaces/worktree.js';
import { refuseBlockedBranch } from './branch-names.js';
import { isRed, runCommands } from './checks.js';
import { hasCommitHooks, hasPreCommit, tryDeckCommit } from './try-commit.js';
import { removeDeadTrials, tryMessage, trySigning } from './try-commit.js';
import { tryHooks } from './try-hooks.js';

type Options = CommitOptions & { checkTimeoutMs?: number };
type Build = NonNullable<RehearsalRequest['build']>;

/** Matches the program that a command starts with, if the shell looks it up on PATH. */
const FIRST_PROGRAM = /^\s*(?:(?!PATH=)\w+=[\w./:-]* +)*([\w+][\w.+-]*)(?:\s|$)/;
/** A command with one of these may succeed even if its first program is missing. */
const MAY_RECOVER = /[|;\n]/;

/**
 * Tries an idea's git steps before any turn is paid for: branch names, signing, hooks and checks.
 * Throws what would stop the idea, and returns warnings.
 */
export async function rehearse(
  repository: Repository,
  request: RehearsalRequest,
  options: Options,
): Promise<string[]> {
  const { git } = repository;
  const { slug, designBranch, build } = request;
  removeDeadTrials(repository);
  const isAside = designBranch !== undefined;
  const names = [designBranch, build?.branch.name].filter((name) => name !== undefined);
  const [base, warnings] = await Promise.all([
    baseOf(repository, request.base),
    missingHooks(repository, options),
    ...names.map((name) => refuseBlockedBranch(git, name, isAside && !request.isLocal)),
  ]);
  const commitsHere = !isAside && !(await ignoresDeck(repository, slug));
  if (commitsHere || isAside || build) await trySigning(git);
  if (commitsHere) {
    refuseMidOperation(repository);
    const remedy = `Mend that, exempt ${DECK_DIR}/ from the hook or pass`;
    await tryDeck(repository, slug, options, remedy);
  }
  if (base === undefined || !(build ?? isAside)) return warnings;

  // A large checkout is slow, so put it off until a command needs it, unless a git filter could
  // fail it.
  const hasFilters = await git.find(['config', '--get-regexp', '^filter\\.']);
  const worktree = await addWorktree(repository, base, { leaveEmpty: !isAside && !hasFilters });
  const letGo = worktree.hold();
  try {
    // Marks the worktree as disposable, in case of a crash.
    worktree.remember('checking', base);
    if (isAside) {
      const remedy = `It is made in a fresh worktree, where --setup does not run. Exempt ${DECK_DIR}/ from the hook or pass`;
      const attempt = () => tryDeck(worktree.forCommits, slug, options, remedy);
      const trial = () => retryOnBranch(worktree, designBranch, attempt);
      await (request.isLocal ? withUsersPackages(worktree, trial) : trial());
    }
    return [...warnings, ...(build ? await tryBuild(worktree, request, build, options) : [])];
  } finally {
    letGo();
    await worktree.remove();
  }
}

async function tryDeck(repository: Repository, slug: string, options: Options, remedy: string) {
  const said = hasPreCommit(repository, options) ? await tryDeckCommit(repository) : undefined;
  if (said !== undefined) {
    throw new PlenumError(
      'COMMIT_REFUSED',
      `The pre-commit hook refuses a commit of the deck:\n${endOf(said)}`,
      { next: `${remedy} --no-verify, then try again.` },
    );
  }
  await tryMessage(repository, { slug, author: 'plenum', description: 'kickoff' }, options);
}

/** `setup` and the checks may be slow, so each runs only if something depends on it. */
async function tryBuild(
  worktree: Worktree,
  { slug, task = '', trust, signal }: RehearsalRequest,
  { branch, setup, checks, runsChecks }: Build,
  options: Options,
): Promise<string[]> {
  const run = async (commands: Pick<Build, 'setup' | 'checks'>): Promise<CheckResult[]> => {
    if (!commands.setup && commands.checks.length === 0) return [];
    await trust?.();
    await worktree.isolate();
    const running = runCommands(worktree, { ...commands, signal }, options.checkTimeoutMs);
    return running.finally(() => worktree.reconnect());
  };
  const refuseMissing = async (command: string): Promise<void> => {
    const program = await missingProgram(worktree, command, signal);
    if (program) throw checkCannotStart(command, `${program} is not on PATH.`);
  };
  const commands = checks.map(({ command }) => command);
  const hasHooks = hasCommitHooks(worktree.repository, options);
  const missing = await Promise.all(commands.map((it) => missingProgram(worktree, it, signal)));

  const needsSetup = hasHooks || runsChecks === true || missing.some(Boolean);
  // `PATH` may name a folder of the project.
  if (needsSetup || (setup && (await missingProgram(worktree, setup, signal))))
    await worktree.fill();
  if (setup) await refuseMissing(setup);
  if (!needsSetup) return [];
  await beginChecks(worktree);
  await worktree.reconnect();
  const [failedSetup] = await run({ setup, checks: [] });
  if (failedSetup) return judgeBase([failedSetup], task);
  for (const command of commands.filter((_, at) => missing[at])) await refuseMissing(command);

  const checked = once(() => run({ checks }));
  const warnings = runsChecks ? judgeBase(await checked(), task) : [];
  const trial = { ...options, slug, setup, isRed: async () => isRed(await checked()) };
  return [
    ...warnings,
    ...(await retryOnBranch(worktree, branch.name, () => tryHooks(worktree, trial))),
  ];
}

/**
 * If a hook refuses, tries again on a branch called `name`, since some hooks check the branch's
 * name. That branch is made in the worktree's private repository, so even a kill leaves none
 * behind.
 */
async function retryOnBranch<T>(worktree: Worktree, name: string, attempt: () => Promise<T>) {
  try {
    return await attempt();
  } catch (error) {
    if (!(error instanceof PlenumError && error.code === 'COMMIT_REFUSED')) throw error;
    const { git } = worktree;
    const [ref, settings] = [`refs/heads/${name}`, await gitPath(git, 'config')];
    await worktree.isolate();
    try {
      await git.run(['update-ref', ref, 'HEAD']);
      await git.run(['symbolic-ref', 'HEAD', ref]);
      await git.run(['config', 'include.path', settings]);
      return await attempt();
    } finally {
      await worktree.reconnect();
    }
  }
}

/**
 * The command's first program, if it is missing. Asks the shell, so built-ins count. Runs none of
 * it.
 */
async function missingProgram(
  { projectDir, git }: Worktree,
  command: string,
  signal?: AbortSignal,
) {
  const program = MAY_RECOVER.test(command) ? undefined : FIRST_PROGRAM.exec(command)?.[1];
  if (program === undefined) return undefined;
  // A project that git does not know yet has no folder in a fresh checkout.
  mkdirSync(projectDir, { recursive: true });
  const where = { cwd: projectDir, env: git.env, signal };
  return (await runProjectCommand(`command -v ${program}`, where)).passed ? undefined : program;
}

async function baseOf({ git }: Repository, base: string | undefined) {
  return (base === undefined ? undefined : await branchHead(git, base)) ?? git.commitOf('HEAD');
}

/** git skips hooks in silence if their folder is missing, as husky's is until it is installed. */
async function missingHooks({ git, hooksDir }: Repository, { noVerify }: Options) {
  const named =
    noVerify || existsSync(hooksDir) ? '' : await git.find(['config', 'core.hooksPath']);
  if (!named) return [];
  return [
    `core.hooksPath is ${named}, which this checkout lacks, so no commit hook runs. If they should, install them.`,
  ];
}
