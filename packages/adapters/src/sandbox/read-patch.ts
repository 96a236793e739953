import { unquote } from '../system/git-quoting.js';

// Reads a diff as models write them: in a fence, with wrong counts or none, or as `*** Begin Patch`.
// `git apply` refuses most of those, and would obey a `.git` that a `setup` left in the copy.

export interface FilePatch {
  /** `null` for a file that is created. */
  from: string | null;
  /** `null` for a file that is deleted. */
  to: string | null;
  hunks: Hunk[];
}

export interface Hunk {
  /** The line of the old file that its header names. It is only a hint. */
  line: number | undefined;
  lines: { sign: ' ' | '+' | '-'; text: string }[];
}

const FILE_HEADER = /^\*\*\* (Add|Update|Delete) File: (.*)/;
const UNSUPPORTED = /^(?:rename to |copy to |\*\*\* Move to: |GIT binary patch)/;
const BETWEEN_HUNKS = /^(?:diff |Index: |```|\*\*\* )/;

export function readPatch(patch: string): FilePatch[] {
  const lines = patch.split(/\r?\n/);
  const files: FilePatch[] = [];
  let hunk: Hunk | undefined;
  const startHunk = (line?: number) => files.at(-1)?.hunks.push((hunk = { line, lines: [] }));

  for (let index = 0; index < lines.length; index++) {
    const [line = '', next = ''] = [lines[index], lines[index + 1]];
    const [, verb, named = ''] = FILE_HEADER.exec(line) ?? [];
    if (UNSUPPORTED.test(line)) throw new Error('It renames, copies or changes a binary file.');
    if (line.startsWith('--- ') && next.startsWith('+++ ')) {
      files.push({ from: pathOf(line.slice(4)), to: pathOf(next.slice(4)), hunks: [] });
      startHunk();
      index++;
    } else if (verb) {
      const path = pathOf(named);
      const [from, to] = [verb === 'Add' ? null : path, verb === 'Delete' ? null : path];
      files.push({ from, to, hunks: [] });
      startHunk();
    } else if (line.startsWith('@@')) {
      const start = /^@@ ?-(\d+)/.exec(line)?.[1];
      startHunk(start === undefined ? undefined : Number(start));
    } else if (BETWEEN_HUNKS.test(line)) hunk = undefined;
    else if (!line.startsWith('\\')) hunk?.lines.push(lineOf(line));
  }
  return files.map((file) => ({ ...file, hunks: file.hunks.filter(isChange).map(trimmed) }));
}

/** A line without a sign is context that lost its space. */
function lineOf(line: string): Hunk['lines'][number] {
  const [sign] = line;
  const isSigned = sign === '+' || sign === '-' || sign === ' ';
  return isSigned ? { sign, text: line.slice(1) } : { sign: ' ', text: line };
}

function pathOf(header: string): string | null {
  const [name = ''] = header.trim().split('\t');
  const path = unquote(name);
  return /^(?:[ab]\/|\/)dev\/null$/.test(path) ? null : path;
}

function isChange({ lines }: Hunk): boolean {
  return lines.some(({ sign }) => sign !== ' ');
}

/** Blank lines at the end may be only the gap before the next hunk. */
function trimmed({ line, lines }: Hunk): Hunk {
  const last = lines.findLastIndex(({ sign, text }) => sign !== ' ' || text.trim() !== '');
  return { line, lines: lines.slice(0, last + 1) };
}
