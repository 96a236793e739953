import MarkdownIt from 'markdown-it';
import { normalizeText } from '../../../documents/text.js';

// Models' words go into a document that people and scripts trust. Text that stays in its place is
// left exactly as written. Anything else is escaped, for a renderer and for a line-by-line reader.

/** Titles that only code may write. */
const RESERVED =
  /^[^a-z]*(consensus decision|recommendation|reasoning|alternatives|dissent|resolution|deliberation log|last position|round \d)/i;
const ATX_HEADING = /^(.*?)(#{1,6})(?:[ \t]+(.*))?$/s;
/** `List<T>`: HTML to a parser, but to nobody else. */
const TYPE_ARGUMENT =
  /^<(?!(?:svg|xmp|pre|div|math|style|table|title|dialog|iframe|object|script|select|details|noembed|noframes|noscript|template|textarea|plaintext|h\d)>)[a-z]\w+>$|^<[T-Z]>$/i;
const END = '\n\n# end';

let parser: InstanceType<typeof MarkdownIt> | undefined;
const parse = (lines: readonly string[]) =>
  (parser ??= new MarkdownIt({ html: true })).parse(lines.join('\n') + END, {});

/**
 * Markdown that can open no section, hold no block and swallow nothing that follows it.
 * `headings` gives the lines that stay sections, with the exact title of each.
 */
export function inert(text: string, headings: ReadonlyMap<number, string> = new Map()): string {
  const lines = normalizeText(text).split('\n').map(printable);
  // Escaping one construct can uncover another, so look again. Past that, give up the layout.
  for (let pass = 0; pass < 3; pass++) {
    if (!disarm(lines, headings)) return finish(lines, headings);
  }
  return finish(
    lines.map((line, index) => (headings.has(index) ? line : flatten(line))),
    headings,
  );
}

/** Says whether it changed anything. */
function disarm(lines: string[], headings: ReadonlyMap<number, string>): boolean {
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

function flatten(line: string): string {
  return line.replace(/[<#`~=-]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

function finish(lines: readonly string[], headings: ReadonlyMap<number, string>): string {
  const finished = lines.map((line, index) => {
    const title = headings.get(index);
    if (title !== undefined) return exactHeading(line, title);
    // By now these can only be in code, where they fool no renderer but would fool a script.
    const looksOurs = /^##\s/.test(line) || (line.startsWith('#') && RESERVED.test(line));
    return looksOurs ? ` ${line}` : line;
  });
  return finished
    .join('\n')
    .replace(/<!--(?=\s*consensus:)/gi, '<! --')
    .replace(/^\s*\n/, '')
    .trimEnd();
}

/** Readers look for the bare title, so whatever else the heading said moves below it. */
function exactHeading(line: string, title: string): string {
  const written = ATX_HEADING.exec(line)?.[3]?.trim() ?? '';
  const isBare = written.toLowerCase() === title.toLowerCase();
  return isBare ? `## ${title}` : `## ${title}\n\n**${flatten(written)}**\n`;
}

/** Control codes would act on a terminal, and some readers end a line at the two separators. */
function printable(line: string): string {
  return line.replace(/[^\P{Cc}\t]|[\u2028\u2029]/gu, ' ').replace(/\p{Cs}/gu, '\ufffd');
}
