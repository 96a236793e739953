import type { Speech } from './proceedings.js';
import { wordingOf } from './turns/vote-reply.js';

/** Other words for an item, from a seat that agreed with it as written. Nobody voted on them. */
export interface OfferedWording {
  /** The text of the item that the seat agreed with. A later merge may have replaced it. */
  item: string;
  /** The seat's title. */
  seat: string;
  round: number;
  text: string;
}

/** The wording of every round. What a seat offers again for the same item counts once. */
export function offeredWording(speeches: readonly Speech[]): OfferedWording[] {
  const offers = new Map<string, OfferedWording>();
  for (const { title: seat, round, assents, judged } of speeches) {
    for (const vote of assents) {
      const item = judged?.items.find(({ id }) => id === vote.item);
      const text = item && wordingOf(vote, [item]);
      if (!text) continue;
      const key = JSON.stringify([seat, item.text, text]);
      if (!offers.has(key)) offers.set(key, { item: item.text, seat, round, text });
    }
  }
  return [...offers.values()];
}
