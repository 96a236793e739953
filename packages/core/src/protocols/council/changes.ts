import type { JsonObject } from '../../engine/json.js';
import { readDocument, readStatements } from './record.js';
import type { Item, Meeting, MergedDocument } from './record.js';

/**
 * For each item, whether it differs from the document before, and one seat's own votes on the items
 * that it comes from. It is empty for the first document.
 */
export async function readChanges(
  { texts }: Meeting,
  { items, previous, statements }: MergedDocument,
  seat: string,
): Promise<JsonObject[]> {
  if (previous === null) return [];
  const earlier = (await readDocument(texts, previous)).items;
  const own = (await readStatements(texts, statements)).find((it) => it.seat === seat);
  return items.map((item) => {
    const sources = earlier.filter((old) => isSame(old, item) || item.from.includes(old.id));
    // A statement holds each vote that did not agree. In a variant, a seat may not have voted.
    const yourVotes = (own ? sources : []).map((old) => ({
      vote: own?.points.find(({ about }) => about === old.id)?.kind ?? 'agree',
      ...(old.text !== item.text && { on: old.text }),
    }));
    return { item: item.id, changed: !sources.some((old) => isSame(old, item)), yourVotes };
  });
}

/** Whether a vote for one means what a vote for the other does. What the merge cites has no say. */
function isSame(a: Item, b: Item): boolean {
  const isAction = ({ kind }: Item) => kind === 'proposal';
  return a.text === b.text && a.drop === b.drop && isAction(a) === isAction(b);
}
