import stringWidth from 'fast-string-width';
import { wrapAnsi } from 'fast-wrap-ansi';
import { formatTable } from './format.js';
import { printable } from './printable.js';

// Fits text to a terminal's width, where a character may take two columns. A pipe's is `Infinity`.

const NARROWEST_CELL = 24;
const NO_BREAK = '\u00A0';

let segmenter: Intl.Segmenter | undefined;

const plain = (text: string): string => printable(text).replaceAll('\t', '  ');

/** As much of one line as fits. */
export function cut(text: string, columns: number): string {
  const line = plain(text);
  if (columns === Infinity || stringWidth(line) <= columns) return line;
  // Splitting into characters is slow, and a list has a thousand lines.
  const start = line.slice(0, Math.max(columns, 1));
  if (/^[ -~]*$/.test(start)) return `${start.slice(0, -1)}…`;
  let [kept, width] = ['', 0];
  for (const { segment } of (segmenter ??= new Intl.Segmenter()).segment(line)) {
    if ((width += stringWidth(segment)) >= columns) break;
    kept += segment;
  }
  return `${kept}…`;
}

/**
 * Breaks long lines between words. Each row starts with `margin`, so quoted text cannot pass for
 * ours.
 */
export function wrap(text: string, columns: number, margin = ''): string {
  const rows = (columns === Infinity ? printable(text) : plain(text))
    .split('\n')
    .flatMap((line) => {
      const room = Math.max(columns - stringWidth(margin), 10);
      if (room === Infinity || stringWidth(line) <= room) return line;
      const hanging = /^ {0,8}(?:[-*+] |\d{1,3}[.)] )?/.exec(line)?.[0] ?? '';
      // Without a margin, a long path or command stays in one piece, to be copied.
      const words = line
        .slice(hanging.length)
        .replace(/`(?:plenum|git) [^`]*`/g, (command) => command.replaceAll(' ', NO_BREAK));
      return wrapAnsi(words, room - hanging.length, { hard: margin !== '' })
        .replaceAll(NO_BREAK, ' ')
        .split('\n')
        .map((row, at) => (at === 0 ? hanging : ' '.repeat(hanging.length)) + row);
    });
  return rows.map((row) => (margin + row).trimEnd()).join('\n');
}

/** Two columns. The second wraps within itself, or goes below the first if that leaves no room. */
export function fitRows(rows: readonly (readonly string[])[], columns: number): string {
  const width = Math.max(...rows.map(([label = '']) => stringWidth(label))) + 2;
  const isBelow = columns - width < NARROWEST_CELL;
  const indent = ' '.repeat(isBelow ? 6 : width);
  const lines = rows.map(([label = '', text = '']) => {
    const cell = wrap(text, columns - indent.length).replaceAll('\n', `\n${indent}`);
    return label + (isBelow ? `\n${indent}` : indent.slice(stringWidth(label))) + cell;
  });
  return lines.map((line) => line.trimEnd()).join('\n');
}

/** A table with a header. If it is too wide, the last cell of each row gets a line of its own. */
export function fitTable(rows: readonly (readonly string[])[], columns: number): string {
  const table = formatTable(rows);
  if (table.split('\n').every((line) => stringWidth(line) <= columns)) return table;
  const lines = formatTable(rows.map((row) => row.slice(0, -1))).split('\n');
  const below = (cell = '-'): string => (cell === '-' ? '' : `\n  ${cell}`);
  return lines.map((line, at) => (at === 0 ? line : line + below(rows[at]?.at(-1)))).join('\n');
}
