import { readdirSync, type Dirent } from 'node:fs';
import { isUtf8 } from 'node:buffer';

// A file name is bytes, and need not be UTF-8. In such a name, each byte past ASCII is mapped to a
// character at the very end of Unicode, so that the name is valid text and can be mapped back.

const FIRST = 0x10ff00;
const STAND_IN = /[\u{10ff80}-\u{10ffff}]/u;

/** Decodes a path, or a list of paths that NUL separates. */
export function decodeNames(bytes: Buffer): string {
  const text = bytes.toString();
  if (isUtf8(bytes) && !STAND_IN.test(text)) return text;
  return bytes.toString('latin1').replace(/[^/\0]+/g, (raw) => {
    const name = Buffer.from(raw, 'latin1');
    if (isUtf8(name) && !STAND_IN.test(name.toString())) return name.toString();
    return raw.replace(/[\x80-\xff]/g, (byte) => String.fromCodePoint(FIRST + byte.charCodeAt(0)));
  });
}

/** What `node:fs`, or git's standard input, takes for paths that `decodeNames` gave. */
export function encodeNames(text: string): string | Buffer {
  if (!STAND_IN.test(text)) return text;
  return Buffer.concat(
    Array.from(text, (char) =>
      STAND_IN.test(char) ? Buffer.of((char.codePointAt(0) ?? 0) - FIRST) : Buffer.from(char),
    ),
  );
}

/** A glob for one path. A wildcard stands for each byte that an argument or a line cannot hold. */
export function globOf(path: string): string {
  return path.replace(/[\\*?[ ]/g, '\\$&').replace(/[\r\n\u{10ff80}-\u{10ffff}]/gu, '?');
}

export interface Entry {
  name: string;
  isFolder: boolean;
}

export function readEntries(dir: string): Entry[] {
  const entryOf = (entry: Pick<Dirent, 'isDirectory'>, name: string) => ({
    name,
    isFolder: entry.isDirectory(),
  });
  // Names as text are read much faster, and nearly always are the same.
  const texts = readdirSync(encodeNames(dir), { withFileTypes: true });
  if (!texts.some(({ name }) => name.includes('\uFFFD') || STAND_IN.test(name))) {
    return texts.map((entry) => entryOf(entry, entry.name));
  }
  const entries = readdirSync(encodeNames(dir), { withFileTypes: true, encoding: 'buffer' });
  return entries.map((entry) => entryOf(entry, decodeNames(entry.name)));
}
