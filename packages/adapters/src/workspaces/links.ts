import { posix } from 'node:path';
import type { Git } from '../system/git.js';
import { contentsOf } from './content.js';
import { LINK_MODE, type TreeEntry } from './project-files.js';

const MOST_LINKS = 16;

/** A tree's files, by path. */
export interface TreeEntries {
  keys(): Iterable<string>;
  get(path: string): TreeEntry | undefined;
}

export interface Followed {
  /** Every path that the system would look at on the way, whether or not it exists. */
  visited: string[];
  /** The file at the end, if there is one. */
  bytes?: Buffer;
}

/** Opens a path in a tree as the system would in its checkout, through any links. */
export async function follow(git: Git, entries: TreeEntries, path: string): Promise<Followed> {
  const visited: string[] = [];
  const parts = path.split('/');
  let at = '.';
  let links = 0;
  for (let part = parts.shift(); part !== undefined; part = parts.shift()) {
    at = posix.join(at, part);
    visited.push(at);
    const entry = entries.get(at);
    if (!entry) continue;
    const bytes = (await contentsOf(git, [entry])).get(entry.id);
    if (entry.mode !== LINK_MODE) return parts.length === 0 ? { visited, bytes } : { visited };
    const target = bytes?.toString() ?? '/';
    if (target.startsWith('/') || ++links > MOST_LINKS) break;
    at = posix.dirname(at);
    parts.unshift(...target.split('/'));
  }
  return { visited };
}
