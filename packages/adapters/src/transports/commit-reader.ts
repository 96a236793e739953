import { DECK_DIR, type FileReading } from '@plenum/core';
import {
  concerns,
  DECK_FILE_BYTES,
  DeckReading,
  ideaDir,
  SHARED_FILES,
} from '../deck/deck-layout.js';
import { textReading, tooLarge } from '../system/confined.js';
import { objectsAt } from '../system/git-objects.js';
import type { Repository } from '../system/git-repository.js';
import { LINK_MODE } from '../workspaces/project-files.js';

/** Reads an idea from a commit, with no checkout. Only files that it has not seen are fetched. */
export function commitReader({ git, prefix }: Repository) {
  const deck = `${prefix}${DECK_DIR}/`;
  const blobs = new Map<string, FileReading>();
  let latest: { key: string; entries: string[] } | undefined;

  return async (commit: string, slug: string): Promise<DeckReading> => {
    const key = `${commit} ${slug}`;
    const places = [ideaDir(slug), 'inbox', ...SHARED_FILES].map((path) => deck + path);
    const list = ['ls-tree', '-rlz', commit, '--', ...places];
    const entries = latest?.key === key ? latest.entries : await git.list(list);
    latest = { key, entries };

    const files = entries.flatMap((entry) => {
      const tab = entry.indexOf('\t');
      const [mode, type, id = '', size] = entry.slice(0, tab).split(/ +/);
      const path = entry.slice(tab + 1 + deck.length);
      if (type !== 'blob' || !concerns(slug, path)) return [];
      const link: FileReading = { status: 'refused', reason: 'is a symbolic link' };
      const oversize = Number(size) > DECK_FILE_BYTES ? tooLarge(DECK_FILE_BYTES) : undefined;
      return { path, id, refusal: mode === LINK_MODE ? link : oversize };
    });
    const unseen = files
      .filter(({ id, refusal }) => !refusal && !blobs.has(id))
      .map(({ id }) => id);
    for (const blob of await objectsAt(git, unseen))
      if (blob) blobs.set(blob.id, textReading(blob.bytes));

    const reading = new DeckReading();
    for (const { path, id, refusal } of files) {
      reading.set(
        path,
        refusal ?? blobs.get(id) ?? { status: 'refused', reason: 'cannot be read' },
      );
    }
    return reading;
  };
}
