import { readdirSync, type Dirent } from 'node:fs';
import { join } from 'node:path';
import { CLOSING_FILES, DECK_DIR, PlenumError } from '@plenum/core';
import {
  DECK_FILE_BYTES,
  DeckReading,
  ideaDir,
  isLitter,
  SHARED_FILES,
} from '../deck/deck-layout.js';
import { readInside, readText, statOf } from '../system/confined.js';

// Synchronous on purpose: `status` reads thousands of small files, and promises would triple that.

export function listIdeasOnDisk(root: string): string[] {
  const ideas = join(deckOf(root), 'ideas');
  refuseLink(ideas);
  return entriesOf(ideas)
    .filter((entry) => !entry.isFile() && !entry.name.startsWith('.'))
    .map(({ name }) => name)
    .sort();
}

export function readDeckOnDisk(root: string, slug: string): DeckReading {
  const deck = deckOf(root);
  const reading = new DeckReading();

  function readFolder(folder: string, deep: boolean): void {
    const stats = statOf(`${deck}/${folder}`);
    if (stats?.isSymbolicLink()) {
      reading.set(folder, { status: 'refused', reason: 'is a symbolic link' });
      return;
    }
    for (const entry of entriesOf(`${deck}/${folder}`, stats)) {
      const path = `${folder}/${entry.name}`;
      if (isLitter(path)) continue;
      if (!entry.isDirectory()) reading.set(path, readText(`${deck}/${path}`, DECK_FILE_BYTES));
      else if (deep) readFolder(path, true);
    }
  }

  refuseLink(join(deck, 'ideas'));
  for (const path of SHARED_FILES) reading.set(path, readInside(deck, path, DECK_FILE_BYTES));
  readFolder(ideaDir(slug), true);
  readFolder('inbox', false);
  return reading;
}

/** Only the files that say whether an idea is closed. */
export function readClosingFiles(root: string, slug: string): DeckReading {
  const folder = `${root}/${DECK_DIR}/${ideaDir(slug)}`;
  const reading = new DeckReading();
  if (!statOf(folder)?.isDirectory()) return reading;
  for (const name of CLOSING_FILES) {
    reading.set(`${ideaDir(slug)}/${name}`, readText(`${folder}/${name}`, DECK_FILE_BYTES));
  }
  return reading;
}

function deckOf(root: string): string {
  const deck = join(root, DECK_DIR);
  refuseLink(deck);
  return deck;
}

function refuseLink(dir: string): void {
  if (!statOf(dir)?.isSymbolicLink()) return;
  throw new PlenumError('DECK_UNREADABLE', `${dir} is a symbolic link, and none is followed.`, {
    next: 'Put the folder itself there, or name its project with --dir.',
  });
}

function entriesOf(dir: string, stats = statOf(dir)): Dirent[] {
  if (!stats?.isDirectory()) return [];
  return readdirSync(dir, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
}
