import { COOPERATION, DECK_DIR, PlenumError, UsageError, type MergeRequest } from '@plenum/core';
import { codeDrift } from '../../codebase/drift.js';
import { codeChanges } from '../../codebase/merges.js';
import { squashFile } from '../../codebase/squash.js';
import { trunksOf } from '../../codebase/trunks.js';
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
  /** The idea's own commits follow `start`. Absent if the branch has the code, or there is none. */
  code: { start: string; head: string } | undefined;
  /** The commit that has the whole record. */
  record: string;
  /** The files to take from it, from the top of the repository. */
  paths: string[];
  /** Whether a merge can take in the record's commits too, and bring nothing else with them. */
  keepsRecordHistory: boolean;
  /** The idea's local branches. */
  branches: string[];
}

/** Works out what to merge, and throws if that includes unreviewed changes. It changes nothing. */
export async function planMerge(idea: IdeaCode, request: MergeRequest): Promise<MergePlan> {
  const { git, prefix, branch } = idea;
  const { slug } = request;
  const own = await findRecordBranch(idea, slug);
  if (own && own.name === (await currentBranch(git))) {
    throw wrongBranch(`${own.name} is only for the record of ${slug}.`);
  }
  if (!(await git.commitOf('HEAD'))) throw wrongBranch('The current branch has no commit yet.');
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
    const merged = ['--not', 'HEAD', ...(code ? [code.head] : [])];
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

async function codeToMerge(idea: IdeaCode, { slug, reviewed, squash }: MergeRequest) {
  const { git, prefix, branch } = idea;
  const deck = prefix + DECK_DIR;
  if (!reviewed) return undefined;
  const [squashed] = await objectsAt(git, [`HEAD:${deck}/${squashFile(slug)}`]);
  const commit = await git.commitOf(reviewed.commit);
  const base = await git.commitOf(reviewed.base);
  if (squashed || (commit && (await git.isAncestor(commit, 'HEAD')))) {
    if (!commit || !base || !(await wasUndone(idea, slug, base, commit))) return undefined;
    if (squash) return { start: base, head: commit };
    throw new PlenumError('MERGE_UNDONE', `${slug} was merged here, and taken out again.`, {
      next: 'Revert that with git, or pass --squash to apply the change anew.',
    });
  }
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

  const start = await startOf(idea, head, base);
  // A commit that was only rebased counts as being here.
  const lacking = ['--no-merges', '--cherry-pick', '--right-only', `HEAD...${start}`];
  const below = !squash && (await git.lastCommit(lacking, ['.', except(deck)]));
  if (below) {
    const message = `${branch.name} builds on commit ${below.slice(0, 12)}, which the current branch lacks and no review has seen.`;
    throw new PlenumError('UNREVIEWED_CODE', message, {
      next: "Bring that commit in first, or pass --squash to take only the idea's own change.",
    });
  }
  return { start, head };
}

/** The last commit below the idea's own. Its branch may have taken in a trunk, or been rebased. */
async function startOf(idea: IdeaCode, head: string, base: string | undefined): Promise<string> {
  const others = base ? ['HEAD', base] : ['HEAD'];
  for (const trunk of (await trunksOf(idea, head)).heads) {
    if (!(await idea.git.isAncestor(head, trunk))) others.push(trunk);
  }
  return idea.git.run(['merge-base', head, ...others]);
}

/** Whether an earlier merge was reverted. git still counts it as merged, so look at the files. */
async function wasUndone(idea: IdeaCode, slug: string, base: string, commit: string) {
  const own = [...(await codeChanges(idea, base, commit)).keys()];
  const here = await codeChanges(idea, base, 'HEAD');
  if (!own.some((path) => here.has(path))) return own.length > 0;
  const receipts = receiptsPath(idea, slug);
  const [kept] = await objectsAt(idea.git, [`HEAD:${receipts}`]);
  const removal = ['--grep=^This reverts commit ', `${base}..HEAD`];
  return !kept && (await idea.git.lastCommit(removal, [literal(receipts)])) !== undefined;
}

/**
 * The record's files to take: the idea's own, and the deck's setup files if the checkout lacks
 * them.
 */
async function recordFiles(idea: IdeaCode, slug: string, record: string): Promise<string[]> {
  const { git, prefix } = idea;
  const setup = [COOPERATION, ...Object.keys(GIT_FILES)].map(
    (path) => `${prefix}${DECK_DIR}/${path}`,
  );
  const isLacking = (path: string) =>
    setup.includes(path) && !isCodeIn(idea, path) && !statOf(`${git.dir}/${path}`);
  const changed = await git.changedPaths('HEAD', record);
  const own = changed.filter((path) => isRecordOf(idea, slug, path) || isLacking(path));
  const blobs = await objectsAt(
    git,
    own.map((path) => `${record}:${path}`),
  );
  const paths = [];
  for (const [nth, path] of own.entries()) {
    // A file that the record never had is the user's own, and stays.
    if (blobs[nth] ?? (await git.lastCommit([record], [literal(path)]))) paths.push(path);
  }
  return paths;
}

const except = (path: string): string => `:(exclude,literal)${path}`;

function wrongBranch(message: string): UsageError {
  return new UsageError('WRONG_BRANCH', message, {
    next: 'Switch to the branch that is to get the idea, then try again.',
  });
}

function unreviewed(branch: string, commit: string): PlenumError {
  const message = `Commit ${commit.slice(0, 12)} on ${branch} changes what no review has seen.`;
  return new PlenumError('UNREVIEWED_CODE', message, {
    next: `Take it out of the history of ${branch}, then try again.`,
  });
}
