import fs from 'node:fs';
import path from 'node:path';
import { applyEdits, deckTransport, hasDeck, loadRoster, planDeck } from '@plenum/adapters/roster';
import { DECK_DIR } from '@plenum/core';
import type { Context } from '../shell/context.js';

/**
 * Creates the deck with its defaults, unless the project has one. The function that it resolves
 * to takes that back, provided that no idea has been opened since.
 */
export async function ensureDeck(context: Context): Promise<() => void> {
  if (hasDeck(context)) return () => undefined;
  const { edits } = await planDeck(await loadRoster(context), {});
  applyEdits(context, edits);
  const transport = deckTransport(context) ?? '';
  context.note(
    `Created ${DECK_DIR}/ on ${transport}. \`plenum init\` sets its roster and transport.`,
  );

  const deck = path.join(context.root, DECK_DIR);
  const isEmpty = (dir: string) => !fs.existsSync(dir) || fs.readdirSync(dir).length === 0;
  return () => {
    if (!isEmpty(path.join(deck, 'ideas'))) return;
    for (const { file, before } of edits)
      if (before === undefined) fs.rmSync(file, { force: true });
    for (const dir of ['meta', 'ideas', '.'].map((name) => path.join(deck, name))) {
      if (isEmpty(dir)) fs.rmSync(dir, { recursive: true, force: true });
    }
  };
}
