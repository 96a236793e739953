import { findSection, hasContent, outline, sectionText } from '../../../documents/markdown.js';
import { normalizeText } from '../../../documents/text.js';
import { inert } from './inert.js';

/** The sections that models write. Every other part of the document is written by code. */
export const SECTIONS = ['Recommendation', 'Reasoning', 'Alternatives'] as const;

/** What keeps the text in a reply's `field` from being a decision. */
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

/** The text as the document carries it: with its three sections, and able to open no other. */
export function shippedText(text: string): string {
  const document = outline(normalizeText(text));
  const headings = SECTIONS.flatMap((title) => {
    const heading = findSection(document, title, 2);
    return heading ? [[heading.line, title] as const] : [];
  });
  return inert(text, new Map(headings));
}
