import type { FileReading } from '@plenum/core';
import { textReading, tooLarge } from '../../system/confined.js';
import { LINK_MODE } from '../../workspaces/project-files.js';
import { concerns, DECK_FILE_BYTES, DeckReading, ideaDir, SHARED_FILES } from '../deck-layout.js';
import type { IdeaRefs } from './idea-refs.js';

/** Reads an idea from a commit, with no checkout. Only files that it has not seen are fetched. */
export function commitReader(refs: IdeaRefs) {
  const { git } = refs.repository;
  const blobs = new Map<string, FileReading>();
  let latest: { key: string; entries: string[] } | undefined;

  async function load(ids: string[]): Promise<void> {
    if (ids.length === 0) return;
    const { bytes } = await git.attempt(['cat-file', '--batch'], { input: `${ids.join('\n')}\n` });
    for (let at = 0; at < bytes.length;) {
      const start = bytes.indexOf('\n', at) + 1;
      const [id = '', , size] = bytes.toString('utf8', at, start).split(' ');
      if (size !== undefined)
        blobs.set(id, textReading(bytes.subarray(start, start + Number(size))));
      at = size === undefined ? start : start + Number(size) + 1;
    }
  }

  return async (commit: string, slug: string): Promise<DeckReading> => {
    const key = `${commit} ${slug}`;
    const places = [ideaDir(slug), 'inbox', ...SHARED_FILES].map((path) => refs.pathOf(path));
    const entries =
      latest?.key === key
        ? latest.entries
        : await git.list(['ls-tree', '-rlz', commit, '--', ...places]);
    latest = { key, entries };

    const files = entries.flatMap((entry) => {
      const tab = entry.indexOf('\t');
      const [mode, type, id = '', size] = entry.slice(0, tab).split(/ +/);
      const path = entry.slice(tab + 1 + refs.pathOf('').length);
      if (type !== 'blob' || !concerns(slug, path)) return [];
      const link: FileReading = { status: 'refused', reason: 'is a symbolic link' };
      const oversize = Number(size) > DECK_FILE_BYTES ? tooLarge(DECK_FILE_BYTES) : undefined;
      return { path, id, refusal: mode === LINK_MODE ? link : oversize };
    });
    await load(files.filter(({ id, refusal }) => !refusal && !blobs.has(id)).map(({ id }) => id));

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
