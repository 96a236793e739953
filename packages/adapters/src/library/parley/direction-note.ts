import path from 'node:path';
import { DECK_DIR, directionNote } from '@plenum/core';
import { writeDurably } from '../../stores/durable-files.js';

/** Leaves direction in the inbox, where it counts at once. The runner puts it on record. */
export function leaveDirection(root: string, idea: string, text: string, now: Date): Promise<void> {
  const note = directionNote(idea, text, now.toISOString());
  return writeDurably(path.join(root, DECK_DIR, 'inbox', note.name), note.text);
}
