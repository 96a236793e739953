import { isObjection, oncePerRound, readHistory, readPoints, readStatements } from './record.js';
import type { Item, Meeting, MergedDocument } from './record.js';

const readTraces = oncePerRound(async (meeting) => {
  const history = await readHistory(meeting);
  /** The points that the first document merged, each with the items that carry it in the last. */
  const trace = async (documents: readonly MergedDocument[]) => {
    const points = documents[0] ? await readPoints(meeting.texts, documents[0]) : [];
    return points.map((point) => ({ ...point, citedBy: documents.reduce(citing, [point.id]) }));
  };
  const statements = await readStatements(meeting.texts, history.at(-1)?.statements ?? []);
  const [first, last] = [await trace(history), await trace(history.slice(-1))];
  return { earlier: history.at(-2)?.items, statements, first, last };
});

/** Tells a seat, before it votes on `items`, what changed and what became of its own points. */
export async function remindersFor(meeting: Meeting, seat: string, items: readonly Item[]) {
  const { earlier, statements, first, last } = await readTraces(meeting);
  const stated = first.filter((point) => point.seat === seat && !isObjection(point));
  const objections = last.filter((point) => point.seat === seat && isObjection(point));
  // A user's variant of the machine may have closed the round without this seat.
  const hasVoted = statements.some((statement) => statement.seat === seat);
  const changeOf = (item: Item, before: readonly Item[]) => {
    const sources = before.filter((old) => isSame(old, item) || item.from.includes(old.id));
    // Only objections are stored, so an item without one was agreed to.
    const yourVotes = (hasVoted ? sources : []).map((old) => ({
      vote: objections.find(({ about }) => about === old.id)?.kind ?? 'agree',
      ...(old.text !== item.text && { on: old.text }),
    }));
    return { item: item.id, changed: !sources.some((old) => isSame(old, item)), yourVotes };
  };
  return {
    changes: earlier ? items.map((item) => changeOf(item, earlier)) : [],
    ownPoints: stated.map(({ kind, text, citedBy }) => ({ kind, text, citedBy })),
    objections: objections.map(({ text, citedBy }) => ({ text, answeredBy: citedBy })),
  };
}

function citing(ids: string[], { items }: MergedDocument): string[] {
  return items.filter(({ from }) => from.some((id) => ids.includes(id))).map(({ id }) => id);
}

/** Whether a vote means the same on both items. What they cite in `from` does not matter. */
function isSame(a: Item, b: Item): boolean {
  const isAction = ({ kind }: Item) => kind === 'proposal';
  return a.text === b.text && a.drop === b.drop && isAction(a) === isAction(b);
}
