import { lstatSync, mkdirSync, readFileSync, rmSync, type Stats } from 'node:fs';
import { dirname, join } from 'node:path';
import { decodeText, PlenumError, type FileReading } from '@plenum/core';
import { encodeNames } from './file-names.js';

// Reads and writes files under a directory, so that no path or symbolic link can lead out of it.

/** Whether a path is relative, and has no NUL and no part that is empty, `.`, `..` or `.git`. */
export function isPlainPath(path: string): boolean {
  const unsafe = (part: string): boolean => /^(?:\.{0,2}|\.git)$/i.test(part);
  return !path.includes('\0') && !path.split('/').some(unsafe);
}

/** Returns the path, or throws unless `isPlainPath` accepts it. */
export function plainPath(path: string): string {
  if (isPlainPath(path)) return path;
  throw new PlenumError('INVALID_PATH', `"${path}" is not a plain relative path.`);
}

/** Whether a path is one of `places`, or lies inside one. */
export function isUnder(path: string, places: readonly string[]): boolean {
  return places.some((place) => path.startsWith(place) && (path[place.length] ?? '/') === '/');
}

/** `a` and `a/b` for `a/b/c`. */
export function parentsOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

/** `lstat`, or `undefined` if nothing is there. */
export function statOf(file: string): Stats | undefined {
  try {
    return lstatSync(encodeNames(file), { throwIfNoEntry: false });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOTDIR') return undefined;
    throw error;
  }
}

export function hasLinkedParent(dir: string, path: string): boolean {
  return parentsOf(path).some((parent) => statOf(join(dir, parent))?.isSymbolicLink());
}

/**
 * Whether a link at `path` stays inside its tree. A `..` after a name is refused, since that name
 * may be a link itself.
 */
export function linkStaysInside(path: string, target: string): boolean {
  const parts = target.split('/').filter((part) => part !== '.');
  const ups = parts.lastIndexOf('..') + 1;
  if (target.startsWith('/') || parts.slice(0, ups).some((part) => part !== '..')) return false;
  return ups <= parentsOf(path).length;
}

export function readInside(dir: string, path: string, limit: number, named = limit): FileReading {
  if (!isPlainPath(path)) return { status: 'refused', reason: 'lies outside the project' };
  if (hasLinkedParent(dir, path)) {
    return { status: 'refused', reason: 'lies behind a symbolic link' };
  }
  return readText(join(dir, path), limit, named);
}

/** Reads a file whose parents are known to be real directories. A refusal gives the `named` limit. */
export function readText(file: string, limit: number, named = limit): FileReading {
  try {
    const stats = statOf(file);
    if (!stats) return { status: 'missing' };
    if (stats.isSymbolicLink()) return { status: 'refused', reason: 'is a symbolic link' };
    if (!stats.isFile()) return { status: 'refused', reason: 'is not a regular file' };
    return stats.size > limit ? tooLarge(named) : decodedFrom(encodeNames(file));
  } catch (error) {
    const { code = 'an error' } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') return { status: 'missing' };
    return { status: 'refused', reason: `cannot be read (${code})` };
  }
}

/** Node reads UTF-8 in one native call. Whatever is not plain UTF-8 is read again, as bytes. */
function decodedFrom(file: string | Buffer): FileReading {
  // Given a string in place of options, Node builds them anew, at a third of a small read's cost.
  const text = readFileSync(file, { encoding: 'utf8' });
  const isPlain = !text.includes('\0') && !text.includes('\uFFFD') && !text.startsWith('\uFEFF');
  return isPlain ? { status: 'read', text } : textReading(readFileSync(file));
}

/** The text of a file, or `undefined` if `readText` gives none. */
export function textIn(file: string, limit: number): string | undefined {
  const reading = readText(file, limit);
  return reading.status === 'read' ? reading.text : undefined;
}

export function textReading(bytes: Uint8Array): FileReading {
  const text = decodeText(bytes);
  if (text !== undefined) return { status: 'read', text };
  return { status: 'refused', reason: 'is not UTF-8 or UTF-16 text' };
}

export function tooLarge(limit: number): FileReading {
  return { status: 'refused', reason: `is larger than ${limit / 2 ** 20} MiB` };
}

export function removeInside(dir: string, path: string): void {
  const file = join(dir, plainPath(path));
  if (!hasLinkedParent(dir, path) && statOf(file))
    rmSync(encodeNames(file), { recursive: true, force: true });
}

/** Clears the way for a new file, whatever stands at its path or in place of a parent. */
export function makeWayFor(dir: string, path: string): string {
  const file = join(dir, plainPath(path));
  for (const parent of parentsOf(path)) {
    if (statOf(join(dir, parent))?.isDirectory() === false) rmSync(encodeNames(join(dir, parent)));
  }
  rmSync(encodeNames(file), { recursive: true, force: true });
  mkdirSync(encodeNames(dirname(file)), { recursive: true });
  return file;
}
