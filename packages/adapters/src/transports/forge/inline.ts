import type { Remark } from '@plenum/core';
import type { InlineComment } from '../../forges/client.js';
import { isPlainPath } from '../../system/confined.js';
import type { Repository } from '../../system/git-repository.js';
import { literal } from '../../system/git.js';

const MOST_INLINE = 30;

export type Anchor = Omit<InlineComment, 'key' | 'body'> & { index: number; text: string };

/** The findings that name a line of the diff. A forge refuses a comment on any other line. */
export async function anchorFindings(
  { git, prefix }: Repository,
  { commit = '', findings = [] }: Remark,
  range: { base: string; head: string },
): Promise<Anchor[]> {
  const reviewed = findings.length > 0 ? await git.commitOf(commit) : undefined;
  if (reviewed === undefined) return [];
  const from = await git.find(['merge-base', range.base, range.head]);
  if (from === undefined) return [];
  // In a file that changed after the review, the line may now be another.
  const moved = await git.list(['diff-tree', '-r', '--name-only', '-z', reviewed, range.head]);
  const anchors: Anchor[] = [];
  for (const [index, { line, text, path: named }] of findings.slice(0, MOST_INLINE).entries()) {
    const path = prefix + named;
    if (!isPlainPath(named) || moved.includes(path)) continue;
    const patch = await git.run(['diff-tree', '-p', from, range.head, '--', literal(path)]);
    const shown = shownLines(patch);
    if (shown.has(line))
      anchors.push({ index, text, path, oldPath: path, line, oldLine: shown.get(line) });
  }
  return anchors;
}

/** The new lines that one file's patch shows, each with its old number if it is unchanged. */
function shownLines(patch: string): Map<number, number | undefined> {
  const shown = new Map<number, number | undefined>();
  let at: { old: number; now: number } | undefined;
  for (const line of patch.split('\n')) {
    const hunk = /^@@ -(\d+)(?:,\d+)? \+(\d+)/.exec(line);
    if (hunk) at = { old: Number(hunk[1]), now: Number(hunk[2]) };
    else if (at && line.startsWith('-')) at.old++;
    else if (at && line.startsWith('+')) shown.set(at.now++, undefined);
    else if (at && line.startsWith(' ')) shown.set(at.now++, at.old++);
  }
  return shown;
}
