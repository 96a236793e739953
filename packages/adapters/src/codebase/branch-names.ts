import { UsageError } from '@plenum/core';
import type { Git } from '../system/git.js';

/** git keeps a branch's name as a path, so `feature` and `feature/x` cannot both exist. */
export async function refuseBlockedBranch(git: Git, name: string, isPushed = false): Promise<void> {
  const [first = name] = name.split('/');
  const remote = [`refs/remotes/*/${first}`, `refs/remotes/*/${first}/**`];
  const patterns = [`refs/heads/${first}`, ...(isPushed ? remote : [])];
  const refs = await git.run(['for-each-ref', '--format=%(refname)', ...patterns]);
  for (const ref of refs.split('\n').filter(Boolean)) {
    const other = ref.replace(/^refs\/(?:heads|remotes\/[^/]+)\//, '');
    if (!name.startsWith(`${other}/`) && !other.startsWith(`${name}/`)) continue;
    const shown = ref.replace(/^refs\/\w+\//, '');
    throw new UsageError(
      'BRANCH_BLOCKED',
      `git cannot make the branch ${name} while there is one named ${shown}.`,
      { next: `Rename ${shown}, or start the idea with another --branch-prefix.` },
    );
  }
}
