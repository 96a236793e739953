import { UsageError } from '@plenum/core';
import { unquote } from '../system/git-quoting.js';

// Libraries that read diffs skip what they do not understand. Here that would leave a part of the
// change out of the review, so each hunk must be as long as it says.

/** One file's part of a diff. A side that is absent has no path. */
export interface Patch {
  from?: string;
  to?: string;
  /** The old and the new name as written, without prefixes such as `a/`. */
  names: string[];
  /** git's lines on modes, renames and blobs. */
  details: string[];
  hunks: string;
  /** For a binary file: git's encoding of it, which is empty if the diff has none. */
  binary?: string;
}

const DETAIL =
  /^(?:(?:old|new|(?:new|deleted) file) mode|(?:rename|copy) (?:from|to)|(?:dis)?similarity index|index) /;
const HUNK = /^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@/;
/** How `diff -N` dates a file that does not exist. */
const EPOCH = /\t(?:1970-01-01|1969-12-31) /;

class Lines {
  at = 0;
  constructor(private readonly all: readonly string[]) {}

  /** Without its carriage return. */
  peek(ahead = 0): string | undefined {
    return this.all[this.at + ahead]?.replace(/\r$/, '');
  }

  take(): string {
    return this.all[this.at++] ?? '';
  }

  takeWhile(test: (line: string) => boolean): string[] {
    const taken: string[] = [];
    for (let line = this.peek(); line !== undefined && test(line); line = this.peek()) {
      taken.push(line);
      this.at++;
    }
    return taken;
  }

  get areAtNames(): boolean {
    return this.peek()?.startsWith('--- ') === true && this.peek(1)?.startsWith('+++ ') === true;
  }

  malformed(problem: string): UsageError {
    return malformed(`The diff is malformed at line ${this.at + 1}: ${problem}.`);
  }
}

/** Reads what git or `diff -u` wrote. Text around the files, as in a mail, is passed over. */
export function readDiff(text: string, warnings: Set<string>): Patch[] {
  const lines = new Lines(
    text
      .replace(/^\uFEFF/, '')
      .replace(/\n$/, '')
      .split('\n'),
  );
  const patches: Patch[] = [];
  for (let line = lines.peek(); line !== undefined; line = lines.peek()) {
    if (line.startsWith('diff --git ') || lines.areAtNames) patches.push(readPatch(lines));
    else if (isBinaryNote(line)) {
      const names = stripPrefixes(splitNames(lines.take().trim().slice(13, -7), ' and '));
      if (names.includes('')) throw lines.malformed('a file has no name');
      patches.push({ from: names[1], to: names[1], names, details: [], hunks: '', binary: '' });
    } else if (/^diff --(?:cc|combined) /.test(line))
      throw lines.malformed('it is a combined diff');
    else if (HUNK.test(line)) throw lines.malformed('this hunk belongs to no file');
    else if (/^(?:Only in [^:]+: |Submodule \S+ [0-9a-f]+\.\.)/.test(lines.take())) {
      warnings.add(`The diff has no content for this, so it is not reviewed: ${line}`);
    }
  }
  if (patches.length > 0) return patches;
  throw malformed('The text is not a unified diff: it names no changed file.');
}

function readPatch(lines: Lines): Patch {
  const [title] = lines.areAtNames ? [] : [lines.take().replace(/\r$/, '').slice(11)];
  const details = lines.takeWhile((line) => DETAIL.test(line));
  const has = (start: string) => details.find((it) => it.startsWith(start))?.slice(start.length);
  const sides = lines.areAtNames ? [lines.take(), lines.take()].map((it) => it.slice(4)) : [];
  const binary = sides.length === 0 ? readBinary(lines) : undefined;
  const hunks = sides.length > 0 ? readHunks(lines) : '';
  if (hunks === '' && binary === undefined && details.every((it) => it.startsWith('index '))) {
    throw lines.malformed('a file has a header and no changes');
  }

  const written = sides.map((side) => unquote(side.split(/[\t\r]/, 1)[0] ?? ''));
  const lacks = (side: number, range: RegExp): boolean =>
    written[side] === '/dev/null' || (EPOCH.test(sides[side] ?? '') && range.test(hunks));
  const isNew = has('new file mode') !== undefined || lacks(0, /^@@ -0,0 /);
  const isDeleted = has('deleted file mode') !== undefined || lacks(1, /^@@ \S+ \+0,0 /);
  const moved = ['from ', 'to '].flatMap((end) => has(`rename ${end}`) ?? has(`copy ${end}`) ?? []);
  const hasBoth = written.length > 0 && !written.includes('/dev/null');
  const named = title === undefined || hasBoth ? written : splitNames(title, ' ');
  const names = moved.length === 2 ? moved.map(unquote) : stripPrefixes(named);
  const [old = '', now = ''] = names;
  if (old === '' || now === '' || (isNew && isDeleted)) throw lines.malformed('a file has no name');

  // Two names without a rename are one file and its copy, such as `a.c` and `a.c.new`.
  const [from, to] = moved.length === 2 ? names : now.startsWith(old) ? [old, old] : [now, now];
  if (title === undefined && (isNew || isDeleted)) {
    details.push(`${isNew ? 'new' : 'deleted'} file mode 100644`);
  }
  return {
    from: isNew ? undefined : from,
    to: isDeleted ? undefined : to,
    names,
    details,
    hunks,
    binary,
  };
}

