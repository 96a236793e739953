import parseDiff from 'parse-diff';
import type { Subject, SubjectFile } from '../../authoring.js';
import { normalizeText } from '../../text.js';
import type { Place } from './record.js';

/** The line of the subject that a reviewer means: at the head, or else among the removed lines. */
export function placeOf(subject: Subject, named: string, line: number): Place | null {
  const file = fileNamed(subject, named);
  return file ? (linesOf(file).find((place) => place.line === line) ?? null) : null;
}

/** Finds a line from an earlier review again: the nearest line with the same code. */
export function relocate(subject: Subject, old: Place): Place | null {
  const file = fileNamed(subject, old.file);
  const same = (file ? linesOf(file) : []).filter(({ code }) => code === old.code);
  const distance = ({ line, side }: Place): number =>
    Math.abs(line - old.line) + (side === old.side ? 0 : 1e9);
  return same.sort((a, b) => distance(a) - distance(b))[0] ?? null;
}

/**
 * The file that a model means. It may have copied the path from a diff's header or its workspace.
 */
export function fileNamed({ files }: Subject, named: string): SubjectFile | undefined {
  const path = named.trim().replaceAll('\\', '/');
  const spellings = [named, path, path.replace(/^(?:[ab]|\.)\//, '')];
  const shown = files.filter(({ skipped }) => !skipped);
  const exact = spellings.flatMap((it) =>
    shown.filter((file) => file.path === it || file.oldPath === it),
  );
  const absolute = shown.filter((file) => path.startsWith('/') && path.endsWith(`/${file.path}`));
  return exact[0] ?? absolute.sort((a, b) => b.path.length - a.path.length)[0];
}

/** The added, removed and unchanged lines of a diff's hunks. */
export function changesIn(diff: string): parseDiff.Change[] {
  return parseDiff(diff)
    .flatMap(({ chunks }) => chunks.flatMap((chunk) => chunk.changes))
    .filter(({ content }) => !content.startsWith('\\'));
}

function linesOf({ path: file, diff, text }: SubjectFile): Place[] {
  const place = (side: Place['side'], line: number, code: string): Place => {
    return { file, line, side, code: code.trim().slice(0, 500) };
  };
  const changes = changesIn(diff);
  const whole = text === undefined ? undefined : normalizeText(text).replace(/\n$/, '').split('\n');
  const head =
    whole?.map((code, index) => place('head', index + 1, code)) ??
    changes.flatMap((it) =>
      it.type === 'del'
        ? []
        : place('head', it.type === 'add' ? it.ln : it.ln2, it.content.slice(1)),
    );
  const removed = changes.flatMap((it) =>
    it.type === 'del' ? place('base', it.ln, it.content.slice(1)) : [],
  );
  return [...head, ...removed];
}
