import path from 'node:path';
import { blockQuote, DECK_DIR, EVERYONE, noteName, sha256, USER, writeNote } from '@plenum/core';
import { writeDurably } from '../../stores/durable-files.js';

/** Leaves direction in the inbox, from where a live runner puts it in every agent's next prompt. */
export function leaveDirection(root: string, idea: string, text: string, now: Date): Promise<void> {
  const at = now.toISOString();
  const name = noteName(USER, EVERYONE, idea, `direction-${sha256(at + text).slice(0, 12)}`);
  const sections = { Instruction: blockQuote(text) };
  const note = writeNote({ from: USER, to: EVERYONE, idea, date: at.slice(0, 10), sections });
  return writeDurably(path.join(root, DECK_DIR, 'inbox', name), note);
}
