import { paragraphs } from '../../../documents/framing.js';
import { readDocument, textField, writeDocument } from '../../../documents/frontmatter.js';
import { outline } from '../../../documents/markdown.js';
import { asWritten, hasWords, normalizeText, oneLine } from '../../../documents/text.js';
import { hasCode } from '../../../engine/errors.js';
import { PROMPT } from '../paths.js';
import { USER } from './notes.js';

// A plan that the user wrote, in whatever form, as the draft that the participants sign.

const AS_PLANNED = 'As far as the plan says.';

/** Every Parley tool expects these in FINAL.md. They add nothing to what the user wrote. */
const OTHER_SECTIONS = {
  'Purpose / user-visible outcome': AS_PLANNED,
  'Context & orientation': AS_PLANNED,
  'Observable acceptance criteria':
    'Those that the plan states, and each thing that it says is to be done.',
  'Idempotence & recovery': AS_PLANNED,
  'Known risks / de-risking': 'Those that the plan states, and any reservation in the signoffs.',
  References: `The task is in ${PROMPT}.`,
};

interface Heading {
  slug: string;
  date: string;
  participants: string[];
}

/** The draft, which becomes FINAL.md as it is once everyone has signed. */
export function planDraft(plan: string, { slug, date, participants }: Heading): string {
  const fields = { idea: slug, status: 'final', author: USER, 'drafted-by': USER, date };
  const body = paragraphs(
    '## Final plan / specification',
    'The user wrote the quoted plan. No agent drafted it, and no round came before it.\n' +
      'Plenum added the headings around it.',
    quotePlan(plan),
    ...Object.entries(OTHER_SECTIONS).map(([title, text]) => `## ${title}\n\n${text}`),
    '## Signoffs',
  );
  return writeDocument({ ...fields, 'consensus-date': date, participants }, body);
}

/**
 * Quotes the plan, so that no line can pass for a heading or a signoff. Unlike `blockQuote`, it
 * keeps all spaces.
 */
export function quotePlan(plan: string): string {
  const lines = asWritten(normalizeText(plan)).trimEnd().split('\n');
  const written = lines.slice(lines.findIndex((line) => line.trim() !== ''));
  return written.map((line) => (line === '' ? '>' : `> ${line}`)).join('\n');
}

/**
 * The frontmatter's `title`, or else a heading that covers the whole plan and not just one section.
 */
export function planTitle(plan: string): string | undefined {
  const document = withOwnFrontmatter(normalizeText(plan));
  const { headings, prose } = outline(document.body);
  const start = prose.findIndex((line) => line.trim() !== '');
  const [first] = headings;
  // A plan pasted from a chat may have one line above its title. A later heading is just a section.
  const linesAbove = prose.slice(0, first?.line).filter(hasWords).length;
  const isTitle =
    first?.level === 1 ? linesAbove <= 1 : linesAbove === 0 && first?.end === prose.length;
  const titles = [
    textField(document, 'title'),
    /^ {0,3}=+\s*$/.test(prose[start + 1] ?? '') ? prose[start] : undefined,
    isTitle ? first?.title : undefined,
  ];
  return titles.map((title) => oneLine(title ?? '')).find(hasWords);
}

/** Parses the plan. Frontmatter that Plenum would refuse in a deck is treated as plain text. */
function withOwnFrontmatter(plan: string) {
  try {
    return readDocument(plan);
  } catch (error) {
    if (hasCode(error, 'FRONTMATTER_REFUSED')) return { ...readDocument(''), body: plan };
    throw error;
  }
}
