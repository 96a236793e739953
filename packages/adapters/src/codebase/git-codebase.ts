import { resolve } from 'node:path';
import { LIMITS, PlenumError, type BranchStart, type Codebase } from '@plenum/core';
import type { CodeBranch, CommitMessage } from '@plenum/core';
import { isCode, type IdeaCode } from '../deck/code-paths.js';
import { lastAnswer, once } from '../system/cache.js';
import { isPlainPath, readInside, textReading } from '../system/confined.js';
import { exclusively } from '../system/exclusive.js';
import { commitInProject } from '../system/git-commit-in-project.js';
import type { CommitOptions } from '../system/git-commit.js';
import { branchHead, dirtyPaths, findRepository, isObjectId } from '../system/git-repository.js';
import type { Repository } from '../system/git-repository.js';
import type { Env } from '../system/git.js';
import { regularFiles } from '../workspaces/project-files.js';
import {
  discard,
  fromProject,
  isWithheld,
  settle,
  uncommittedIn,
} from '../workspaces/temporary-changes.js';
import { withholding } from '../workspaces/withheld.js';
import { branchKey, findWorktree } from '../workspaces/open-worktree.js';
import type { Worktree } from '../workspaces/worktree.js';
import { refuseBlockedBranch } from './branch-names.js';
import { checkBase } from './check-base.js';
import { runChecks } from './checks.js';
import { codeDiff, codeTip } from './code-history.js';
import { codeDrift } from './drift.js';
import { mergeProblems } from './merge-problems.js';
import { rehearse } from './rehearse.js';
import { hasPreCommit } from './try-commit.js';

export interface GitCodebaseOptions extends CommitOptions {
  root: string;
  /** The environment of git, the user's hooks and the checks. */
  env: Env;
  /** How long one check may take. 30 minutes unless given. */
  checkTimeoutMs?: number;
}

const NO_DECK = { alsoCode: [] };

