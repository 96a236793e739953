import { ofType } from '../artifacts/receipts.js';
import { sameName } from '../paths.js';
import type { Policy } from '../record.js';
import { TRACKS } from '../tracks.js';
import type { Folder } from './folder.js';

// What the record shows of the review rounds that are over.

/** The last review round that a receipt shows to have been opened. */
export function lastRoundOnRecord({ receipts }: Folder): number {
  return receipts.reduce((most, it) => {
    if (it.type === 'reopened' && it.stage === 'review') return Math.max(most, it.round);
    if (it.type !== 'turn' || !/^(review|fix-up)/.test(it.kind)) return most;
    return Math.max(most, it.round + Number(it.kind === 'fix-up'));
  }, 1);
}

/** The fewest reviewers that any round can have had: it may be older than a raise of the track. */
export function fewestReviewers({ receipts }: Folder, { participants, track }: Policy): number {
  const tracks = [track, ...ofType(receipts, 'track').map(({ from }) => from)];
  return Math.max(
    Math.min(participants.length - 1, ...tracks.map((it) => TRACKS[it].reviewers)),
    1,
  );
}

/**
 * The rounds whose findings the consensus of `round` must account for: that one, after those just
 * before it that got none, because new code overtook them.
 */
export function roundsToAccountFor(folder: Folder, round: number): number[] {
  const closed = [
    ...folder.rounds('review', (name) => sameName(name, 'consensus.md')),
    ...ofType(folder.receipts, 'turn')
      .filter(({ kind }) => kind === 'review-consensus' || kind === 'review-signoff')
      .map((it) => it.round),
  ];
  const rounds = [round];
  // Where people keep the record, each cycle's consensus may have replaced the last.
  for (let it = round - 1; folder.openedByPlenum && it > 0 && !closed.includes(it); it--) {
    rounds.unshift(it);
  }
  return rounds;
}
