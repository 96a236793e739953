import { COOPERATION, DECK_DIR, PlenumError, UsageError, type MergeRequest } from '@plenum/core';
import { codeDrift } from '../../codebase/drift.js';
import { squashFile } from '../../codebase/squash.js';
import { isCodeIn, type IdeaCode } from '../../deck/code-paths.js';
import { GIT_FILES, ideaDir } from '../../deck/deck-layout.js';
import { findRecordBranch, kickoffCommit } from '../../deck/record-branch.js';
import { receiptsPath, textsAt } from '../../deck/record-home.js';
import { statOf } from '../../system/confined.js';
import { objectsAt } from '../../system/git-objects.js';
import { branchHead, currentBranch } from '../../system/git-repository.js';
import { literal } from '../../system/git.js';
import { IdeaHomes } from '../../transports/idea-homes.js';

/** What the current branch lacks of an idea. */
export interface MergePlan {
  /** The commit to merge. Absent if the branch has the code, or the idea has none. */
  code: string | undefined;
  /** The commit that has the whole record. */
  record: string;
  /** The files to take from it, from the top of the repository. */
  paths: string[];
  /** Whether a merge can take in the record's commits too, and bring nothing else with them. */
  keepsRecordHistory: boolean;
  /** The idea's local branches. */
  branches: string[];
}

/** Refuses what no review has seen. It changes nothing. */
export async function planMerge(idea: IdeaCode, request: MergeRequest): Promise<MergePlan> {
  const { git, prefix, branch } = idea;
  const { slug } = request;
  const own = await findRecordBranch(idea, slug);
  if (own && own.name === (await currentBranch(git))) {
    throw new UsageError('WRONG_BRANCH', `${own.name} is only for the record of ${slug}.`, {
      next: 'Switch to the branch that is to get the idea, then try again.',
    });
  }
  const code = await codeToMerge(idea, request);
  const home = own ? own.head : (await new IdeaHomes(idea).ahead(slug))?.head;
  const [ours = '', theirs = ''] = await textsAt(
    git,
    ['HEAD', home ?? 'HEAD'].map((commit) => `${commit}:${receiptsPath(idea, slug)}`),
  );
  const record = home !== undefined && theirs !== ours && theirs.startsWith(ours) ? home : 'HEAD';
  const paths = record === 'HEAD' ? [] : await recordFiles(idea, slug, record);

  let keepsRecordHistory = false;
  if (own && record !== 'HEAD') {
    const opened = await kickoffCommit(idea, slug, record);
    const merged = ['--not', 'HEAD', ...(code ? [code] : [])];
    const other = await git.lastCommit(
      ['--full-history', '--no-merges', record, `^${opened}`, ...merged],
      ['.', ...['ideas', 'inbox', 'meta'].map((it) => except(`${prefix}${DECK_DIR}/${it}`))],
    );
    if (other) throw unreviewed(own.name, other);
    // The user may have dropped the commit that the record started from.
    keepsRecordHistory = !(await git.lastCommit([`${opened}^`, ...merged]));
  }
  const refs = [branch.name, ...(own?.head ? [own.name] : [])].map((it) => `refs/heads/${it}`);
  const local = await git.find(['for-each-ref', '--format=%(refname:lstrip=2)', ...refs]);
  return { code, record, paths, keepsRecordHistory, branches: local?.split('\n') ?? [] };
}

/** Whether a path from the top of the repository is part of the idea's record. */
export function isRecordOf({ prefix }: IdeaCode, slug: string, path: string): boolean {
  const deck = `${prefix}${DECK_DIR}/`;
  const isNote = path.startsWith(`${deck}inbox/`) && path.includes(`_${slug}_`);
  return isNote || path.startsWith(`${deck}${ideaDir(slug)}/`);
}

async function codeToMerge(idea: IdeaCode, { slug, reviewed }: MergeRequest) {
  const { git, prefix, branch } = idea;
  const deck = prefix + DECK_DIR;
  if (!reviewed) return undefined;
  const [squashed] = await objectsAt(git, [`HEAD:${deck}/${squashFile(slug)}`]);
  const commit = await git.commitOf(reviewed.commit);
  if (squashed || (commit && (await git.isAncestor(commit, 'HEAD')))) return undefined;
  if (commit === undefined) {
    throw new PlenumError('BRANCH_MISSING', `The reviewed commit ${reviewed.commit} is not here.`, {
      next: `Fetch ${branch.name}, then try again.`,
    });
  }
  const head = (await branchHead(git, branch.name)) ?? commit;
  if ((await codeDrift(idea, reviewed, { head })) !== 'none') throw unreviewed(branch.name, head);
  // A review's diff leaves the deck out, and the deck's settings can name commands.
  const since = [head, '--not', 'HEAD', ...(reviewed.base ? [reviewed.base] : [])];
  const seen = [`${deck}/ideas`, `${deck}/inbox`, ...branch.alsoCode.map((it) => prefix + it)];
  const inDeck = await git.lastCommit(
    ['--no-merges', ...since],
    [literal(deck), ...seen.map(except)],
  );
  if (inDeck) throw unreviewed(branch.name, inDeck);
  return head;
}

/** The idea's own files, and those of a deck that it made where the checkout has none. */
async function recordFiles(idea: IdeaCode, slug: string, record: string): Promise<string[]> {
  const { git, prefix } = idea;
  const setup = [COOPERATION, ...Object.keys(GIT_FILES)].map(
    (path) => `${prefix}${DECK_DIR}/${path}`,
  );
  const isLacking = (path: string) =>
    setup.includes(path) && !isCodeIn(idea, path) && !statOf(`${git.dir}/${path}`);
  const changed = await git.changedPaths('HEAD', record);
  return changed.filter((path) => isRecordOf(idea, slug, path) || isLacking(path));
}

const except = (path: string): string => `:(exclude,literal)${path}`;

function unreviewed(branch: string, commit: string): PlenumError {
  const message = `Commit ${commit.slice(0, 12)} on ${branch} changes what no review has seen.`;
  return new PlenumError('UNREVIEWED_CODE', message, {
    next: `Take it out of the history of ${branch}, then try again.`,
  });
}
