import { textField } from '../../documents/frontmatter.js';
import { outline } from '../../documents/markdown.js';
import { countFixes, readListing } from '../artifacts/dispositions.js';
import { readFindings } from '../artifacts/findings.js';
import { ofType } from '../artifacts/receipts.js';
import { readReport } from '../artifacts/report.js';
import { readSigned } from '../artifacts/signoffs.js';
import { quoteFailures } from '../base-checks.js';
import { REPORT, REVIEW_CONSENSUS, reviewDir, sameCommit, sameName } from '../paths.js';
import type { Build, Policy } from '../record.js';
import { positionOf } from './design.js';
import { setAsideBy } from './open-findings.js';
import type { Folder, IdeaFile } from './folder.js';
import { fewestReviewers, lastRoundOnRecord } from './review-history.js';
import { draftOf, readSignatures, type Signed } from './signatures.js';

/** Stands for the commit of an implementation that never named one. */
export const UNRECORDED = 'unrecorded';

/** A review consensus, whoever may have signed it. */
type Listed = Omit<Signed, 'valid'>;

const STILL_BUILDING =
  /^(in[- _]?progress|wip|planned|draft|started|blocked|failed|partial|incomplete|unfinished|todo|not[- _])/i;

/** Phases 5 to 8, as far as the furthest artifact. */
export function readBuild(folder: Folder, policy: Policy): { build: Build; consensus?: Signed } {
  const report = folder.file(REPORT);
  const turns = ofType(folder.receipts, 'turn');
  const code = readDeliveries(folder);
  const written = report ? countFixUps(report) : 0;
  const fixUps = policy.openedByPlenum
    ? Math.min(written, earnedFixUps(folder, policy, code.implementer))
    : written;
  const { round, consensus } = openReview(folder, policy, fixUps);
  const reviews = folder.authors(policy.participants).flatMap((agent) => {
    const file = folder.roundFile('review', round, agent);
    return file ? [{ agent, file }] : [];
  });
  const judging = [...reviews.map(({ file }) => file), ...(consensus ? [consensus.file] : [])];

  const delivered = report && !STILL_BUILDING.test(textField(report.document, 'status') ?? '');
  const named = [report, ...judging].map((file) => file && commitNamedIn(file)).find(Boolean);
  const reviewed = policy.openedByPlenum
    ? turns.some(({ kind }) => kind.startsWith('review'))
    : judging.length > 0;
  const exists = delivered === true || reviewed || round > 1;
  const commit = exists ? (code.commit ?? named ?? UNRECORDED) : undefined;
  const judgedAnother = (file: IdeaFile): boolean => {
    const judged = turns.find(({ path }) => path === file.path)?.commit;
    // People name commits loosely, so their files are held only against a commit that Plenum saw.
    if (judged === undefined && code.commit === undefined) return false;
    return !sameCommit(judged ?? commitNamedIn(file), commit);
  };

  const goal = turns.findLast((it) => it.kind === 'goal-check' && it.round === round)?.verdict;
  const build: Build = {
    implementer:
      code.implementer ?? (report && (textField(report.document, 'implementer', 'agent') ?? '')),
    commit,
    deliveries: code.deliveries,
    fixUps,
    idle: code.idle,
    empty: code.empty,
    checks: readChecks(folder),
    round,
    reviews: Object.fromEntries(reviews.map(({ agent, file }) => [agent, reviewOf(file)])),
    outdated: judging.some(judgedAnother),
    closingReview: ofType(folder.receipts, 'reopened').some(({ cause }) => cause === 'strict-gate'),
    consensus: consensus && {
      ...draftOf(consensus),
      fixes: fixesOf(consensus),
      setAside: setAsideBy(consensus, { folder, prompt: policy }, round),
    },
    goal: goal === 'pass' || goal === 'fail' || goal === 'unsure' ? goal : undefined,
  };
  return { build, consensus };
}

export function reviewOf(file: Pick<IdeaFile, 'document'>): NonNullable<Build['reviews'][string]> {
  const findings = readFindings(outline(file.document.body)).length;
  return { findings, floor: positionOf(file, 1).floor };
}

