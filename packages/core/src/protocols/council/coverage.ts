import type { Item, NumberedPoint } from './record.js';

export type DraftItem = Omit<Item, 'id'>;

/** What a merge must cover: this round's points, and the items of the last document. */
export interface Sources {
  points: readonly NumberedPoint[];
  items: readonly Item[];
}

/**
 * Turns whatever the merge left out into disagreements, word for word. Equal texts share an item.
 */
export function carryVerbatim(draft: readonly DraftItem[], { points, items }: Sources) {
  const cited = new Set(draft.flatMap(({ from }) => from));
  const textOfItem = new Map(items.map(({ id, text }) => [id, text]));
  const sources = [
    ...items,
    ...points.map(({ id, text, about }) => {
      const target = about === undefined ? undefined : textOfItem.get(about);
      return { id, text, stances: target === undefined ? [] : [`Raised against: ${target}`] };
    }),
  ];
  const byText = new Map<string, DraftItem>();
  for (const { id, text, stances = [] } of sources.filter((it) => !cited.has(it.id))) {
    const same = byText.get(text);
    byText.set(text, {
      kind: 'disagreement',
      text,
      stances: [...new Set([...(same?.stances ?? []), ...stances])],
      verbatim: true,
      from: [...(same?.from ?? []), id],
    });
  }
  return [...byText.values()];
}
