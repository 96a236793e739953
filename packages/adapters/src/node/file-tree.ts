import { plural } from '@plenum/core';

const MOST_LINES = 200;

/** A list of paths that fits a brief: as deep as the room allows, with deeper files counted. */
export function fileTree(paths: readonly string[]): string {
  const split = paths.toSorted().map((path) => path.split('/'));
  let lines = linesAt(split, 1);
  for (let depth = 2; split.some((parts) => parts.length >= depth); depth++) {
    const deeper = linesAt(split, depth);
    if (deeper.length > MOST_LINES) break;
    lines = deeper;
  }
  const more = lines.length - MOST_LINES;
  return [...lines.slice(0, MOST_LINES), ...(more > 0 ? [`(and ${more} more)`] : [])].join('\n');
}

function linesAt(paths: readonly string[][], depth: number): string[] {
  const counts = new Map<string, number>();
  for (const parts of paths) {
    const entry = parts.slice(0, depth).join('/') + (parts.length > depth ? '/' : '');
    counts.set(entry, (counts.get(entry) ?? 0) + 1);
  }
  return [...counts].map(([entry, count]) =>
    entry.endsWith('/') ? `${entry} (${plural(count, 'file')})` : entry,
  );
}
