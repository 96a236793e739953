import { findSection, hasContent, outline, sectionText } from '../../../documents/markdown.js';
import { normalizeText } from '../../../documents/text.js';
import { inert } from './inert.js';

/** The sections that models write. Every other part of the document is written by code. */
export const SECTIONS = ['Recommendation', 'Reasoning', 'Alternatives'] as const;

/** One problem for each section that is missing or empty in the text of a reply's `field`. */
export function sectionProblems(field: string, text: string): string[] {
  const document = outline(normalizeText(text));
  return SECTIONS.flatMap((title) => {
    const heading = findSection(document, title, 2);
    if (heading && hasContent(document, heading)) return [];
    return `"${field}" needs a line "## ${title}" with text under it.`;
  });
}

export function sectionOf(text: string, title: (typeof SECTIONS)[number]): string {
  const document = outline(normalizeText(text));
  const heading = findSection(document, title, 2);
  if (!heading) return '';
  // In `## Recommendation: use Postgres`, the heading holds the answer.
  const headline = /[:—–] *(\S.*)/.exec(heading.title)?.[1];
  return [headline, sectionText(document, heading)].filter(Boolean).join('\n\n');
}

/** The text as it goes into the document: it keeps its three sections, and can open no other. */
export function shippedText(text: string): string {
  const document = outline(normalizeText(text));
  const headings = SECTIONS.flatMap((title) => {
    const heading = findSection(document, title, 2);
    return heading ? [[heading.line, title] as const] : [];
  });
  return inert(text, new Map(headings));
}
