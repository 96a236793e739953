import { hasTitle, type Heading, type Outline } from '../../../documents/markdown.js';
import type { SignedDocument } from './signoffs.js';

export const DISPOSITIONS = ['Agreed fixes', 'Deferred follow-ups', 'Dismissed findings'] as const;

export type Disposition = (typeof DISPOSITIONS)[number];

/** One section of a review consensus. */
export interface Listing {
  title: string;
  /** The text of each sub-section, list item or table row. */
  items: string[];
  /** It opens with "None", whatever follows. */
  saysNone: boolean;
  /** It holds text. */
  filled: boolean;
}

const NONE =
  /^[\s*_(—–-]*(none|n\/a|nothing|(there are )?no (agreed |further |new )?fix(es)?( were agreed)?)(\s*$|\s*[.,;:!*_)(—–-]| (for|in|at|this|is|are|needed|required|outstanding|remain\w*)\b)/i;
/** A real fix may start like "None", as in "Nothing is logged on failure: log it". */
const OPENS_LIKE_NONE =
  /^\W{0,8}(nothing|no fix) (is|in|for) (?!(this|the) (cycle|round)|needed|required|outstanding|left|open|agreed|to )/i;
const QUALIFIES =
  /\b(but|except|however|(al)?though|besides|apart from|other than|must|should|still needs?|(I|we)( will|['’]ll) (fix|add|change|remove))\b/i;

/** Reads one section of the cycle that counts, or `undefined` if there is no such section. */
export function readListing(consensus: SignedDocument, title: Disposition): Listing | undefined {
  const document = consensus.outline;
  const current = document.headings.filter(({ line }) => line >= consensus.cycleStart);
  const renamed = title === 'Agreed fixes' ? current.find(listsFixes) : undefined;
  const section = current.find((heading) => hasTitle(heading, title)) ?? renamed;
  if (!section) return undefined;
  const end = Math.min(section.end, consensus.draft.split('\n').length);
  const opening = document.prose.slice(section.line + 1, end).find((line) => line.trim() !== '');
  const starts = itemStarts(document, { ...section, end });
  const items = starts
    .map((start, index) => document.lines.slice(start, starts[index + 1] ?? end).join('\n'))
    .filter((item) => !NONE.test(item.split('\n', 1)[0] ?? ''));
  const filled = document.lines.slice(section.line + 1, end).some((line) => line.trim() !== '');
  // One bullet that says "None" does not cancel the others.
  const amongItems = items.length > 0 && /^\s*([-*+]|\d+[.)])\s/.test(opening ?? '');
  return { title: section.title, items, saysNone: NONE.test(opening ?? '') && !amongItems, filled };
}

/** The items of every section that disposes of findings. */
export function disposedItems(
  consensus: SignedDocument,
  sections: readonly Disposition[] = DISPOSITIONS,
): string[] {
  return sections
    .map((title) => readListing(consensus, title))
    .flatMap((listing) => (listing && !listing.saysNone ? listing.items : []));
}

/**
 * A problem for each place in a consensus that may hold an agreed fix which `countFixes` misses.
 */
export function uncountedFixes(consensus: SignedDocument): string[] {
  const { headings, lines } = consensus.outline;
  const [first, ...others] = headings.filter(
    (it) => it.line >= consensus.cycleStart && (hasTitle(it, 'Agreed fixes') || listsFixes(it)),
  );
  if (!first) return [];
  const second = others.find(({ line }) => line >= first.end);
  const isQualified =
    readListing(consensus, 'Agreed fixes')?.saysNone &&
    lines.slice(first.line + 1, first.end).some((line) => QUALIFIES.test(line));
  const hidden = lines.slice(first.line + 1, first.end).find((it) => OPENS_LIKE_NONE.test(it));
  return [
    hidden && `"${hidden.slice(0, 80)}" reads as None. Start a fix with what is to be done.`,
    second && `Only one section lists the fixes. Move "${second.title}" into the first.`,
    isQualified &&
      '`## Agreed fixes` says None, and then qualifies it. Write only None, or list the fixes.',
  ].flatMap((problem) => problem || []);
}

function listsFixes({ level, title }: Heading): boolean {
  return (
    level > 1 &&
    /^[\W\d]*((required|outstanding|open|accepted) fixes|fixes( to \w+)?$)/i.test(title)
  );
}

/** How many fixes a consensus agrees on. Prose with no list counts as one, unless it says None. */
export function countFixes(listing: Listing | undefined): number {
  if (!listing?.filled || listing.saysNone) return 0;
  return Math.max(listing.items.length, 1);
}

function itemStarts({ headings, listItems, prose }: Outline, section: Heading): number[] {
  const within = (line: number): boolean => line > section.line && line < section.end;
  const subsections = headings.filter((it) => within(it.line) && it.level === section.level + 1);
  if (subsections.length > 0) return subsections.map(({ line }) => line);
  const items = listItems.filter(within);
  if (items.length > 0) return items;
  // A table's first two rows are its header.
  return prose
    .flatMap((text, line) => (within(line) && text.startsWith('|') ? [line] : []))
    .slice(2);
}
