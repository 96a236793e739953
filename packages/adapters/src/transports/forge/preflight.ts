import { codeBranch, DECK_DIR, designBranch, UsageError } from '@plenum/core';
import { ignoresDeck } from '../../deck/record-home.js';
import { ForgeError } from '../../forges/http.js';
import { AUTHOR_ADVICE, AUTHOR_DOMAIN, type CommitOptions } from '../../system/git-commit.js';
import { BASE_REMOTE } from '../../system/git-remotes.js';
import { dirtyPaths } from '../../system/git-repository.js';
import { literal } from '../../system/git.js';
import type { Connection } from './connection.js';
import { branchTaken } from '../deck-worktrees.js';
import type { IdeaRefs } from './idea-refs.js';
import type { Remote } from './remote.js';

interface Parts extends CommitOptions {
  refs: IdeaRefs;
  remote: Remote;
  connection: Connection;
}

/** Throws what would stop the idea from reaching the forge, and returns what will need a person. */
export async function preflight(
  slug: string,
  { refs, remote, connection, commitAuthor }: Parts,
  branchPrefix?: string,
): Promise<string[]> {
  const { git, prefix } = refs.repository;
  const names = { design: designBranch(slug), implementation: codeBranch(slug, branchPrefix).name };
  if (branchPrefix !== undefined) await remote.fetch([names.implementation]);
  const survey = await refs.survey();
  const where = await refs.locate(slug, survey);
  const isForked = connection.client ? connection.isForked : refs.hasFork;
  // Only the kickoff adds the parent as a remote, and sees its branches.
  const seesBase = !isForked || refs.hasFork;
  const { base, baseHead = seesBase ? undefined : survey.refs.get('HEAD') } = where;
  const source = refs.remotes.base;

  if (baseHead === undefined) {
    const message = `Neither ${source} nor this repository has the branch ${base}.`;
    throw new UsageError('BASE_MISSING', message, {
      next: 'Commit and push it, or name another with --base.',
    });
  }
  for (const stage of ['design', 'implementation'] as const) {
    const name = names[stage];
    const head = survey.refs.get(`refs/heads/${name}`) ?? survey.refs.get(refs.tracking(name));
    if (head && !where[stage] && !(await git.isAncestor(head, baseHead))) throw branchTaken(name);
  }
  if (await ignoresDeck(refs.repository, slug)) {
    const message = `git ignores ${DECK_DIR}/, and this transport pushes it.`;
    throw new UsageError('DECK_IGNORED', message, {
      next: 'Stop ignoring it, or use the local-dir transport.',
    });
  }

  const unpushable = await remote.tryPush(names.design, baseHead);
  const ahead = await git.lastCommit([`${baseHead}..HEAD`], [prefix ? literal(prefix) : '.']);
  const changedRules = await dirtyPaths(git, [refs.pathOf('COOPERATION.md')]);
  const notes = [
    isForked &&
      `The branches go to your fork, ${refs.remote}, and the requests to ${connection.client ? connection.url : source}. To keep them in the fork, run: git config ${BASE_REMOTE} ${refs.remote}`,
    connection.client &&
      connection.isOutsider &&
      'You cannot write there, so a maintainer must merge.',
    unpushable &&
      `git cannot push to ${refs.remote} now, so the branches stay here until it can: ${unpushable}`,
    seesBase &&
      !survey.refs.has(refs.baseTracking(base)) &&
      `${source} has no ${base} yet. Push it: git push ${source} ${base}`,
    seesBase &&
      ahead &&
      `The idea starts from ${source}/${base}, which lacks commits of your checkout. Push them, or pass --base.`,
    changedRules.length > 0 &&
      `Commit and push ${DECK_DIR}/COOPERATION.md, so that other clones use the same transport.`,
    !connection.client &&
      `${connection.lack} Plenum will push the branches and list what is left to do.`,
  ].flatMap((note) => note || []);

  if (!connection.client) return notes;
  try {
    await connection.client.account(connection.tokens.shared);
    const rules = await connection.client.inspect(base);
    const branches = [base, ...Object.values(names)];
    // Commits cannot be given another author later, since receipts name them.
    if (
      commitAuthor !== 'user' &&
      (await connection.client.refusesAuthor?.(`plenum${AUTHOR_DOMAIN}`, branches))
    ) {
      const message = `A rule of ${connection.url} refuses commits from agents, whose addresses end in ${AUTHOR_DOMAIN}.`;
      throw new UsageError('AUTHOR_REFUSED', message, { next: AUTHOR_ADVICE });
    }
    return [...notes, ...rules];
  } catch (error) {
    if (!(error instanceof ForgeError)) throw error;
    if (error.isOutage)
      return [...notes, `The forge's rules could not be checked. ${error.message}`];
    const message = `The token cannot work on ${connection.url}: ${error.message}`;
    throw new UsageError('FORGE_ACCESS', message, {
      next: 'Give it write access to the repository, or unset it to have only the branches pushed.',
    });
  }
}
