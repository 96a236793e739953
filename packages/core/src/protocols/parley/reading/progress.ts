import { textField } from '../../../documents/frontmatter.js';
import { readReport } from '../artifacts/report.js';
import { guards } from '../machine/guards.js';
import { REPORT, REVIEW_CONSENSUS } from '../paths.js';
import { amended, type IdeaRecord } from '../record.js';
import { TRACKS } from '../tracks.js';
import type { Folder, IdeaFile } from './folder.js';
import { archivedConsensuses, asksForFixes, cycleOf, listedIn } from './review-consensus.js';

// How far an idea has come. In one that others opened, the furthest file decides. In one that
// Plenum opened, the receipts do, and a file written by hand moves it on only in its turn.
// `replayed` is what the receipts say, with the idea's policy.

const ABORTED = /^round-(\d{1,4})-consensus-aborted-\d+\.md$/i;

export function designRound(folder: Folder, replayed: IdeaRecord): number {
  const written = folder.rounds('design');
  let { round } = replayed.design;
  if (!folder.openedByPlenum) {
    const aborted = [...folder.texts.keys()].map((path) => Number(ABORTED.exec(path)?.[1] ?? 0));
    return highest([round, ...written, ...aborted]);
  }
  const mayAdvance = (): boolean => {
    const filed = folder
      .filed('design', round)
      .map(({ agent }) => [agent, { objects: true }] as const);
    const idea = amended(replayed, { design: { round, filed: Object.fromEntries(filed) } });
    const wasDrafted = folder.turns('consensus', 'signoff').some((it) => it.round === round);
    return guards.allFiled(idea) && guards.allObserved(idea) && !wasDrafted;
  };
  while (written.includes(round + 1) && mayAdvance()) round++;
  return round;
}

/** Whether a FINAL.md without a receipt counts only once everyone has signed. */
export const planNeedsSignoffs = (folder: Folder): boolean =>
  folder.openedByPlenum && folder.all('begun').length === 0;

/**
 * Whether a file is part of the record. If Plenum did not open the idea, it needs no receipt for
 * that.
 */
export const isOnRecord = (folder: Folder, hasReceipt: boolean): boolean =>
  hasReceipt || !folder.openedByPlenum;

/**
 * Whether to require turns in order, a tag on each finding and a solo note. Only Plenum's own
 * prompts ask for those.
 */
export const isReadStrictly = (folder: Folder): boolean => folder.openedByPlenum;

/** Whether the reviews show that there is code, whatever the report says. */
export function wasReviewed(folder: Folder, hasReviewFiles: boolean): boolean {
  if (!folder.openedByPlenum) return hasReviewFiles;
  return folder.turns('review', 'review-consensus', 'review-signoff').length > 0;
}

/**
 * The number of fix-ups made, and the open review round. `openReview` moves on a round if its fixes
 * are made.
 */
export function reviewProgress(folder: Folder, replayed: IdeaRecord) {
  const report = folder.file(REPORT);
  const written = report ? countFixUps(report) : 0;
  const { round } = replayed.build;
  if (!folder.openedByPlenum) {
    const closed = folder.rounds('review', ['consensus']).map((it) => it + 1);
    return {
      fixUps: written,
      round: highest([round, written + 1, ...folder.rounds('review'), ...closed]),
    };
  }
  const fixUps = Math.min(written, earnedFixUps(folder, replayed));
  const reached = Math.max(round, fixUps + 1);
  const fixedUp = (fixUps > 0 ? archivedConsensuses(folder) : []).filter((it) => {
    // An earlier round's consensus cannot move the idea on, so it is not parsed.
    if (it.round < reached) return false;
    const consensus = listedIn(it.file);
    return cycleOf(consensus) <= fixUps && asksForFixes(folder, consensus);
  });
  return { fixUps, round: highest([reached, ...fixedUp.map((it) => it.round + 1)]) };
}

function countFixUps({ text, document }: IdeaFile): number {
  const stated = /^fix-up-cycle-(\d{1,4})/i.exec(textField(document, 'status') ?? '')?.[1];
  return readReport(text, document).fixUps.reduce(
    (most, it) => Math.max(most, it.cycle),
    Number(stated ?? 0),
  );
}

/** A fix-up without a receipt needs a manual implementer, and a signed consensus that asks for it. */
function earnedFixUps(folder: Folder, { policy, build }: IdeaRecord): number {
  const implementers = [build.implementer, policy.implementer];
  if (!implementers.some((id) => id && folder.mayWriteByHand(id))) return build.fixUps;
  const current = folder.file(REVIEW_CONSENSUS);
  const archived = archivedConsensuses(folder).map(({ file }) => listedIn(file));
  const asked = [...archived, ...(current ? [listedIn(current)] : [])].map((consensus) => {
    const signers = consensus.blocks.filter(({ verdict }) => verdict && verdict !== 'block');
    const isSigned = signers.length >= fewestReviewers(folder, policy);
    return cycleOf(consensus) - Number(!isSigned || !asksForFixes(folder, consensus));
  });
  // Each round after the first was opened either by a receipt or by a fix-up.
  const reopened = folder.all('reopened').filter(({ stage }) => stage === 'review');
  return highest([build.fixUps, build.round - 1 - reopened.length, ...asked]);
}

/**
 * The fewest reviewers that any round needed. A round may date from before the track was raised.
 */
export function fewestReviewers(folder: Folder, { participants, track }: IdeaRecord['policy']) {
  const tracks = [track, ...folder.all('track').map(({ from }) => from)];
  const counts = [participants.length - 1, ...tracks.map((it) => TRACKS[it].reviewers)];
  return Math.max(Math.min(...counts), 1);
}

/**
 * The rounds that the consensus of `round` covers: that one, and those just before it that got no
 * consensus.
 */
export function roundsToAccountFor(folder: Folder, round: number): number[] {
  const drafted = folder.turns('review-consensus', 'review-signoff').map((it) => it.round);
  const closed = [...folder.rounds('review', ['consensus']), ...drafted];
  const rounds = [round];
  // Where people keep the record, each cycle's consensus may have replaced the last.
  for (let it = round - 1; folder.openedByPlenum && it > 0 && !closed.includes(it); it--) {
    rounds.unshift(it);
  }
  return rounds;
}

/**
 * If Plenum opened the idea, it is complete only with Plenum's `closed` receipt and no work after
 * it.
 */
export function mayBeComplete({ receipts, openedByPlenum }: Folder): boolean {
  const last = receipts.findLast(({ type }) =>
    ['closed', 'turn', 'adopted', 'reopened'].includes(type),
  );
  return !openedByPlenum || (last?.type === 'closed' && last.status === 'complete');
}

const highest = (numbers: readonly number[]): number => numbers.reduce((a, b) => Math.max(a, b));
