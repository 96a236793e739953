import type { Codebase } from '../../../engine/codebase.js';
import type { Idea } from '../reading/idea.js';

/** What a diff does to one file. A file that is renamed has both its paths. */
export interface FileChange {
  paths: string[];
  removed: string[];
  added: string[];
}

/** Where the idea's branch started, if Plenum started it. */
export function baseOf({ folder }: Idea): string | undefined {
  return folder.all('begun').at(-1)?.commit;
}

/** The idea's whole change up to `commit`, or `undefined` if the repository lacks that commit. */
export function diffOf(idea: Idea, codebase: Codebase, commit: string) {
  return codebase.diff(idea.branch, commit, baseOf(idea));
}

/**
 * Whether the idea's diff is empty. False with no recorded base, since a merged change looks empty
 * too.
 */
export async function changesNothing(idea: Idea, codebase: Codebase, commit: string) {
  return baseOf(idea) !== undefined && (await diffOf(idea, codebase, commit)) === '';
}

const NAMES_FILE = /^(?:(?:---|\+\+\+) "?[ab]\/|rename (?:from|to) "?)(.+)$/;

export function readDiff(diff: string): FileChange[] {
  const files: FileChange[] = [];
  const lines = diff.split('\n');
  let file: FileChange | undefined;
  let inHunks = false;
  lines.forEach((line, at) => {
    const opens = line.startsWith('--- ') && lines[at + 1]?.startsWith('+++ ');
    if (line.startsWith('diff --git ') || (opens && (inHunks || !file))) {
      files.push((file = { paths: [], removed: [], added: [] }));
      inHunks = false;
    }
    if (line.startsWith('@@')) inHunks = true;
    const path = inHunks ? undefined : NAMES_FILE.exec(line)?.[1]?.replace(/"?\t?$/, '');
    if (path !== undefined && !file?.paths.includes(path)) file?.paths.push(path);
    if (inHunks && line.startsWith('-')) file?.removed.push(line.slice(1));
    if (inHunks && line.startsWith('+')) file?.added.push(line.slice(1));
  });
  return files.filter(({ paths }) => paths.length > 0);
}
