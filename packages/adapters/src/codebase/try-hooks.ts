import { endOf, PlenumError } from '@plenum/core';
import type { CommitOptions } from '../system/git-commit.js';
import type { Worktree } from '../workspaces/worktree.js';
import { ignoredIn, lackedBy } from '../workspaces/packages.js';
import { suggestSetup } from './suggest-setup.js';
import { hasPreCommit, tryCodeCommit, tryDeckCommit, tryMessage } from './try-commit.js';

/** What shells, husky, npx and Node.js say of a program or a package that is not there. */
const LACKS_A_TOOL =
  /\d: \S{1,200}: not found$|: command not found|\(code 12[67]\)|npx canceled|could not determine executable|code (?:ENOTCACHED|ENOTFOUND|EAI_AGAIN)|Cannot find module '[^'\n]{0,300}node_modules|node_modules[^\n]{0,200}No such file/m;

export interface HookTrial extends CommitOptions {
  slug: string;
  setup?: string;
  /** Whether the checks start and fail on this code. It is asked only if a hook refuses. */
  isRed: () => Promise<boolean> | boolean;
}

/**
 * Tries the implementer's commit in a worktree that `setup` has prepared. It throws if no change to
 * the code would get it past the hooks, and warns if one might.
 */
export async function tryHooks(worktree: Worktree, trial: HookTrial): Promise<string[]> {
  const repository = worktree.forCommits;
  const { slug, setup } = trial;
  const said = hasPreCommit(repository, trial) ? await tryCodeCommit(repository) : undefined;
  const stop = (said: string, cause: string) => {
    const suggestion = suggestSetup(worktree.projectDir);
    const install = setup
      ? `Give a --setup that installs what it needs, which \`${setup}\` does not`
      : `Pass --setup ${suggestion ? JSON.stringify(suggestion) : 'COMMAND'} to install what it needs`;
    return new PlenumError('COMMIT_REFUSED', `${cause}:\n${endOf(said)}`, {
      next: `${install}, or skip the hooks with --no-verify.`,
    });
  };
  const where = 'in a fresh worktree, where the code will be committed';

  let blanketRefusal: PlenumError | undefined;
  if (said !== undefined) {
    const { installed } = await ignoredIn(worktree.repository.git);
    const lacking = lackedBy(worktree.dir, installed);
    const lacks = lacking.length > 0 ? `. It has no ${lacking.slice(0, 3).join(' or ')}` : '';
    const cause = `The pre-commit hook fails ${where}${lacks}`;
    if ((lacking.length > 0 && !setup) || LACKS_A_TOOL.test(said)) throw stop(said, cause);
    // A hook that also refuses a markdown file would refuse any commit, unless it runs failing
    // tests.
    if ((await tryDeckCommit(repository)) !== undefined) blanketRefusal = stop(said, cause);
  }
  const message = { slug, author: 'plenum', description: 'implement FINAL.md' };
  await tryMessage(repository, message, trial).catch((error: unknown) => {
    if (!(error instanceof PlenumError) || !LACKS_A_TOOL.test(error.message)) throw error;
    throw stop(error.message, `A hook for commit messages fails ${where}`);
  });
  // Last, since running the checks takes the worktree off a trial's branch.
  if (blanketRefusal && !(await trial.isRed())) throw blanketRefusal;
  if (said === undefined) return [];
  return [
    'The pre-commit hook refuses the code as it is now, so the implementer must mend that too. ' +
      `If that is not the task, stop and pass --no-verify.\n${endOf(said)}`,
  ];
}
