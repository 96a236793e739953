import { codeBranch, DECK_DIR, designBranch, UsageError } from '@plenum/core';
import { ignoresDeck } from '../../deck/record-home.js';
import { ForgeError } from '../../forges/http.js';
import { dirtyPaths } from '../../system/git-repository.js';
import { literal } from '../../system/git.js';
import type { Connection } from './connection.js';
import { branchTaken } from '../deck-worktrees.js';
import type { IdeaRefs } from './idea-refs.js';
import type { Remote } from './remote.js';

/** Throws what would stop the idea from reaching the forge, and returns what will need a person. */
export async function preflight(
  slug: string,
  { refs, remote, connection }: { refs: IdeaRefs; remote: Remote; connection: Connection },
  branchPrefix?: string,
): Promise<string[]> {
  const { git, prefix } = refs.repository;
  const names = { design: designBranch(slug), implementation: codeBranch(slug, branchPrefix).name };
  if (branchPrefix !== undefined) await remote.fetch([names.implementation]);
  const survey = await refs.survey();
  const where = await refs.locate(slug, survey);
  const { base, baseHead } = where;

  if (baseHead === undefined) {
    const message = `Neither ${refs.remote} nor this repository has the branch ${base}.`;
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
    unpushable &&
      `git cannot push to ${refs.remote} now, so the branches stay here until it can: ${unpushable}`,
    !survey.refs.has(refs.tracking(base)) &&
      `${refs.remote} has no ${base} yet. Push it: git push ${refs.remote} ${base}`,
    ahead &&
      `The idea starts from ${refs.remote}/${base}, which lacks commits of your checkout. Push them, or pass --base.`,
    changedRules.length > 0 &&
      `Commit and push ${DECK_DIR}/COOPERATION.md, so that other clones use the same transport.`,
    !connection.client &&
      `${connection.lack} Plenum will push the branches and list what is left to do.`,
  ].flatMap((note) => note || []);

  if (!connection.client) return notes;
  try {
    await connection.client.account(connection.tokens.shared);
    return [...notes, ...(await connection.client.inspect(base))];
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
