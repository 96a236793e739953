import { paragraphs } from '../../../documents/framing.js';
import {
  listField,
  readDocument,
  textField,
  type Document,
} from '../../../documents/frontmatter.js';
import { hasContent, hasTitle, outline } from '../../../documents/markdown.js';
import type { Heading, Outline } from '../../../documents/markdown.js';
import { normalizeText } from '../../../documents/text.js';
import { messageOf } from '../../../engine/errors.js';
import { sameCommit, sameName } from '../paths.js';

/** What a file must look like. The template in a prompt and the validator are both made from it. */
export interface Shape {
  fields: readonly FieldShape[];
  sections: readonly SectionShape[];
}

export interface FieldShape {
  key: string;
  /** What the template shows: the value itself, or what to put there. */
  shown: string;
  /** Says what is wrong with the field, if anything. */
  problem(document: Document, text: string): string | undefined;
}

export interface SectionShape {
  title: string;
  /** Another title that will do. */
  or?: string;
  /** Defaults to 2. */
  level?: number;
  /** What belongs there. The template shows it in angle brackets. */
  hint?: string;
  /** Text that the template shows as it is. */
  given?: string;
  need: 'content' | 'heading' | 'nothing';
}

/** Sections from a table of titles and hints, each with the same need. */
export function sections(need: SectionShape['need'], hints: Record<string, string>, level = 2) {
  return Object.entries(hints).map(([title, hint]): SectionShape => ({ title, hint, need, level }));
}

export function template({ fields, sections }: Shape): string {
  const header = ['---', ...fields.map(({ key, shown }) => `${key}: ${shown}`), '---'].join('\n');
  return paragraphs(
    fields.length > 0 && header,
    ...sections.flatMap((it) => [headingOf(it), it.given, it.hint && `<${it.hint}>`]),
  );
}

export interface ShapeCheck {
  problems: string[];
  document: Document;
  outline: Outline;
}

/** `lenient` is for files that people save: it overlooks letter case, numbering and list style. */
export function checkShape(shape: Shape, source: string, lenient = false): ShapeCheck {
  const text = normalizeText(source);
  let document: Document;
  try {
    document = readDocument(text);
  } catch (error) {
    return { problems: [messageOf(error)], document: readDocument(''), outline: outline('') };
  }
  const body = outline(document.body);
  const unfenced = lenient
    ? document.bodyOffset === 0
    : !text.startsWith('---\n') || !document.bodyOffset;
  const fieldProblems =
    shape.fields.length > 0 && unfenced
      ? ['The file must open with frontmatter: a `---` line, the fields, and another `---` line.']
      : shape.fields.flatMap((field) => field.problem(document, lenient ? '' : text) ?? []);
  const problems = [
    ...fieldProblems,
    ...document.repeated.map((key) => `The frontmatter has \`${key}\` twice.`),
    ...shape.sections.flatMap((section) => sectionProblem(section, body, lenient) ?? []),
  ];
  return { problems, document, outline: body };
}

function sectionProblem(shape: SectionShape, body: Outline, lenient: boolean): string | undefined {
  const fits = (heading: Heading, title: string): boolean => {
    // `@codex` must not pass for `@codex-2`.
    if (title.startsWith('@')) return sameName(heading.title.split(/[\s:,(]/)[0] ?? '', title);
    return lenient ? hasTitle(heading, title) : heading.title.startsWith(title);
  };
  const found = body.headings.find(
    (heading) =>
      heading.level === (shape.level ?? 2) &&
      (fits(heading, shape.title) || (shape.or !== undefined && fits(heading, shape.or))),
  );
  const name = `\`${headingOf(shape)}\``;
  if (!found) return shape.need === 'nothing' ? undefined : `The heading ${name} is missing.`;
  if (shape.hint && body.lines.slice(found.line, found.end).includes(`<${shape.hint}>`)) {
    return `${name} still holds the template's hint. Replace it with your own text.`;
  }
  return shape.need === 'content' && !hasContent(body, found) ? `${name} is empty.` : undefined;
}

const headingOf = ({ level = 2, title }: SectionShape): string => `${'#'.repeat(level)} ${title}`;

function scalar(
  key: string,
  shown: string,
  fits: (value: string) => boolean,
  wanted: string,
): FieldShape {
  return {
    key,
    shown,
    problem: (document) => {
      const value = textField(document, key);
      if (value !== undefined && fits(value)) return undefined;
      const found = value === undefined ? 'it is missing' : `it says "${value.slice(0, 80)}"`;
      return `The frontmatter's \`${key}\` must be ${wanted}, but ${found}.`;
    },
  };
}

export const field = {
  is: (key: string, value: string): FieldShape =>
    scalar(key, value, (found) => sameName(found, value), `\`${value}\``),
  number: (key: string, value: number): FieldShape =>
    scalar(key, String(value), (found) => Number(found) === value, `\`${value}\``),
  count: (key: string, hint: string): FieldShape =>
    scalar(key, `<${hint}>`, (found) => /^\d+$/.test(found), 'a whole number'),
  date: (key: string, today: string): FieldShape =>
    scalar(key, today, (found) => /^\d{4}-\d\d-\d\d/.test(found), `a date like \`${today}\``),
  commit: (key: string, commit: string): FieldShape =>
    scalar(key, commit, (found) => sameCommit(found, commit), `\`${commit}\``),
  oneOf: (key: string, values: readonly string[]): FieldShape =>
    scalar(
      key,
      `<${values.join(' or ')}>`,
      (found) => values.includes(found.toLowerCase()),
      values.map((value) => `\`${value}\``).join(' or '),
    ),
  /** Shown in the template, and left to the author. */
  free: (key: string, shown: string): FieldShape => ({ key, shown, problem: () => undefined }),
  /** A list on one line and in brackets, which is the only style that every Parley tool reads. */
  list: (key: string, items: readonly string[]): FieldShape => ({
    key,
    shown: `[${items.join(', ')}]`,
    problem: (document, text) => {
      const inline = text === '' || new RegExp(`^${key}: *\\[.*\\]`, 'm').test(text);
      if (inline && listField(document, key).length > 0) return undefined;
      return `The frontmatter needs the line \`${key}: [${items.join(', ')}]\`.`;
    },
  }),
};
