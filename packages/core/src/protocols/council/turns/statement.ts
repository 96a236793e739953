import { anonymity } from '../anonymity.js';
import type { Spoken } from '../context.js';
import { isObjection, type CouncilScope, type Point, type Statement } from '../record.js';
import type { Seat } from '../seats.js';

/** A point as its seat wrote it. An objection may come with the wording that would meet it. */
export type Said = Point & { wording?: string };

/** Takes the seat's name off its points, stores them, and tells the machine what counts. */
export async function storeStatement(
  { context, texts }: CouncilScope,
  { seat, topic, agreed }: { seat: Seat; topic: string; agreed: string[] },
  { summary, points, notes }: Pick<Statement, 'summary' | 'notes'> & { points: Said[] },
): Promise<Spoken> {
  const names = anonymity(context.seats, topic);
  const statement: Statement = {
    seat: seat.id,
    summary: summary.trim(),
    points: points.map(({ wording, ...point }) => {
      const parts = wording === undefined ? [point.text] : [point.text, wording];
      const text = parts.map((part) => names.unsign(part, seat)).join('\nProposed wording: ');
      return { ...point, text };
    }),
    notes,
  };
  return {
    statement: await texts.put(JSON.stringify(statement)),
    agreed,
    objections: points.filter(isObjection).length,
    heard: context.directions.length,
  };
}