/** The project's code in git. The user's checkout is only ever read. */
export function gitCodebase(options: GitCodebaseOptions): Codebase {
  const root = resolve(options.root);
  const lookUp = once(() => findRepository(root, options.env));
  const withheld = withholding(root);
  /**
   * The last listing. `readFile` checks paths against it, since a prompt reads many files in a row.
   */
  let listed: { commit: string | undefined; paths: Set<string> } | undefined;
  // Cached, because every reviewer of a commit asks for the same diff and files.
  const lastDiff = lastAnswer<string | undefined>();
  const lastFiles = lastAnswer<string[] | undefined>();

  async function needRepository(): Promise<Repository> {
    const repository = await lookUp();
    if (repository) return repository;
    throw new PlenumError('NOT_VERSIONED', `${root} is not in git, and code needs a branch.`, {
      next: 'Run `git init` and commit the project, then try again.',
    });
  }

  async function codeOf(branch: CodeBranch): Promise<IdeaCode | undefined> {
    const repository = await lookUp();
    return repository && { ...repository, branch };
  }

  async function commitWork(worktree: Worktree, branch: CodeBranch, message: CommitMessage) {
    const { repository } = worktree;
    const isSecret = withheld();
    const counts = ({ path }: { path: string }): boolean =>
      path.startsWith(repository.prefix) &&
      isCode(fromProject(worktree, path), branch) &&
      !isWithheld(worktree, path, isSecret);
    await settle(worktree);
    const dirty = await uncommittedIn(worktree);
    await discard(
      worktree,
      dirty.filter((each) => !counts(each)),
    );
    const work = dirty.filter(counts);
    if (work.length === 0) return undefined;
    const refusal = await commitInProject(worktree.forCommits, work, message, options);
    if (refusal !== undefined || !hasPreCommit(repository, options)) return refusal;

    // A formatter may rewrite files without staging them. Commit those, or they look like unsaved
    // work.
    const own = new Set(work.map(({ path }) => path));
    const rewritten = (await uncommittedIn(worktree)).filter(({ path }) => own.has(path));
    const followUp = { ...message, description: 'take in what a hook rewrote' };
    if (rewritten.length > 0)
      await commitInProject(worktree.forCommits, rewritten, followUp, options);
    await discard(worktree, await uncommittedIn(worktree));
    return undefined;
  }

  async function listFiles(revision?: string): Promise<string[]> {
    const repository = await lookUp();
    const atCommit = async () => {
      const commit = await repository?.git.commitOf(revision);
      return commit === undefined ? undefined : regularFiles(root, repository, commit);
    };
    const files =
      (await (isObjectId(revision) ? lastFiles([revision], atCommit) : atCommit())) ??
      (await regularFiles(root, repository));
    const isSecret = withheld();
    const paths = files.filter((path) => isCode(path, NO_DECK) && !isSecret(path));
    listed = { commit: revision, paths: new Set(paths) };
    return paths.sort();
  }

  return {
    isVersioned: async () => (await lookUp()) !== undefined,
    begin: async (branch, from, how) => begin(await needRepository(), branch, from, how),
    async tip(branch) {
      const idea = await codeOf(branch);
      return idea && codeTip(idea);
    },
    async commit(branch, message) {
      const repository = await needRepository();
      const output = await exclusively(branchKey(repository, branch.name), async () => {
        const worktree = await findWorktree(repository, branch.name);
        return worktree && commitWork(worktree, branch, message);
      });
      if (output !== undefined) return { status: 'refused', output };
      const commit = await codeTip({ ...repository, branch });
      if (commit !== undefined) return { status: 'committed', commit };
      throw new PlenumError('BRANCH_MISSING', `The branch ${branch.name} does not exist.`);
    },
    async diff(branch, commit, base) {
      const idea = await codeOf(branch);
      const isSecret = withheld();
      const diff = async () => idea && codeDiff(idea, { commit, base }, isSecret);
      const isFixed = isObjectId(commit) && isObjectId(base);
      return isFixed ? lastDiff([commit, base, JSON.stringify(branch), isSecret], diff) : diff();
    },
    async drift(branch, commit, base) {
      const idea = await codeOf(branch);
      return idea ? codeDrift(idea, { commit, base }) : 'none';
    },
    async mergeProblems(branch, commit, base) {
      const idea = await codeOf(branch);
      return idea ? mergeProblems(idea, { commit, base }) : [];
    },
    async runChecks({ baseOf, ...request }) {
      const repository = await needRepository();
      return baseOf === undefined
        ? runChecks(repository, request, options.checkTimeoutMs)
        : checkBase(repository, { ...request, baseOf }, { ...options, root });
    },
    async rehearse(request) {
      const repository = await lookUp();
      return repository ? rehearse(repository, request, options) : [];
    },
    listFiles,
    async readFile(path, revision) {
      if (!isPlainPath(path) || withheld()(path)) return undefined;
      const isListed = listed?.commit === revision && listed?.paths.has(path);
      if (!isListed && !(await listFiles(revision)).includes(path)) return undefined;
      const { git, prefix = '' } = (await lookUp()) ?? {};
      const blob =
        revision === undefined || revision.startsWith('-')
          ? undefined
          : await git?.attempt(['cat-file', 'blob', `${revision}:${prefix}${path}`]);
      if (blob?.ok && blob.bytes.length > LIMITS.inputBytes) return undefined;
      const reading = blob?.ok
        ? textReading(blob.bytes)
        : readInside(root, path, LIMITS.inputBytes);
      return reading.status === 'read' ? reading.text : undefined;
    },
  };
}

async function begin(
  repository: Repository,
  branch: string,
  from?: string,
  { skipLeftOut = false } = {},
): Promise<BranchStart> {
  const { git, prefix } = repository;
  const [start, local, existing, dirty] = await Promise.all([
    git.commitOf(from).then((known) => known ?? git.commitOf('HEAD')),
    git.commitOf(`refs/heads/${branch}`),
    branchHead(git, branch),
    skipLeftOut ? [] : dirtyPaths(git, prefix ? [prefix] : []),
  ]);
  if (start === undefined) {
    throw new PlenumError('NO_COMMIT', `${git.dir} has no commit for ${branch} to start from.`, {
      next: 'Commit the project, then try again.',
    });
  }
  if (!local) {
    await refuseBlockedBranch(git, branch);
    await git.run(['branch', '--no-track', '--', branch, existing ?? start]);
  }
  const hasMoved = existing !== undefined && existing !== start;
  const base = (hasMoved ? await git.find(['merge-base', start, existing]) : undefined) ?? start;
  const paths = dirty.map(({ path }) => path.slice(prefix.length));
  return { base, leftOut: paths.filter((path) => isCode(path, NO_DECK)) };
}
