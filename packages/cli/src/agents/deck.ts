import { applyEdits, deckTransport, hasDeck, loadRoster, planDeck } from '@plenum/adapters/roster';
import { DECK_DIR } from '@plenum/core';
import type { Context } from '../shell/context.js';

/** Creates the deck with its defaults, unless the project has one. */
export async function ensureDeck(context: Context): Promise<void> {
  if (hasDeck(context)) return;
  const { edits } = await planDeck(await loadRoster(context), {});
  applyEdits(context, edits);
  const transport = deckTransport(context) ?? '';
  context.note(
    `Created ${DECK_DIR}/ on ${transport}. \`plenum init\` sets its roster and transport.`,
  );
}
