import type { Subject, SubjectFile } from '../../authoring.js';
import { byteLength, normalizeText } from '../../text.js';

/** All of one file's diff, or a stretch of it. */
export interface Piece {
  path: string;
  text: string;
}

/** The subject in parts of at most `bytes`, unless one line is longer. Every line is in one of them. */
export function splitSubject({ files }: Subject, bytes: number): Piece[][] {
  const pieces = files.filter(({ skipped }) => !skipped).flatMap((file) => piecesOf(file, bytes));
  return pack(pieces, ({ text }) => byteLength(text), bytes);
}

function piecesOf({ path, diff, text = '' }: SubjectFile, bytes: number): Piece[] {
  const lines = diff === '' ? numberLines(text) : numberDiff(diff);
  return pack(lines, (line) => byteLength(line) + 1, bytes).map((some) => ({
    path,
    text: some.join('\n'),
  }));
}

export function numberLines(text: string): string[] {
  const lines = normalizeText(text).replace(/\n$/, '').split('\n');
  return lines.map((line, index) => `${String(index + 1).padStart(5)} ${line}`);
}

/**
 * Numbers each line, since models miscount from a hunk's header. A removed line has its old number.
 */
function numberDiff(diff: string): string[] {
  let at: { old: number; now: number } | undefined;
  return diff
    .replace(/\n$/, '')
    .split('\n')
    .map((line) => {
      const hunk = /^@@ -(\d+)(?:,\d+)? \+(\d+)/.exec(line);
      if (hunk) at = { old: Number(hunk[1]), now: Number(hunk[2]) };
      if (hunk || !at || line.startsWith('\\')) return line;
      const number = line.startsWith('-') ? at.old : at.now++;
      if (!line.startsWith('+')) at.old++;
      return `${String(number).padStart(5)} ${line}`;
    });
}

function pack<TItem>(
  items: readonly TItem[],
  sizeOf: (item: TItem) => number,
  room: number,
): TItem[][] {
  const packs: TItem[][] = [];
  let used = Infinity;
  for (const item of items) {
    const size = sizeOf(item);
    if (used + size > room) {
      packs.push([]);
      used = 0;
    }
    packs.at(-1)?.push(item);
    used += size;
  }
  return packs;
}
