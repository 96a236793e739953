import { paragraphs } from './framing.js';
import { blockQuote, codeBlock } from './markdown.js';
import { oneLine } from './text.js';

const BLOCK_START = /^(?:[>+\-_=~[|]|\*(?!\*\w)|`{3})/;

/**
 * Untrusted text as one line of markdown. It can open no heading, list, fence, tag or image, and
 * holds no control character. Emphasis and plain code spans still work.
 */
export function inlineText(text: string): string {
  const line = oneLine(text).replace(/[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, '\uFFFD');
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

/** Untrusted markdown as a quote. */
export function quotedText(text: string): string {
  return blockQuote(inertText(text));
}

/** Code stays code in a fence that it cannot close. Every other line is made inert. */
export function inertText(text: string): string {
  const parts: string[][] = [[]];
  for (const line of text.split('\n')) {
    const isInCode = parts.length % 2 === 0;
    if (isInCode ? line.trimEnd() === '```' : /^```[^`]*$/.test(line)) parts.push([]);
    else parts.at(-1)?.push(line);
  }
  const shown = parts.map((lines, at) =>
    at % 2 === 1 ? codeBlock(lines.join('\n')) : lines.map(inertLine).join('\n').trim(),
  );
  return paragraphs(...shown);
}

/** A backtick that is left open would pair with one on a later line, and turn its code into markup. */
function inertLine(line: string): string {
  const isPaired = !/``|\\`|\]\(/.test(line) && line.split('`').length % 2 === 1;
  return inlineText(isPaired ? line : line.replaceAll('`', '&#96;'));
}