function readHunks(lines: Lines): string {
  const body: string[] = [];
  for (let hunk = HUNK.exec(lines.peek() ?? ''); hunk; hunk = HUNK.exec(lines.peek() ?? '')) {
    body.push(lines.take());
    let [old, now] = [Number(hunk[1] ?? 1), Number(hunk[2] ?? 1)];
    while (old > 0 || now > 0 || lines.peek()?.startsWith('\\ ')) {
      // Mail programs and editors strip the space from an empty line of context.
      const isBlank = lines.peek() === '';
      const mark = isBlank ? ' ' : (lines.peek()?.[0] ?? 'end');
      if (mark === ' ' || mark === '-') old--;
      if (mark === ' ' || mark === '+') now--;
      if (!' +-\\'.includes(mark) || old < 0 || now < 0) {
        throw lines.malformed('the hunk does not have the lines that its header counts');
      }
      body.push(`${isBlank ? ' ' : ''}${lines.take()}`);
    }
  }
  const next = lines.peek() ?? '';
  if (
    body.length > 0 &&
    /^[-+ ]/.test(next) &&
    !/^(?:-- ?|---|\s+)$/.test(next) &&
    !lines.areAtNames
  ) {
    throw lines.malformed('the hunk has more lines than its header counts');
  }
  return body.map((line) => `${line}\n`).join('');
}

function readBinary(lines: Lines): string | undefined {
  const first = lines.peek() ?? '';
  if (first !== 'GIT binary patch' && !isBinaryNote(first)) return undefined;
  lines.take();
  const blocks: string[] = [];
  while (/^(?:literal|delta) \d+$/.test(lines.peek() ?? '')) {
    blocks.push(`${lines.takeWhile((line) => line !== '').join('\n')}\n\n`);
    lines.take();
  }
  return blocks.length > 0 ? `${first}\n${blocks.join('')}` : '';
}

function isBinaryNote(line: string): boolean {
  return line.startsWith('Binary files ') && line.endsWith(' differ') && line.includes(' and ');
}

/**
 * Splits two file names at the separator nearest the middle, since the names may contain it too.
 */
function splitNames(text: string, separator: string): string[] {
  const middle = (text.length - separator.length) / 2;
  const [at = 0] = [text.lastIndexOf(separator, middle), text.indexOf(separator, middle)]
    .filter((index) => index >= 0)
    .sort((a, b) => Math.abs(a - middle) - Math.abs(b - middle));
  return [text.slice(0, at), text.slice(at + separator.length)].map(unquote);
}

/** Takes off `a/` and `b/`, or whichever two folders were compared. */
function stripPrefixes(written: readonly string[]): string[] {
  const names = written
    .filter((it) => it !== '/dev/null')
    .map((it) => it.replace(/^(?:\.{0,2}\/)+/, ''));
  const [old = '', now] = names;
  if (now === undefined) return [old, old].map((name) => name.replace(/^[ab]\//, ''));
  const rests = names.map((name) => name.slice(name.indexOf('/') + 1));
  const arePrefixed =
    old !== now && (rests[0] === rests[1] || (old.startsWith('a/') && now.startsWith('b/')));
  return arePrefixed ? rests : names;
}

function malformed(message: string): UsageError {
  return new UsageError('INVALID_DIFF', message, {
    next: 'Give the whole output of `git diff`, `git format-patch` or `diff -u`, without colours.',
  });
}
