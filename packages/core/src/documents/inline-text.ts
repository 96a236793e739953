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
