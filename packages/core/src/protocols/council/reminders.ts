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

/** What became of one seat's own words and votes, for the `items` that it is to vote on. */
export async function remindersFor(meeting: Meeting, seat: string, items: readonly Item[]) {
  const { earlier, statements, first, last } = await readTraces(meeting);
  const stated = first.filter((point) => point.seat === seat && !isObjection(point));
  const objections = last.filter((point) => point.seat === seat && isObjection(point));
  // In a variant, a round may have closed without this seat.
  const hasVoted = statements.some((statement) => statement.seat === seat);
  const changeOf = (item: Item, before: readonly Item[]) => {
    const sources = before.filter((old) => isSame(old, item) || item.from.includes(old.id));
    // Each vote that did not agree is an objection.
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

/** Whether a vote for one means what a vote for the other does. What the merge cites has no say. */
function isSame(a: Item, b: Item): boolean {
  const isAction = ({ kind }: Item) => kind === 'proposal';
  return a.text === b.text && a.drop === b.drop && isAction(a) === isAction(b);
}
