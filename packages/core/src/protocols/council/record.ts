import type { RunPorts } from '../../runtime/definition.js';
import { shuffle } from '../../documents/shuffle.js';
import type { TextStore } from '../../engine/journal.js';
import type { Scope } from '../../engine/protocol.js';
import type { CouncilContext, CouncilInput } from './context.js';

// The texts that a council's context refers to. Each document holds the hashes of the one before it
// and of the statements that it merged, so its own hash covers the whole meeting up to there.

export type CouncilScope = Scope<CouncilContext, RunPorts<CouncilInput>>;

/** The part of a scope that is needed to read a meeting. */
export type Meeting = Pick<CouncilScope, 'context' | 'texts' | 'facts'>;

/** One thing that a seat said, with its name removed. */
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
  /** The ids of the points and earlier items that were merged into it. */
  from: string[];
}

export interface MergedDocument {
  round: number;
  items: Item[];
  /** The items of the previous document that all seats agreed to drop. */
  dropped: Item[];
  /** The hashes of the statements that it merged. */
  statements: string[];
  /** The hash of the document before it. */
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

/** The hashes of this round's statements, in the order of the seats and not of their arrival. */
export function statementHashes({ seats, spoken }: CouncilContext): string[] {
  return seats.flatMap(({ id }) => spoken.find(({ seat }) => seat === id)?.statement ?? []);
}

type Round = Pick<MergedDocument, 'round' | 'statements'>;

export async function readPoints(texts: TextStore, round: Round): Promise<NumberedPoint[]> {
  return numberPoints(round, await readStatements(texts, round.statements));
}

/**
 * A round's points, shuffled and then numbered, so that neither order nor id reveals the speaker.
 */
export function numberPoints({ round, statements }: Round, said: readonly Statement[]) {
  const points = said.flatMap(({ seat, points: own }) => own.map((point) => ({ seat, ...point })));
  return shuffle(points, statements.join()).map((point, index): NumberedPoint => ({
    id: `p${round}-${index + 1}`,
    ...point,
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

/** Caches `read` by the machine's context. The seats of a round share one, so it runs only once. */
export function oncePerRound<TValue>(read: (meeting: Meeting) => Promise<TValue>) {
  const readings = new WeakMap<object, Promise<TValue>>();
  return (meeting: Meeting): Promise<TValue> => {
    const reading = readings.get(meeting.context) ?? read(meeting);
    readings.set(meeting.context, reading);
    return reading;
  };
}
