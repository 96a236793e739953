import { outline } from '../../documents/markdown.js';
import { phrasesIn } from '../../documents/phrases.js';
import { uncited } from '../artifacts/citations.js';
import { disposedItems, DISPOSITIONS } from '../artifacts/dispositions.js';
import { readFindings, type Finding } from '../artifacts/findings.js';
import { ofType } from '../artifacts/receipts.js';
import type { SignedDocument } from '../artifacts/signoffs.js';
import type { SetAside } from '../record.js';
import type { Folder } from './folder.js';
import { roundsToAccountFor } from './review-history.js';

// Which findings a review consensus must account for, and what it does with them.

export type RaisedFinding = Finding & { reviewer: string; round: number };

interface Reviewed {
  folder: Folder;
  prompt: { participants: readonly string[] };
}

export function findingsOfRound({ folder, prompt }: Reviewed, round: number): RaisedFinding[] {
  return folder.authors(prompt.participants).flatMap((reviewer) => {
    const file = folder.roundFile('review', round, reviewer);
    const findings = file ? readFindings(outline(file.document.body)) : [];
    return findings.map((finding) => ({ ...finding, reviewer, round }));
  });
}

/** Those of this round, and of the rounds just before it that got no consensus. */
export function openFindings(idea: Reviewed, round: number): RaisedFinding[] {
  return roundsToAccountFor(idea.folder, round).flatMap((it) => findingsOfRound(idea, it));
}

/**
 * The open findings, and the serious ones that a blocked consensus left unsettled and whose
 * reviewer is no longer there to raise them again.
 */
export function findingsToSettle(idea: Reviewed, round: number): RaisedFinding[] {
  const { folder } = idea;
  const [first = round] = roundsToAccountFor(folder, round);
  const followsBlock = ofType(folder.receipts, 'reopened').some(
    (it) => it.stage === 'review' && it.round === first && it.cause === 'block',
  );
  const carried = (followsBlock && first > 1 ? findingsToSettle(idea, first - 1) : []).filter(
    (it) => isSerious(it) && !folder.roundFile('review', round, it.reviewer),
  );
  return [...carried, ...openFindings(idea, round)];
}

/** The findings whose titles no agreed, deferred or dismissed item holds. */
export function unaccounted(
  consensus: SignedDocument,
  findings: readonly RaisedFinding[],
): RaisedFinding[] {
  const wordsOf = (text: string): string[] =>
    text
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, ' ')
      .trim()
      .split(' ');
  // A line break is no word, so no title is pieced together from two items.
  const words = disposedItems(consensus).flatMap((item) => [...wordsOf(item), '\n']);
  const cited = phrasesIn(
    words,
    findings.map(({ title }) => wordsOf(title)),
  );
  return findings.filter((_, index) => !cited[index]);
}

/** The serious findings that a consensus does not agree to fix, or also defers or dismisses. */
export function setAsideBy(consensus: SignedDocument, idea: Reviewed, round: number): SetAside[] {
  const findings = findingsToSettle(idea, round);
  const notAgreed = new Set(uncited(disposedItems(consensus, DISPOSITIONS.slice(0, 1)), findings));
  const notRefused = new Set(uncited(disposedItems(consensus, DISPOSITIONS.slice(1)), findings));
  return findings
    .filter(isSerious)
    .filter((it) => notAgreed.has(it) || !notRefused.has(it))
    .map(({ reviewer, severity, title }) => ({ reviewer, severity, title: title.slice(0, 200) }));
}

const isSerious = ({ severity }: Finding): boolean =>
  severity === 'CRITICAL' || severity === 'MAJOR';
