import { isObjection, readHistory, readPoints } from './record.js';
import type { CouncilScope, MergedDocument, NumberedPoint } from './record.js';

/** A point, with the ids of the items of the last document that claim to carry it. */
export interface TracedPoint extends NumberedPoint {
  citedBy: string[];
}

interface Traced {
  /** The positions and suggestions of round 1. */
  points: TracedPoint[];
  /** The objections of the last round. */
  objections: TracedPoint[];
}

/** By the context that the seats of one round share, so the history is read once for them all. */
const traces = new WeakMap<object, Promise<Traced>>();

/** What one seat has said, followed through every merge since. */
export async function ownPoints(scope: CouncilScope, seat: string): Promise<Traced> {
  const trace = traces.get(scope.context) ?? traceAll(scope);
  traces.set(scope.context, trace);
  const { points, objections } = await trace;
  const isOwn = (point: TracedPoint): boolean => point.seat === seat;
  return { points: points.filter(isOwn), objections: objections.filter(isOwn) };
}

async function traceAll(scope: CouncilScope): Promise<Traced> {
  const history = await readHistory(scope);
  const trace = async (documents: readonly MergedDocument[]): Promise<TracedPoint[]> => {
    const points = documents[0] ? await readPoints(scope.texts, documents[0]) : [];
    return points.map((point) => ({ ...point, citedBy: documents.reduce(citing, [point.id]) }));
  };
  return {
    points: (await trace(history)).filter((point) => !isObjection(point)),
    objections: (await trace(history.slice(-1))).filter(isObjection),
  };
}

function citing(ids: string[], { items }: MergedDocument): string[] {
  return items.filter(({ from }) => from.some((id) => ids.includes(id))).map(({ id }) => id);
}
