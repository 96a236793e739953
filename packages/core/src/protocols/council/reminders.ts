import { isObjection, numberPoints, oncePerRound, readDocument } from './record.js';
import { readPoints, readStatements } from './record.js';
import type { Item, Meeting, MergedDocument, NumberedPoint } from './record.js';
import type { Seat } from './seats.js';

/** A point, with the ids of the items that carry it. */
interface Traced extends NumberedPoint {
  citedBy: string[];
}

/** One document, and the points of round 1 as it carries them. */
interface Trail {
  hash: string;
  document: MergedDocument;
  first: Traced[];
}

/** Each council's latest trail, so that a round need not read all the documents before it. */
const TRAILS = new WeakMap<readonly Seat[], Trail>();

/** The latest document, and what a seat is reminded of before it votes on that. */
export const readTraces = oncePerRound(async (meeting) => {
  const { context, texts } = meeting;
  const hash = context.document?.hash ?? '';
  const document = await readDocument(texts, hash);
  const statements = await readStatements(texts, document.statements);
  const last = follow(numberPoints(document, statements), document);
  const earlier =
    document.previous === null ? undefined : await trailTo(meeting, document.previous);
  const first = earlier ? follow(earlier.first, document) : last;
  TRAILS.set(context.seats, { hash, document, first });
  const voters = statements.map(({ seat }) => seat);
  return { document, earlier: earlier?.document.items, voters, first, last };
});

async function trailTo(meeting: Meeting, hash: string): Promise<Trail> {
  const known = TRAILS.get(meeting.context.seats);
  if (known?.hash === hash) return known;
  const document = await readDocument(meeting.texts, hash);
  const points =
    document.previous === null
      ? await readPoints(meeting.texts, document)
      : (await trailTo(meeting, document.previous)).first;
  return { hash, document, first: follow(points, document) };
}

/** Finds the items of the next document that carry each point. */
function follow(points: readonly (NumberedPoint | Traced)[], { items }: MergedDocument): Traced[] {
  return points.map((point) => {
    const { id, seat, kind, text, about } = point;
    const sources = 'citedBy' in point ? point.citedBy : [id];
    const carriers = items.filter(({ from }) => from.some((source) => sources.includes(source)));
    return { id, seat, kind, text, about, citedBy: carriers.map((item) => item.id) };
  });
}

/** Tells a seat, before it votes on `items`, what changed and what became of its own points. */
export function remindersFor(
  { earlier, voters, first, last }: Awaited<ReturnType<typeof readTraces>>,
  seat: string,
  items: readonly Item[],
) {
  const stated = first.filter((point) => point.seat === seat && !isObjection(point));
  const objections = last.filter((point) => point.seat === seat && isObjection(point));
  // A user's variant of the machine may have closed the round without this seat.
  const hasVoted = voters.includes(seat);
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

/** Whether a vote means the same on both items. What they cite in `from` does not matter. */
function isSame(a: Item, b: Item): boolean {
  const isAction = ({ kind }: Item) => kind === 'proposal';
  return a.text === b.text && a.drop === b.drop && isAction(a) === isAction(b);
}
