import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hasLinkedParent, isPlainPath, makeWayFor } from '../system/confined.js';
import { removeInside, statOf } from '../system/confined.js';
import { encodeNames } from '../system/file-names.js';
import { readPatch, type FilePatch, type Hunk } from './read-patch.js';

/** How many lines of context at each end of a hunk may be wrong, as with `patch`. */
const MOST_FUZZ = 2;
const NORMALIZERS = [(text: string) => text.trimEnd(), (text: string) => text.trim()];

/** Applies a diff to the files under `dir`, through no link. Throws the reason if it does not fit. */
export function applyPatch(dir: string, patch: string): void {
  const files = readPatch(patch).filter(({ to, hunks }) => to === null || hunks.length > 0);
  if (files.length === 0) throw new Error('It is not a unified diff that changes a file.');
  for (const file of files) patchFile(dir, file);
}

function patchFile(dir: string, { from, to, hunks }: FilePatch): void {
  const names = [to, from].filter((name) => name !== null);
  const isFile = (path: string) => !hasLinkedParent(dir, path) && statOf(join(dir, path))?.isFile();
  const path = from === null ? withoutPrefix(to ?? '') : names.flatMap(candidatePaths).find(isFile);
  if (path === undefined || !isPlainPath(path)) {
    throw new Error(`${names[0] ?? '/dev/null'} is not a file in the project.`);
  }
  if (to === null) {
    removeInside(dir, path);
    return;
  }
  // Latin-1 keeps every byte as it is, whatever the file's encoding.
  const old = from === null ? '' : readFileSync(encodeNames(join(dir, path)), 'latin1');
  const mode = from === null ? undefined : statOf(join(dir, path))?.mode;
  const text = patched(old, hunks);
  if (text === undefined) throw new Error(`${path} lacks the lines that a hunk changes.`);
  writeFileSync(encodeNames(makeWayFor(dir, path)), text, { encoding: 'latin1', mode });
}

function withoutPrefix(name: string): string {
  return name.replace(/^[ab.]\//, '');
}

/** The paths that a name may mean, with ever fewer of its leading folders. */
function candidatePaths(name: string): string[] {
  const parts = name.split('/');
  if (parts.includes('..')) return [];
  return [withoutPrefix(name), ...parts.map((_, n) => parts.slice(n).join('/'))].filter(
    isPlainPath,
  );
}

function patched(old: string, hunks: readonly Hunk[]): string | undefined {
  let lines = old === '' ? [] : old.replace(/\n$/, '').split('\n');
  const ending = old.includes('\r\n') ? '\r' : '';
  let [shift, end] = [0, 0];
  for (const hunk of hunks) {
    const bytes = hunk.lines.map((it) => ({
      ...it,
      text: Buffer.from(it.text).toString('latin1'),
    }));
    const found = locate(lines, bytes, hunk.line === undefined ? end : hunk.line + shift);
    if (!found) return undefined;
    let read = found.start;
    const written = found.changes.flatMap(({ sign, text }) => {
      if (sign === '+') return text + ending;
      const kept = lines[read++] ?? '';
      return sign === ' ' ? kept : [];
    });
    lines = [...lines.slice(0, found.start), ...written, ...lines.slice(read)];
    end = found.start + written.length;
    shift += end - read;
  }
  return lines.join('\n') + (old === '' || old.endsWith('\n') ? '\n' : '');
}

/**
 * Finds where a hunk fits: the most exact match, and of those the nearest to `hint`. A match that
 * ignores some context must be the only one.
 */
function locate(lines: readonly string[], hunk: Hunk['lines'], hint: number) {
  const first = hunk.findIndex(({ sign }) => sign !== ' ');
  const last = hunk.findLastIndex(({ sign }) => sign !== ' ');
  if (hunk.every(({ sign }) => sign === '+')) {
    return { start: Math.min(hint, lines.length), changes: hunk };
  }
  for (let fuzz = 0; fuzz <= MOST_FUZZ; fuzz++) {
    const changes = hunk.slice(Math.min(fuzz, first), Math.max(hunk.length - fuzz, last + 1));
    for (const normalize of NORMALIZERS) {
      const wanted = changes.flatMap(({ sign, text }) => (sign === '+' ? [] : normalize(text)));
      const have = lines.map(normalize);
      const fits = (at: number) => wanted.every((text, n) => have[at + n] === text);
      const distance = (at: number) => Math.abs(at + 1 - hint);
      const starts = [...have.keys()].filter(fits).sort((a, b) => distance(a) - distance(b));
      const [start] = starts;
      if (start !== undefined && (fuzz === 0 || starts.length === 1)) return { start, changes };
    }
  }
  return undefined;
}
