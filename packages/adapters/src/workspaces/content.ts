import { isUtf8 } from 'node:buffer';
import { decodeText, encodingOf, PlenumError } from '@plenum/core';
import { objectsAt } from '../system/git-objects.js';
import type { Git } from '../system/git.js';
import { SUBMODULE_MODE, type TreeEntry } from './project-files.js';

export const MOST_FILE_MIB = 32;

const SAMPLE_BYTES = 64 * 1024;
/** A larger share of control bytes means binary. Compressed data has five times this share. */
const STRAY_SHARE = 0.02;

/** The content of each entry, by its id. One that is over `MOST_FILE_MIB` is left out. */
export async function contentsOf(
  git: Git,
  entries: readonly TreeEntry[],
): Promise<Map<string, Buffer>> {
  const contents = new Map<string, Buffer>();
  const blobs = new Set<string>();
  for (const { mode, id } of entries) {
    if (mode === SUBMODULE_MODE) contents.set(id, Buffer.from(`Subproject commit ${id}\n`));
    else blobs.add(id);
  }
  const sizes = await sizesOf(git, [...blobs]);
  const ids = [...blobs].filter((id) => (sizes.get(id) ?? 0) <= MOST_FILE_MIB * 2 ** 20);
  for (const object of await objectsAt(git, ids)) {
    if (object) contents.set(object.id, object.bytes);
  }
  const lacking = ids.find((id) => !contents.has(id));
  if (lacking === undefined) return contents;
  throw new PlenumError('GIT_FAILED', `git cannot read the object ${lacking} in ${git.dir}.`, {
    next: 'Fetch again, or run `git fsck`.',
  });
}

export async function sizesOf(git: Git, ids: readonly string[]): Promise<Map<string, number>> {
  if (ids.length === 0) return new Map();
  const query = ['cat-file', '--batch-check=%(objectsize)'];
  const sizes = (await git.run(query, { input: `${ids.join('\n')}\n` })).split('\n');
  return new Map(ids.map((id, index) => [id, Number(sizes[index]) || 0]));
}

export function isPlainText(bytes: Buffer): boolean {
  return isUtf8(bytes) && !bytes.includes(0);
}

/** Converts UTF-16 to UTF-8, and leaves anything else as it is. */
export function asUtf8(bytes: Buffer): Buffer {
  const text = encodingOf(bytes) === 'utf-8' ? undefined : decodeText(bytes);
  return text === undefined ? bytes : Buffer.from(text);
}

/**
 * Stricter than git, for which one NUL is enough: a change could use that to hide a file from
 * review.
 */
export function isBinary(bytes: Buffer): boolean {
  if (isPlainText(bytes)) return false;
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const controls = sample.filter((byte) => byte < 9 || (byte > 13 && byte < 32)).length;
  return controls > 1 + sample.length * STRAY_SHARE;
}

/**
 * Decodes any bytes as text. A line that is not UTF-8 is read as Latin-1, and a NUL becomes `␀`.
 */
export function readable(bytes: Buffer): string {
  if (isPlainText(bytes)) return bytes.toString();
  const decode = (line: string): string => {
    const raw = Buffer.from(line, 'latin1');
    return isUtf8(raw) ? raw.toString() : line;
  };
  return bytes.toString('latin1').split('\n').map(decode).join('\n').replaceAll('\0', '␀');
}

/** The warning for a text file that holds a NUL or invalid UTF-8. */
export function strayBytes(path: string): string {
  return `${path} holds a NUL or bytes that are not UTF-8. Reviewers see a NUL as ␀, and the others as Latin-1.`;
}
