import { quote } from '../system/git-quoting.js';

/** One file's part of a diff, as git writes it. A side that is absent has no path. */
export function formatDiff(
  { from, to }: { from?: string; to?: string },
  details: readonly string[],
  hunks: string,
): string {
  const [a, b] = [quote(`a/${from ?? to ?? ''}`), quote(`b/${to ?? from ?? ''}`)];
  const side = (name: string, path?: string): string =>
    path === undefined ? '/dev/null' : name.includes(' ') ? `${name}\t` : name;
  const sides = hunks === '' ? [] : [`--- ${side(a, from)}`, `+++ ${side(b, to)}`];
  return [`diff --git ${a} ${b}`, ...details, ...sides, hunks].join('\n');
}
