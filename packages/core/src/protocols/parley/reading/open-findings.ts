import { phrasesIn } from '../../../documents/phrases.js';
import { uncited } from '../artifacts/citations.js';
import { wordsOf } from '../artifacts/denial.js';
import { disposedItems, DISPOSITIONS } from '../artifacts/dispositions.js';
import { findingsIn, type Finding } from '../artifacts/findings.js';
import type { SignedDocument } from '../artifacts/signoffs.js';
import type { SetAside } from '../record.js';
import type { Folder } from './folder.js';
import { roundsToAccountFor } from './progress.js';

// Which findings a review consensus must account for, and what it does with them.

export type RaisedFinding = Finding & { reviewer: string; round: number };

export function findingsOfRound(folder: Folder, round: number): RaisedFinding[] {
  return folder
    .filed('review', round)
    .flatMap(({ agent: reviewer, file }) =>
      findingsIn(file.document).map((it) => ({ ...it, reviewer, round })),
    );
}

/** The findings of this round, and of the rounds just before it that got no consensus. */
export function openFindings(folder: Folder, round: number): RaisedFinding[] {
  return roundsToAccountFor(folder, round).flatMap((it) => findingsOfRound(folder, it));
}

/**
 * The open findings, and the serious ones that a blocked consensus left unsettled and whose
 * reviewer is no longer there to raise them again.
 */
export function findingsToSettle(folder: Folder, round: number): RaisedFinding[] {
  const [first = round] = roundsToAccountFor(folder, round);
  const followsBlock = folder
    .all('reopened')
    .some((it) => it.stage === 'review' && it.round === first && it.cause === 'block');
  const carried = (followsBlock && first > 1 ? findingsToSettle(folder, first - 1) : []).filter(
    (it) => isSerious(it) && !folder.roundFile('review', round, it.reviewer),
  );
  return [...carried, ...openFindings(folder, round)];
}

/** The findings whose titles no agreed, deferred or dismissed item holds. */
export function unaccounted(
  consensus: SignedDocument,
  findings: readonly RaisedFinding[],
): RaisedFinding[] {
  // A text without words counts as one empty word.
  const phraseOf = (text: string): string[] => wordsOf(text).join(' ').split(' ');
  // A line break separates the items, so that no title can match across two of them.
  const words = disposedItems(consensus).flatMap((item) => [...phraseOf(item), '\n']);
  const titles = findings.map(({ title }) => phraseOf(title));
  const cited = phrasesIn(words, titles);
  return findings.filter((_, index) => !cited[index]);
}

/** The serious findings that a consensus does not agree to fix, or also defers or dismisses. */
export function setAsideBy(consensus: SignedDocument, folder: Folder, round: number): SetAside[] {
  const findings = findingsToSettle(folder, round);
  if (!findings.some(isSerious)) return [];
  const notAgreed = new Set(uncited(disposedItems(consensus, DISPOSITIONS.slice(0, 1)), findings));
  const notRefused = new Set(uncited(disposedItems(consensus, DISPOSITIONS.slice(1)), findings));
  return findings
    .filter(isSerious)
    .filter((it) => notAgreed.has(it) || !notRefused.has(it))
    .map(({ reviewer, severity, title }) => ({ reviewer, severity, title: title.slice(0, 200) }));
}

export const isSerious = ({ severity }: Finding): boolean =>
  severity === 'CRITICAL' || severity === 'MAJOR';
