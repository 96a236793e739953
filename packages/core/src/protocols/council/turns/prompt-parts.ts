import { frame, paragraphs } from '../../../documents/framing.js';
import { blockQuote } from '../../../documents/markdown.js';
import type { JsonObject } from '../../../engine/json.js';
import type { Item, Point } from '../record.js';

export const TURN_TIMEOUT_MS = 10 * 60_000;

export function directionsPart(directions: readonly string[]): string | false {
  return (
    directions.length > 0 &&
    paragraphs(
      '# Direction from the user',
      'The person who called the council has stepped in. Take this as given; a later word overrides an earlier one.',
      ...directions.map(blockQuote),
    )
  );
}

/**
 * An item as agents see it. `from` is left out, since its length hints at how many hold the view.
 */
export function showItem({ id, kind, text, stances, drop }: Item): JsonObject {
  return { id, kind, text, ...(stances?.length ? { stances } : {}), ...(drop ? { drop } : {}) };
}

/** One JSON object a line, so that no text can pose as another entry. */
export function listing(label: string, entries: readonly JsonObject[]): string {
  return frame(label, entries.map((entry) => JSON.stringify(entry)).join('\n'));
}

/** Trims the texts, and drops the empty ones. */
export function nonBlank(texts: readonly string[]): string[] {
  return texts.map((text) => text.trim()).filter((text) => text !== '');
}

export function pointsOf(kind: Point['kind'], texts: readonly string[]): Point[] {
  return nonBlank(texts).map((text) => ({ kind, text }));
}
