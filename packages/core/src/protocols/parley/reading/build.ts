import { textField } from '../../../documents/frontmatter.js';
import { findingsIn } from '../artifacts/findings.js';
import { REPORT, REVIEW_CONSENSUS, sameCommit } from '../paths.js';
import type { Build, IdeaRecord } from '../record.js';
import { positionOf } from './design.js';
import type { Folder, IdeaFile } from './folder.js';
import { setAsideBy } from './open-findings.js';
import { reviewProgress, wasReviewed } from './progress.js';
import { asksForFixes, cycleOf, fixesOf, warnOfUnclearFixes } from './review-consensus.js';
import { draftOf, readSignatures, type Signed } from './signatures.js';

/** Stands for the commit of an implementation that never named one. */
export const UNRECORDED = 'unrecorded';

const STILL_BUILDING =
  /^(in[- _]?progress|wip|planned|draft|started|blocked|failed|partial|incomplete|unfinished|todo|not[- _])/i;

/** Phases 5 to 8: what the files add to the receipts. */
export function readBuild(folder: Folder, replayed: IdeaRecord) {
  const report = folder.file(REPORT);
  const code = replayed.build;
  const { fixUps, round: opened } = reviewProgress(folder, replayed);
  const { round, consensus } = openReview(folder, opened, fixUps);
  const reviews = folder.filed('review', round);
  const judging = [...reviews.map(({ file }) => file), ...(consensus ? [consensus.file] : [])];

  const delivered = report && !STILL_BUILDING.test(textField(report.document, 'status') ?? '');
  const named = [report, ...judging].map((file) => file && commitNamedIn(file)).find(Boolean);
  const exists = delivered === true || wasReviewed(folder, judging.length > 0) || round > 1;
  const commit = exists ? (code.commit ?? named ?? UNRECORDED) : undefined;
  const judgedAnother = (file: IdeaFile): boolean => {
    const judged = folder.turns().find(({ path }) => path === file.path)?.commit;
    // People name commits loosely, so compare their files only if a receipt records a commit.
    if (judged === undefined && code.commit === undefined) return false;
    return !sameCommit(judged ?? commitNamedIn(file), commit);
  };

  const goal = folder.turns('goal-check').findLast((it) => it.round === round)?.verdict;
  const build: Build = {
    ...code,
    implementer:
      code.implementer ?? (report && (textField(report.document, 'implementer', 'agent') ?? '')),
    commit,
    fixUps,
    round,
    reviews: Object.fromEntries(reviews.map(({ agent, file }) => [agent, reviewOf(file)])),
    outdated: judging.some(judgedAnother),
    consensus: consensus && {
      ...draftOf(consensus),
      fixes: fixesOf(consensus),
      setAside: setAsideBy(consensus, folder, round),
    },
    goal: goal === 'pass' || goal === 'fail' || goal === 'unsure' ? goal : undefined,
  };
  return { build, consensus };
}

export function reviewOf(file: Pick<IdeaFile, 'document'>): NonNullable<Build['reviews'][string]> {
  const findings = findingsIn(file.document).length;
  return { findings, floor: positionOf(file, 1).floor };
}

export function commitNamedIn({ document }: IdeaFile): string | undefined {
  return textField(document, 'head-commit', 'reviewed-commit')?.match(
    /^`?([0-9a-f]{7,64})\b/i,
  )?.[1];
}

/** The review round that is open, and the review consensus if it closes that round. */
function openReview(folder: Folder, round: number, fixUps: number) {
  const file = folder.file(REVIEW_CONSENSUS);
  if (!file) return { round };

  const consensus = readSignatures(folder, file);
  const cycle = cycleOf(consensus);
  warnOfUnclearFixes(folder, consensus);
  // A manual implementer may write one cycle's consensus over the last, whose signoffs stay on record.
  const receipt = folder
    .turns()
    .find(({ path, draft = consensus.hash }) => path === file.path && draft === consensus.hash);
  if (asksForFixes(folder, consensus) && fixUps >= cycle) {
    return { round: Math.max(round, (receipt?.round ?? cycle) + 1) };
  }
  const closes = receipt
    ? receipt.round === round
    : cycle >= round || closesLaterRound(folder, consensus, round);
  return { round, consensus: closes ? consensus : undefined };
}

/**
 * Whether a consensus closes `round` despite its lower cycle number. In ideas run by hand the two
 * numbers drift apart, so this looks at the reviews.
 */
function closesLaterRound(folder: Folder, consensus: Signed, round: number): boolean {
  const reviewsOf = (it: number) => folder.filed('review', it, folder.prompt.participants);
  const commit = commitNamedIn(consensus.file);
  const named = reviewsOf(round).map(({ file }) => commitNamedIn(file));
  const complete = named.length >= Math.max(reviewsOf(round - 1).length, 1);
  const blocked = consensus.valid.some(({ verdict }) => verdict === 'block');
  return complete && !blocked && named.every((it) => !commit || !it || sameCommit(it, commit));
}

/** The checks that failed in the last run. */
export function failedChecks(folder: Folder) {
  const last = folder.all('checks').at(-1);
  return last?.results.filter(({ passed }) => !passed) ?? [];
}
