import { basename } from 'node:path';
import { DECK_DIR, kickoffIn } from '@plenum/core';
import type { IdeaCode } from '../deck/code-paths.js';
import { BASE_FILE, ideaDir } from '../deck/deck-layout.js';
import { findRecordBranch } from '../deck/record-branch.js';
import { findHome, linesOf, receiptsOnDisk } from '../deck/record-home.js';
import { BASE_REMOTE, findRemotes } from '../system/git-remotes.js';
import { USUAL_TRUNKS, type Repository } from '../system/git-repository.js';
import type { Git } from '../system/git.js';

export interface Trunks {
  heads: string[];
  /** Whether the idea's record names its base. Older ideas, and those of other tools, do not. */
  isPinned: boolean;
}

/** The branches that the idea may be merged into. Code that comes from them needs no review. */
export async function trunksOf(idea: IdeaCode, reviewed: string): Promise<Trunks> {
  const { git, prefix } = idea;
  const { name, slug = basename(name) } = idea.branch;
  const baseFile = `${prefix}${DECK_DIR}/${ideaDir(slug)}/${BASE_FILE}`;
  const onForge = (await git.find(['cat-file', 'blob', `${reviewed}:${baseFile}`]))?.trim();
  const base = onForge ? undefined : await localBase(idea, slug);
  const named = onForge || base?.named;
  // In a fork, only the parent's branches count as the base.
  const remote = (onForge ? await baseRemote(git) : undefined) ?? '*';
  const places = remote === '*' ? ['refs/heads', 'refs/remotes/*'] : [`refs/remotes/${remote}`];
  const refs = [...USUAL_TRUNKS, named, base?.home].flatMap((trunk) =>
    trunk && trunk !== name ? places.map((place) => `${place}/${trunk}`) : [],
  );
  const format = '--format=%(objectname) %(symref)';
  const listed = await git.run(['for-each-ref', format, ...refs, `refs/remotes/${remote}/HEAD`]);
  // A clone's default branch is whichever was checked out in its origin.
  const trunks = listed.split('\n').filter((line) => line !== '' && !line.endsWith(`/${name}`));
  const heads = [...new Set(trunks.map((line) => line.split(' ')[0] ?? ''))];
  return { heads, isPinned: named !== undefined };
}

async function baseRemote(git: Git): Promise<string | undefined> {
  return (await git.find(['config', BASE_REMOTE])) && (await findRemotes(git))?.base;
}

/** `named`: the user's branch at kickoff. `home`: the branch that holds the record now. */
async function localBase(repository: Repository, slug: string) {
  const own = await findRecordBranch(repository, slug);
  if (own) return { named: own.base, home: undefined };
  const onDisk = receiptsOnDisk(repository, slug);
  const home = await findHome(repository, slug, await linesOf(repository), onDisk);
  return { named: kickoffIn(onDisk ?? home?.receipts)?.branch, home: home?.branch };
}
