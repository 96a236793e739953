import { sha256 } from './hash.js';

/** An order that looks random and that the same seed always gives again. */
export function shuffle<TItem>(items: readonly TItem[], seed: string): TItem[] {
  return items
    .map((item, index) => ({ item, key: sha256(`${seed}:${index}`) }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ item }) => item);
}

/** The items, starting `by` places further on. Successive readers each get another one first. */
export function rotate<TItem>(items: readonly TItem[], by: number): TItem[] {
  const first = items.length === 0 ? 0 : by % items.length;
  return [...items.slice(first), ...items.slice(0, first)];
}
