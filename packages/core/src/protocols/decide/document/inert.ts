import MarkdownIt from 'markdown-it';
import { normalizeText } from '../../../documents/text.js';

// Models' words go into a document that people and scripts trust. Harmless text is left exactly as
// written. What could pass for Plenum's own is escaped, both for a markdown renderer and for a
// script that reads line by line.

/** Titles that only code may write. */
const RESERVED =
  /^[^a-z]*(consensus decision|recommendation|reasoning|alternatives|dissent|resolution|deliberation log|last position|round \d)/i;
const ATX_HEADING = /^(.*?)(#{1,6})(?:[ \t]+(.*))?$/s;
/** Matches the `<T>` of `List<T>`, which a parser takes for HTML but which needs no escaping. */
const TYPE_ARGUMENT =
  /^<(?!(?:svg|xmp|pre|div|math|style|table|title|dialog|iframe|object|script|select|details|noembed|noframes|noscript|template|textarea|plaintext|h\d)>)[a-z]\w+>$|^<[T-Z]>$/i;
const END = '\n\n# end';

let parser: InstanceType<typeof MarkdownIt> | undefined;
const parse = (lines: readonly string[]) =>
  (parser ??= new MarkdownIt({ html: true })).parse(lines.join('\n') + END, {});

/**
 * Escapes markdown so that it cannot open a section, hold a block or swallow the text after it.
 * `headings` gives the lines that stay sections, with the exact title of each.
 */
export function inert(text: string, headings: ReadonlyMap<number, string> = new Map()): string {
  const lines = normalizeText(text).split('\n').map(printable);
  // Escaping one construct can uncover another, so repeat. After three passes, escape all markup.
  for (let pass = 0; pass < 3; pass++) {
    if (!escapeOnce(lines, headings)) return finish(lines, headings);
  }
  return finish(
    lines.map((line, index) => (headings.has(index) ? line : escapeAll(line))),
    headings,
  );
}

/** One pass of escaping, in place. Returns whether another is needed. */
function escapeOnce(lines: string[], headings: ReadonlyMap<number, string>): boolean {
  const before = lines.join('\n');
  const edit = (from: number, to: number, change: (line: string) => string): void => {
    for (let index = from; index < Math.min(to, lines.length); index++) {
      lines[index] = change(lines[index] ?? '');
    }
  };
  const tokens = parse(lines);
  const sections = new Set<number>();
  let span: [number, number] = [0, 0];
  tokens.forEach(({ type, tag, markup, map, level, children }, index) => {
    span = map ?? span;
    const [from, to] = span;
    const isMarkup = children?.some(
      ({ type: kind, content }) => kind === 'html_inline' && !TYPE_ARGUMENT.test(content),
    );
    if (type === 'html_block' || isMarkup) edit(from, to, (line) => line.replaceAll('<', '&lt;'));
    else if (type === 'fence' && level === 0 && to > lines.length) lines.push(markup);
    else if (type !== 'heading_open') return;
    else if (!markup.startsWith('#')) edit(to - 1, to, (line) => line.replace(/[-=]/, '\\$&'));
    else if (headings.has(from) && level === 0) sections.add(from);
    else if (tag < 'h3' || RESERVED.test(tokens[index + 1]?.content ?? '')) edit(from, to, demote);
  });
  return before !== lines.join('\n') || sections.size < headings.size;
}

function demote(line: string): string {
  const [, prefix = '', , title = ''] = ATX_HEADING.exec(line) ?? [];
  return RESERVED.test(title) ? `${prefix}**${title.trim()}**` : `${prefix}### ${title}`;
}

function escapeAll(line: string): string {
  return line.replace(/[<#`~=-]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

function finish(lines: readonly string[], headings: ReadonlyMap<number, string>): string {
  const finished = lines.map((line, index) => {
    const title = headings.get(index);
    if (title !== undefined) return exactHeading(line, title);
    // Such a line can now only be in a code block. It is indented, or a script would see a heading.
    const looksOurs = /^##\s/.test(line) || (line.startsWith('#') && RESERVED.test(line));
    return looksOurs ? ` ${line}` : line;
  });
  return finished
    .join('\n')
    .replace(/<!--(?=\s*consensus:)/gi, '<! --')
    .replace(/^\s*\n/, '')
    .trimEnd();
}

/** Scripts look for the bare title, so a heading that says more is repeated below it in bold. */
function exactHeading(line: string, title: string): string {
  const written = ATX_HEADING.exec(line)?.[3]?.trim() ?? '';
  const isBare = written.toLowerCase() === title.toLowerCase();
  return isBare ? `## ${title}` : `## ${title}\n\n**${escapeAll(written)}**\n`;
}

/** Removes control codes, which act on a terminal, and U+2028 and U+2029, which can end a line. */
function printable(line: string): string {
  return line.replace(/[^\P{Cc}\t]|[\u2028\u2029]/gu, ' ').replace(/\p{Cs}/gu, '\ufffd');
}