/** The stated count wins, since fixes that were applied long ago may still be listed. */
export function fixesOf(consensus: Listed): number {
  const stated = textField(consensus.file.document, 'outstanding_agreed_fixes') ?? '';
  const lags = consensus.cycleStart > 0 && appendedCycle(consensus) !== statedCycle(consensus);
  if (/^\d+$/.test(stated) && !lags) return Number(stated);
  return countFixes(readListing(consensus, 'Agreed fixes'));
}

/** It lists fixes, or the user ruled that findings which it sets aside are to be fixed. */
function asksForFixes({ receipts }: Folder, consensus: Listed): boolean {
  const ordered = ofType(receipts, 'ruling').filter(({ choice }) => choice === 'fix');
  const mark = `-${consensus.hash.slice(0, 7)}-`;
  return fixesOf(consensus) > 0 || ordered.some(({ topic }) => topic.includes(mark));
}

export function commitNamedIn({ document }: IdeaFile): string | undefined {
  return textField(document, 'head-commit', 'reviewed-commit')?.match(
    /^`?([0-9a-f]{7,64})\b/i,
  )?.[1];
}

export function cycleOf(consensus: Listed): number {
  return Math.max(statedCycle(consensus), appendedCycle(consensus), 1);
}

function statedCycle({ file }: Listed): number {
  return Number.parseInt(textField(file.document, 'review-cycle', 'cycle') ?? '', 10) || 0;
}

function appendedCycle({ cycleStart, outline: { lines } }: Listed): number {
  return cycleStart === 0 ? 0 : Number(lines[cycleStart]?.match(/\d+/)?.[0] ?? 0);
}

function countFixUps({ text, document }: IdeaFile): number {
  const stated = /^fix-up-cycle-(\d{1,4})/i.exec(textField(document, 'status') ?? '')?.[1];
  return readReport(text).fixUps.reduce(
    (most, it) => Math.max(most, it.cycle),
    Number(stated ?? 0),
  );
}

/** A fix-up without a receipt needs a manual implementer, and a signed consensus that asks for it. */
function earnedFixUps(folder: Folder, policy: Policy, implementer?: string): number {
  const delivered = ofType(folder.receipts, 'turn').map(({ cycle = 0 }) => cycle);
  const byHand = [implementer, policy.implementer].some((id) => id && folder.mayWriteByHand(id));
  const asked = (byHand ? consensusesOf(folder) : []).map(({ consensus }) => {
    const signers = consensus.blocks.filter(({ verdict }) => verdict && verdict !== 'block');
    const agreed =
      asksForFixes(folder, consensus) && signers.length >= fewestReviewers(folder, policy);
    return cycleOf(consensus) - Number(!agreed);
  });
  // Each round after the first was opened either by a receipt or by a fix-up.
  const reopened = ofType(folder.receipts, 'reopened').filter(({ stage }) => stage === 'review');
  const implied = byHand ? lastRoundOnRecord(folder) - 1 - reopened.length : 0;
  return [...delivered, ...asked].reduce((a, b) => Math.max(a, b), Math.max(implied, 0));
}

/** The current review consensus and each archived one, with the round whose folder it is in. */
function consensusesOf(folder: Folder): { round?: number; consensus: Listed }[] {
  const archived = folder.rounds('review', (name) => sameName(name, 'consensus.md'));
  return [undefined, ...archived].flatMap((round) => {
    const file = folder.file(round ? `${reviewDir(round)}/consensus.md` : REVIEW_CONSENSUS);
    return file ? [{ round, consensus: { ...readSigned(file.text, []), file } }] : [];
  });
}

/** The review round that is open, and the review consensus if it closes that round. */
function openReview(
  folder: Folder,
  policy: Policy,
  fixUps: number,
): { round: number; consensus?: Signed } {
  const { participants } = policy;
  const round = roundsOpened(folder, policy, fixUps).reduce((a, b) => Math.max(a, b), fixUps + 1);
  const file = folder.file(REVIEW_CONSENSUS);
  if (!file) return { round };

  const consensus = readSignatures(folder, file, participants);
  const cycle = cycleOf(consensus);
  warnOfUnclearFixes(folder, consensus);
  // A manual implementer may write one cycle's consensus over the last, whose signoffs stay on record.
  const receipt = ofType(folder.receipts, 'turn').find(
    ({ path, draft = consensus.hash }) => path === file.path && draft === consensus.hash,
  );
  if (asksForFixes(folder, consensus) && fixUps >= cycle) {
    return { round: Math.max(round, (receipt?.round ?? cycle) + 1) };
  }
  if (receipt) return receipt.round === round ? { round, consensus } : { round };
  return cycle >= round || closesLaterRound(folder, policy, consensus, round)
    ? { round, consensus }
    : { round };
}

/** Where Plenum keeps the record, only a receipt or a fix-up opens a round, and no review does. */
function roundsOpened(folder: Folder, policy: Policy, fixUps: number): number[] {
  if (policy.openedByPlenum) {
    const fixedUp = (fixUps > 0 ? consensusesOf(folder) : []).filter(
      ({ consensus }) => cycleOf(consensus) <= fixUps && asksForFixes(folder, consensus),
    );
    return [lastRoundOnRecord(folder), ...fixedUp.map(({ round = 0 }) => round + 1)];
  }
  const authors = folder.authors(policy.participants);
  const reopened = ofType(folder.receipts, 'reopened').findLast(({ stage }) => stage === 'review');
  return [
    ...folder.rounds('review', (name) => authors.some((id) => sameName(name, `${id}.md`))),
    ...folder.rounds('review', (name) => sameName(name, 'consensus.md')).map((it) => it + 1),
    reopened?.round ?? 1,
  ];
}

/** Without the stated count only prose tells what is left to fix, and prose can mislead. */
function warnOfUnclearFixes(folder: Folder, consensus: Signed): void {
  const { path, document } = consensus.file;
  if (textField(document, 'outstanding_agreed_fixes') !== undefined) return;
  const listing = readListing(consensus, 'Agreed fixes');
  if (!listing) {
    folder.warn(path, 'has no "Agreed fixes", so none are counted');
    return;
  }
  const applied = /\bapplied\b/i.test([listing.title, ...listing.items].join('\n'));
  if (!applied || countFixes(listing) === 0) return;
  folder.warn(path, `lists fixes as applied; they count as open until ${REPORT} records them`);
}

/** Cycles and rounds drift apart in ideas run by hand. Then only the reviews can tell. */
function closesLaterRound(
  folder: Folder,
  { participants }: Policy,
  consensus: Signed,
  round: number,
): boolean {
  const reviewsOf = (number: number): IdeaFile[] =>
    participants.flatMap((agent) => folder.roundFile('review', number, agent) ?? []);
  const reviews = reviewsOf(round);
  const blocked = consensus.valid.some(({ verdict }) => verdict === 'block');
  const commit = commitNamedIn(consensus.file);
  const ofThatCommit = (review: IdeaFile): boolean =>
    !commit || !commitNamedIn(review) || sameCommit(commitNamedIn(review), commit);
  const complete = reviews.length >= Math.max(reviewsOf(round - 1).length, 1);
  return complete && !blocked && reviews.every(ofThatCommit);
}

function readDeliveries({
  receipts,
}: Folder): Pick<Build, 'implementer' | 'commit' | 'deliveries' | 'idle' | 'empty'> {
  const code: ReturnType<typeof readDeliveries> = { deliveries: 0, idle: false };
  let cycle = 0;
  for (const receipt of receipts) {
    if (receipt.type === 'begun') code.implementer = receipt.implementer;
    const turn =
      receipt.type === 'turn' && /^(implement|fix-up)$/.test(receipt.kind) ? receipt : undefined;
    if (!turn && receipt.type !== 'adopted') continue;
    const opensCycle = (turn?.cycle ?? 0) > cycle;
    cycle = Math.max(cycle, turn?.cycle ?? 0);
    code.idle = (opensCycle || code.idle) && turn?.unchanged === true;
    code.implementer = turn?.agent ?? code.implementer;
    code.commit = 'commit' in receipt ? receipt.commit : undefined;
    code.empty = receipt.type === 'adopted' ? receipt.empty : undefined;
    code.deliveries++;
  }
  return code;
}

function readChecks({ receipts }: Folder): Build['checks'] {
  const runs = ofType(receipts, 'checks');
  const last = runs.at(-1);
  const failures = runs.length - 1 - runs.findLastIndex(({ passed }) => passed);
  return last && { task: last.task, failures, output: quoteFailures(last.results) };
}
