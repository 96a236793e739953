import MarkdownIt from 'markdown-it';

/** The block structure of a markdown text. Lines count from 0. */
export interface Outline {
  lines: string[];
  /** The same lines, with code blocks, quotes and HTML comments blank: what the author asserts. */
  prose: string[];
  /** Whether each line is part of a code block. */
  code: boolean[];
  /** Only `#` headings that stand by themselves, not those quoted, fenced or in a list. */
  headings: Heading[];
  /** The first line of each item of each outermost list. */
  listItems: number[];
}

export interface Heading {
  level: number;
  title: string;
  line: number;
  /** The line after its section, sub-sections included. */
  end: number;
}

let parser: InstanceType<typeof MarkdownIt> | undefined;

/** Expects LF line endings. */
export function outline(text: string): Outline {
  // Without the setext rule, a `---` under a line of prose does not turn it into a heading.
  parser ??= new MarkdownIt({ html: false }).disable(['inline', 'lheading', 'reference', 'table']);
  const lines = text.split('\n');
  // Lines that merely follow a quote are the author's own. CommonMark would fold them in, and
  // markdown-it takes quadratic time over that.
  const prose = withoutComments(lines).map((line) => (/^\s*>/.test(line) ? '' : line));
  const code = lines.map(() => false);
  const headings: Heading[] = [];
  const listItems: number[] = [];
  const open: Heading[] = [];
  const tokens = parser.parse(prose.join('\n'), {});

  tokens.forEach(({ type, tag, level: depth, map }, index) => {
    if (!map) return;
    const [line, end] = map;
    if (type === 'fence' || type === 'code_block') {
      prose.fill('', line, end);
      code.fill(true, line, end);
    } else if (type === 'list_item_open' && depth === 1) listItems.push(line);
    else if (type === 'heading_open' && depth === 0) {
      const level = Number(tag.slice(1));
      const heading = { level, title: tokens[index + 1]?.content ?? '', line, end: lines.length };
      for (let last = open.at(-1); last && last.level >= level; last = open.at(-1)) {
        last.end = line;
        open.pop();
      }
      open.push(heading);
      headings.push(heading);
    }
  });
  return { lines, prose, code, headings, listItems };
}

/** The first section whose title starts with `title`, whatever its case, numbering or emphasis. */
export function findSection(document: Outline, title: string, level?: number): Heading | undefined {
  const wanted = foldTitle(title);
  return document.headings.find(
    (it) => (level === undefined || it.level === level) && foldTitle(it.title).startsWith(wanted),
  );
}

/** Whether a heading starts with `title`, whatever its case, numbering or emphasis. */
export function hasTitle(heading: Heading, title: string): boolean {
  return foldTitle(heading.title).startsWith(foldTitle(title));
}

/** A section's text below its heading, as written. */
export function sectionText({ lines }: Outline, { line, end }: Heading): string {
  return lines
    .slice(line + 1, end)
    .join('\n')
    .trim();
}

/** Whether a section holds anything but headings and comments. */
export function hasContent({ lines }: Outline, { line, end }: Heading): boolean {
  const content = withoutComments(lines.slice(line + 1, end));
  return content.some((text) => text.trim() !== '' && !/^#{1,6}\s/.test(text));
}

/** Text as a block quote, in which no line can be a heading, a signoff or an open fence. */
export function blockQuote(text: string): string {
  return text
    .trim()
    .split(/\r\n?|\n/)
    .map((line) => `> ${line}`.trimEnd())
    .join('\n');
}

/** Text in a code fence that it cannot close. */
export function codeBlock(text: string, language = ''): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

function foldTitle(title: string): string {
  return title
    .toLowerCase()
    .replace(/&/g, ' and ')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .replace(/^[\d ]+/, '')
    .trim();
}

/** Blanks the comments that start a line, up to the line that closes them. */
function withoutComments(lines: readonly string[]): string[] {
  let fence: string | undefined;
  let inComment = false;
  return lines.map((line) => {
    const marks = /^ {0,3}(`{3,}|~{3,})/.exec(line)?.[1];
    if (!inComment && marks && (!fence || marks.startsWith(fence)))
      fence = fence ? undefined : marks;
    if (!inComment && (fence || !/^ {0,3}<!--/.test(line))) return line;
    inComment = !line.includes('-->');
    return '';
  });
}
