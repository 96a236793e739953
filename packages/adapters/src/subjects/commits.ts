import { UsageError } from '@plenum/core';
import { currentBranch, USUAL_TRUNKS, type Repository } from '../system/git-repository.js';
import type { Git } from '../system/git.js';
import { emptySubject } from './errors.js';
import { commitState, type Comparison } from './states.js';

const DEEPEN = 'In a shallow clone, run `git fetch --unshallow` first.';

/** `BASE..HEAD` and `BASE...HEAD` from their merge base, or one commit against its first parent. */
export async function namedRange(repository: Repository, range: string): Promise<Comparison> {
  const { git } = repository;
  const dots = /\.{2,3}/.exec(range);
  if (!dots) {
    const commit = await commitNamed(git, range);
    return compare(
      repository,
      `commit ${commit.slice(0, 12)}`,
      await parentOf(git, commit),
      commit,
    );
  }
  const base = await commitNamed(git, range.slice(0, dots.index) || 'HEAD');
  const head = await commitNamed(git, range.slice(dots.index + dots[0].length) || 'HEAD');
  return sinceFork(repository, range, [base], head);
}

/** What is checked out, against the default branch. */
export async function branchRange(repository: Repository): Promise<Comparison> {
  const { git } = repository;
  const branch = await currentBranch(git);
  const { name, refs } = await defaultBranch(git);
  const others = refs.filter((ref) => ref !== `refs/heads/${branch ?? ''}`);
  if (others.length === 0) {
    const reason = name === undefined ? 'No default branch was found.' : `It is on ${name}.`;
    throw emptySubject('this clean checkout', [reason]);
  }
  const against = name === branch ? others[0]?.replace('refs/remotes/', '') : name;
  const title = `${against ?? ''}..${branch ?? 'HEAD'}`;
  return sinceFork(repository, title, others, await commitNamed(git, 'HEAD'));
}

/** The head against the latest commit that it shares with any of `bases`. */
export async function sinceFork(
  repository: Repository,
  title: string,
  bases: readonly string[],
  head: string,
): Promise<Comparison> {
  const fork = await repository.git.find(['merge-base', head, ...bases]);
  if (fork !== undefined) return compare(repository, title, fork, head);
  throw new UsageError('NO_MERGE_BASE', `The two sides of ${title} share no commit.`, {
    next: `Check both names. ${DEEPEN}`,
  });
}

async function compare(
  repository: Repository,
  title: string,
  from: string | undefined,
  to: string,
) {
  const base = await commitState(repository, from);
  return { title, base, head: await commitState(repository, to), anchor: base };
}

async function commitNamed(git: Git, revision: string): Promise<string> {
  const commit = revision.includes('\0') ? undefined : await git.commitOf(revision);
  if (commit !== undefined && !commit.startsWith('^')) return commit;
  throw new UsageError('UNKNOWN_REF', `This repository has no commit or branch "${revision}".`, {
    next: 'Check the name, or fetch it first.',
  });
}

/** Read from the commit itself: git passes off the oldest commit of a shallow clone as a root. */
async function parentOf(git: Git, commit: string): Promise<string | undefined> {
  const [, second = ''] = (await git.run(['cat-file', 'commit', commit])).split('\n', 2);
  if (!second.startsWith('parent ')) return undefined;
  const parent = await git.commitOf(second.slice('parent '.length));
  if (parent !== undefined) return parent;
  throw new UsageError('NO_MERGE_BASE', `This repository lacks the parent of ${commit}.`, {
    next: DEEPEN,
  });
}

/** The default branch's name, with its local and remote refs, since any of them may be behind. */
async function defaultBranch(git: Git): Promise<{ name?: string; refs: string[] }> {
  const list = ['for-each-ref', '--format=%(refname) %(symref)', 'refs/heads', 'refs/remotes'];
  const lines = (await git.run(list)).split('\n').map((line) => line.split(' '));
  const refs = lines.map(([ref = '']) => ref);
  const target = (remote: string) => lines.find(([ref]) => ref === `refs/remotes/${remote}/HEAD`);
  const nameOf = (ref = '') => ref.replace(/^refs\/(?:heads|remotes\/[^/]+)\//, '');
  // A fork also holds the user's own branches, so only the usual remotes count.
  const remotes = ['upstream', 'origin'];
  const configured = await git.find(['config', 'init.defaultBranch']);
  const names = remotes.map((remote) => nameOf(target(remote)?.[1]));
  const places = [...remotes.map((remote) => `refs/remotes/${remote}`), 'refs/heads'];
  for (const name of [...names, ...USUAL_TRUNKS, configured, 'trunk', 'develop']) {
    const found = places.map((place) => `${place}/${name ?? ''}`).filter((it) => refs.includes(it));
    if (found.length > 0) return { name, refs: found };
  }
  return { refs: [] };
}
