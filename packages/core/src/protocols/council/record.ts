import type { RunPorts } from '../../runtime/definition.js';
import { shuffle } from '../../documents/shuffle.js';
import type { TextStore } from '../../engine/journal.js';
import type { Scope } from '../../engine/protocol.js';
import type { CouncilContext, CouncilInput } from './context.js';

// The texts that a council's context refers to. Each document names the one before it and the
// statements that it merged, so its hash vouches for the whole meeting up to there.

export type CouncilScope = Scope<CouncilContext, RunPorts<CouncilInput>>;

/** A meeting as it stands, which is all that reading it takes. */
export type Meeting = Pick<CouncilScope, 'context' | 'texts' | 'facts'>;

/** One thing that a seat said, with its name taken off. */
export interface Point {
  kind: 'position' | 'suggestion' | 'concern' | 'disagree' | 'amend';
  text: string;
  /** The id of the item that a vote is about. */
  about?: string;
}

/** A seat's turn. Only its points ever reach another agent. */
export interface Statement {
  seat: string;
  summary: string;
  points: Point[];
  notes: string[];
}

export interface Item {
  id: string;
  kind: 'agreement' | 'disagreement' | 'proposal';
  /** For a disagreement, the proposed resolution. */
  text: string;
  stances?: string[];
  /** The resolution is to drop the matter: once all agree, the item leaves the document. */
  drop?: true;
  /** The merge left this out, so it stands as it was written. */
  verbatim?: true;
  /** The ids of the points and earlier items that it carries. */
  from: string[];
}

export interface MergedDocument {
  round: number;
  items: Item[];
  /** The items of the previous document that all seats agreed to drop. */
  dropped: Item[];
  statements: string[];
  previous: string | null;
}

export interface NumberedPoint extends Point {
  id: string;
  seat: string;
}

export function isObjection({ kind }: Point): boolean {
  return kind !== 'position' && kind !== 'suggestion';
}

export async function readDocument(texts: TextStore, hash: string): Promise<MergedDocument> {
  return JSON.parse(await texts.get(hash)) as MergedDocument;
}

export function readStatements(texts: TextStore, hashes: readonly string[]): Promise<Statement[]> {
  return Promise.all(hashes.map(async (hash) => JSON.parse(await texts.get(hash)) as Statement));
}

/** This round's statements in the order of the seats, whichever came in first. */
export function statementHashes({ seats, spoken }: CouncilContext): string[] {
  return seats.flatMap(({ id }) => spoken.find(({ seat }) => seat === id)?.statement ?? []);
}

/** A round's points, numbered after shuffling, so that neither place nor id tells the speaker. */
export async function readPoints(
  texts: TextStore,
  { round, statements }: Pick<MergedDocument, 'round' | 'statements'>,
): Promise<NumberedPoint[]> {
  const points = (await readStatements(texts, statements)).flatMap(({ seat, points: own }) =>
    own.map((point) => ({ ...point, seat })),
  );
  return shuffle(points, statements.join()).map((point, index) => ({
    ...point,
    id: `p${round}-${index + 1}`,
  }));
}

/** Every document of the meeting, oldest first. */
export async function readHistory({ texts, context }: Meeting): Promise<MergedDocument[]> {
  const history: MergedDocument[] = [];
  for (let hash = context.document?.hash ?? null; hash !== null;) {
    const document = await readDocument(texts, hash);
    history.unshift(document);
    hash = document.previous;
  }
  return history;
}

export function readDirections({ context, facts }: Meeting): string[] {
  return context.directions.flatMap((task) => {
    const fact = facts.find((candidate) => candidate.task === task);
    const isDirection = fact?.type === 'user.directed' || fact?.type === 'user.answered';
    return isDirection && fact.text ? [fact.text] : [];
  });
}

/** The brief as the seats get it: what Plenum gathered, then what the facilitator found. */
export async function readBrief({ context, texts }: Meeting): Promise<string> {
  const gathered = await texts.get(context.brief);
  if (context.findings === null) return gathered;
  return `${gathered}\n## What the facilitator found\n\n${await texts.get(context.findings)}\n`;
}

/** The seats of one round share a context, so by it a long reading is done once for them all. */
export function oncePerRound<TValue>(read: (meeting: Meeting) => Promise<TValue>) {
  const readings = new WeakMap<object, Promise<TValue>>();
  return (meeting: Meeting): Promise<TValue> => {
    const reading = readings.get(meeting.context) ?? read(meeting);
    readings.set(meeting.context, reading);
    return reading;
  };
}
