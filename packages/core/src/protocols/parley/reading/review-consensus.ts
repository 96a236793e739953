import { textField, type Document } from '../../../documents/frontmatter.js';
import { countFixes, readListing } from '../artifacts/dispositions.js';
import { readSigned, type SignedDocument } from '../artifacts/signoffs.js';
import { REPORT } from '../paths.js';
import type { Folder, IdeaFile, RoundFile } from './folder.js';
import type { Signed } from './signatures.js';

/** A review consensus whose signoffs have not been checked. */
export type Listed = Omit<Signed, 'valid'>;

export const listedIn = (file: IdeaFile): Listed => ({ ...readSigned(file.text, []), file });

/** The consensus of each review round that is over and had one. */
export function archivedConsensuses(folder: Folder): RoundFile[] {
  return folder
    .rounds('review', ['consensus'])
    .flatMap((round) => folder.filed('review', round, ['consensus']));
}

/**
 * The number of open fixes. The stated count wins over the list, which may still hold applied
 * fixes.
 */
export function fixesOf(consensus: Listed): number {
  const stated = textField(consensus.file.document, 'outstanding_agreed_fixes') ?? '';
  const lags = consensus.cycleStart > 0 && appendedCycle(consensus) !== statedCycle(consensus);
  if (/^\d+$/.test(stated) && !lags) return Number(stated);
  return countFixes(readListing(consensus, 'Agreed fixes'));
}

/**
 * Whether a consensus lists fixes, or the user ruled that the findings it sets aside must be fixed.
 */
export function asksForFixes(folder: Folder, consensus: Listed): boolean {
  const ordered = folder.all('ruling').filter(({ choice }) => choice === 'fix');
  const mark = `-${consensus.hash.slice(0, 7)}-`;
  return fixesOf(consensus) > 0 || ordered.some(({ topic }) => topic.includes(mark));
}

export function cycleOf(consensus: Listed): number {
  return Math.max(statedCycle(consensus), appendedCycle(consensus), 1);
}

export function statedCycle({ file }: Pick<Listed, 'file'>): number {
  return Number.parseInt(textField(file.document, 'review-cycle', 'cycle') ?? '', 10) || 0;
}

function appendedCycle({ cycleStart, outline: { lines } }: Listed): number {
  return cycleStart === 0 ? 0 : Number(lines[cycleStart]?.match(/\d+/)?.[0] ?? 0);
}

/** Without the stated count only prose tells what is left to fix, and prose can mislead. */
export function warnOfUnclearFixes(folder: Folder, consensus: Signed): void {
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

/** Returns a problem if the stated number of fixes is not the number listed. */
export function miscountIn(consensus: SignedDocument, document: Document): string | false {
  const stated = textField(document, 'outstanding_agreed_fixes');
  const listed = countFixes(readListing(consensus, 'Agreed fixes'));
  const differs = stated !== undefined && Number(stated) !== listed;
  return differs && `\`outstanding_agreed_fixes\` is ${stated}, but Agreed fixes lists ${listed}.`;
}
