import { decodeText, encodingOf, normalizeText, PlenumError } from '@plenum/core';
import type { Publication } from '@plenum/core';
import { cached } from '../system/cache.js';
import { plainPath } from '../system/confined.js';

/** One file of a publication. `undefined` stands for no file. */
export interface Change {
  path: string;
  before: Buffer | undefined;
  after: Buffer | undefined;
  /** Where the file moves to. It is deleted only once its bytes are written there. */
  movedTo?: string;
}

/** Turns moves and writes into each file's new bytes. A move's target comes before its source. */
export function planChanges(
  { moves = [], writes }: Publication,
  bytesAt: (path: string) => Buffer | undefined,
): Change[] {
  const changes = new Map<string, Change>();
  const changeOf = (path: string): Change =>
    cached(changes, path, () => {
      const before = bytesAt(path);
      return { path, before, after: before };
    });
  const paths = [...moves.flatMap(({ from, to }) => [to, from]), ...Object.keys(writes)];
  paths.map(plainPath).forEach(changeOf);

  for (const { from, to } of moves) {
    const [source, target] = [changeOf(from), changeOf(to)];
    if (!source.after) continue;
    if (target.after && !target.after.equals(source.after)) {
      throw new PlenumError('DECK_CONFLICT', `${from} cannot move to ${to}, which exists.`, {
        next: 'Rename or remove one of the two, then try again.',
      });
    }
    target.after = source.after;
    source.after = undefined;
    source.movedTo = to;
  }
  for (const [path, text] of Object.entries(writes)) {
    const change = changeOf(path);
    change.after = change.after ? inFormOf(change.after, text, path) : Buffer.from(text);
  }
  return [...changes.values()];
}

export function sameBytes(a: Buffer | undefined, b: Buffer | undefined): boolean {
  return a && b ? a.equals(b) : a === b;
}

/** The text with the byte order mark, encoding and line endings of the file that it replaces. */
export function inFormOf(existing: Buffer, text: string, path: string): Buffer {
  const old = decodeText(existing);
  if (old === undefined) {
    throw new PlenumError('DECK_CONFLICT', `${path} is not text, so it was not replaced.`, {
      next: 'Save it as UTF-8 or move it away, then try again.',
    });
  }
  const encoding = encodingOf(existing);
  const lineEnding = lineEndingOf(old);
  const encode = (part: string): Buffer => {
    const ended = part.replaceAll('\n', lineEnding);
    if (encoding === 'utf-8') return Buffer.from(ended);
    const bytes = Buffer.from(ended, 'utf16le');
    return encoding === 'utf-16be' ? bytes.swap16() : bytes;
  };

  const [kept, wanted] = [normalizeText(old), normalizeText(text)];
  if (wanted.startsWith(kept)) return Buffer.concat([existing, encode(wanted.slice(kept.length))]);
  const mark = encode('\uFEFF');
  return encode(existing.subarray(0, mark.length).equals(mark) ? `\uFEFF${wanted}` : wanted);
}

function lineEndingOf(text: string): string {
  const endings: string[] = text.match(/\r\n?|\n/g) ?? [];
  const count = (ending: string): number => endings.filter((each) => each === ending).length;
  return ['\n', '\r\n', '\r'].reduce((best, each) => (count(each) > count(best) ? each : best));
}
