import fs from 'node:fs';
import path from 'node:path';
import { scratchDir } from '@plenum/adapters';
import { applyEdits, deckTransport, hasDeck, loadRoster } from '@plenum/adapters/internal';
import { planDeck, withLock, type DeckChoices } from '@plenum/adapters/internal';
import { DECK_DIR } from '@plenum/adapters/library';
import type { Context } from '../shell/context.js';

/**
 * Creates the deck with these choices, unless the project has one. Resolves to a function that
 * undoes this, provided that no idea has been opened since or is being opened.
 */
export async function ensureDeck(context: Context, choices: DeckChoices = {}): Promise<() => void> {
  if (hasDeck(context)) return () => undefined;
  const scratch = scratchDir(context.root);
  // Several runs may start at once, and the first of them makes it.
  const { edits, originals } = await withLock(path.join(scratch, 'deck.lock'), async () => {
    const planned = hasDeck(context)
      ? []
      : (await planDeck(await loadRoster(context), choices)).edits;
    const bytes = planned.map(({ file, before }) => before !== undefined && fs.readFileSync(file));
    applyEdits(context, planned);
    return { edits: planned, originals: bytes };
  });
  if (edits.length === 0) return () => undefined;
  const transport = deckTransport(context) ?? '';
  const open = choices.members ? 'transport' : 'roster and transport';
  context.note(`Created ${DECK_DIR}/ on ${transport}. \`plenum init\` sets its ${open}.`);

  const deck = path.join(context.root, DECK_DIR);
  const isEmpty = (dir: string) => !fs.existsSync(dir) || fs.readdirSync(dir).length === 0;
  const runs = path.join(scratch, 'ideas');
  const isRunning = (slug: string) => !isEmpty(path.join(runs, slug, 'lock'));
  return () => {
    if (!isEmpty(path.join(deck, 'ideas'))) return;
    if (!isEmpty(runs) && fs.readdirSync(runs).some(isRunning)) return;
    for (const [nth, { file }] of edits.entries()) {
      const old = originals[nth];
      if (old) fs.writeFileSync(file, old);
      else fs.rmSync(file, { force: true });
    }
    for (const dir of ['meta', 'ideas', '.'].map((name) => path.join(deck, name))) {
      if (isEmpty(dir)) fs.rmSync(dir, { recursive: true, force: true });
    }
  };
}
