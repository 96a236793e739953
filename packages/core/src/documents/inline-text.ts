import { paragraphs } from './framing.js';
import { blockQuote, codeBlock } from './markdown.js';
import { oneLine } from './text.js';

const BLOCK_START = /^(?:[>+\-_=~[|]|\*(?!\*\w)|`{3})/;
// eslint-disable-next-line no-control-regex -- these are what it looks for
const CONTROL = /[\0-\x08\n-\x1F\x7F-\x9F\u202A-\u202E\u2066-\u2069]/g;
const FENCE = /^(\s*)(`{3,}|~{3,})([^`]*)$/;
const LIST_MARK = /^ *(?:[-+*]|\d{1,9}[.)]) (?= *\S)/;

/**
 * Untrusted text as one line of markdown. It can open no heading, list, fence, tag or image, and
 * holds no control character. Emphasis and plain code spans still work.
 */
export function inlineText(text: string): string {
  const line = oneLine(text).replace(CONTROL, '\uFFFD');
  // Only where the backticks leave no doubt about what is code may a span go unescaped.
  const pieces = /``|\\`|\]\(/.test(line) ? [line] : line.split(/(`[^`]+`)/);
  return pieces
    .map((piece, index) => (index % 2 === 1 ? piece : escapeMarkup(piece)))
    .join('')
    .replace(BLOCK_START, '\\$&')
    .replace(/^(\d{1,9})([.)])(?= |$)/, '$1\\$2');
}

function escapeMarkup(text: string): string {
  return text
    .replace(/<(?=[a-z/!?])/gi, '&lt;')
    .replace(/!(?=\[)/g, '&#33;')
    .replace(/(?<!\S)#{1,6}(?= |$)/g, (marks) => marks.replaceAll('#', '\\#'));
}

/**
 * Untrusted markdown as a block quote. Its lists are kept, since in a quote they cannot pass for
 * ours.
 */
export function quotedText(text: string): string {
  return blockQuote(
    aroundCode(text, (line) => {
      const [mark = ''] = LIST_MARK.exec(line) ?? [];
      return mark + inertLine(line.slice(mark.length));
    }),
  );
}

/** Code stays code in a fence that it cannot close. Every other line is made inert. */
export function inertText(text: string): string {
  return aroundCode(text, inertLine);
}

/** A fence may be indented, as it is under a list item. Its code keeps the rest of its indentation. */
function aroundCode(text: string, showLine: (line: string) => string): string {
  const parts: { lines: string[]; fence?: RegExpExecArray }[] = [{ lines: [] }];
  for (const line of text.split(/\r?\n/)) {
    const fence = FENCE.exec(line);
    const [, indent = '', marks] = parts.at(-1)?.fence ?? [];
    if (fence && marks === undefined) parts.push({ lines: [], fence });
    else if (marks && fence?.[2]?.startsWith(marks) && !fence[3]?.trim()) parts.push({ lines: [] });
    else parts.at(-1)?.lines.push(line.startsWith(indent) ? line.slice(indent.length) : line);
  }
  const shown = parts.map(({ lines, fence }) => {
    if (!fence) return lines.map(showLine).join('\n').trim();
    return codeBlock(lines.map((line) => line.replace(CONTROL, '\uFFFD')).join('\n'));
  });
  return paragraphs(...shown);
}

/** A backtick that is left open would pair with one on a later line, and turn its code into markup. */
function inertLine(line: string): string {
  const isPaired = !/``|\\`|\]\(/.test(line) && line.split('`').length % 2 === 1;
  return inlineText(isPaired ? line : line.replaceAll('`', '&#96;'));
}
