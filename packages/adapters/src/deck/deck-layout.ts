import { normalizeText, UsageError, type FileReading } from '@plenum/core';
import { isPlainPath } from '../system/confined.js';

/** Receipts and fix-up cycles grow by appending, so a deck file may outgrow one reply. */
export const DECK_FILE_BYTES = 16 * 2 ** 20;

export const SHARED_FILES = ['COOPERATION.md', 'meta/protocol-changelog.md'];

/** The lines of the deck's own `.gitignore` and `.gitattributes`. */
export const GIT_FILES = {
  '.gitignore': ['agents.local.toml', 'meta/headless-agents.local.json'],
  // Forges fold these in a diff: GitHub and Gitea by the first attribute, GitLab by the second.
  '.gitattributes': ['ideas', 'inbox'].map((it) => `${it}/** linguist-generated gitlab-generated`),
};

/** A `DeckFiles` that is being filled. */
export class DeckReading {
  readonly texts = new Map<string, string>();
  readonly unreadable = new Map<string, string>();

  set(path: string, reading: FileReading): void {
    this.texts.delete(path);
    this.unreadable.delete(path);
    if (reading.status === 'read') this.texts.set(path, normalizeText(reading.text));
    if (reading.status === 'refused') this.unreadable.set(path, reading.reason);
  }
}

/** On a forge, the file in an idea's folder that names its base branch, so every clone knows it. */
export const BASE_FILE = '_base';

export function ideaDir(slug: string): string {
  if (isPlainPath(slug) && !slug.includes('/')) return `ideas/${slug}`;
  throw new UsageError('INVALID_SLUG', `"${slug}" is not the name of an idea.`, {
    next: 'Give a slug without a path, such as retry-policy.',
  });
}

/** Whether `Transport.read` returns this file for the idea. */
export function concerns(slug: string, path: string): boolean {
  if (isLitter(path)) return false;
  if (path.startsWith(`${ideaDir(slug)}/`)) return true;
  return SHARED_FILES.includes(path) || /^inbox\/[^/]+$/.test(path);
}

/** Whether it is a file that an editor or a file manager left behind. */
export function isLitter(path: string): boolean {
  return /(?:^|\/)(?:\.DS_Store|\.gitkeep|\.#[^/]*|\.[^/]*\.(?:sw.|tmp)|[^/]*~)$/.test(path);
}

/** The slugs that a list of deck paths holds, sorted. */
export function slugsIn(paths: Iterable<string>): string[] {
  const slugs = [...paths].flatMap((path) => /^ideas\/([^/.][^/]*)\//.exec(path)?.[1] ?? []);
  return [...new Set(slugs)].sort();
}
