import { anonymity } from '../anonymity.js';
import type { Spoken } from '../context.js';
import { isObjection, type CouncilScope, type Statement } from '../record.js';
import type { Seat } from '../seats.js';

/** Takes the seat's name off its points, stores them, and tells the machine what counts. */
export async function storeStatement(
  { context, texts }: CouncilScope,
  { seat, topic, agreed }: { seat: Seat; topic: string; agreed: string[] },
  { summary, points, notes }: Omit<Statement, 'seat'>,
): Promise<Spoken> {
  const names = anonymity(context.seats, topic);
  const statement: Statement = {
    seat: seat.id,
    summary: summary.trim(),
    points: points.map((point) => ({ ...point, text: names.unsign(point.text, seat) })),
    notes,
  };
  return {
    statement: await texts.put(JSON.stringify(statement)),
    agreed,
    objections: points.filter(isObjection).length,
    heard: context.directions.length,
  };
}
