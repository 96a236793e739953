import { readJsonReply } from '../../documents/json-reply.js';
import type { TurnAccepted } from '../../engine/fact.js';
import { isObject } from '../../engine/json.js';
import { readHistory, readStatements, statementHashes } from './record.js';
import type { Meeting, MergedDocument, Statement } from './record.js';
import { VOTE_SCHEMA, type Vote } from './turns/vote-reply.js';

/** One seat's turn, as a reader of the meeting sees it. No agent is shown one. */
export interface Speech extends Statement {
  round: number;
  title: string;
  /** The document that it voted on. */
  judged?: MergedDocument;
  /** Its votes to agree, with what it wrote beside them. */
  assents: Vote[];
}

/** Every turn of a seat so far, by round and then by seat. */
export async function readSpeeches(meeting: Meeting): Promise<Speech[]> {
  const { context, texts } = meeting;
  const history = await readHistory(meeting);
  const rounds = new Map(history.map(({ round, statements }) => [round, statements]));
  if (!rounds.has(context.round)) rounds.set(context.round, statementHashes(context));
  const speeches: Speech[] = [];
  for (const [round, hashes] of rounds) {
    const judged = history.find((document) => document.round === round - 1);
    for (const [index, statement] of (await readStatements(texts, hashes)).entries()) {
      const title = context.seats.find(({ id }) => id === statement.seat)?.title ?? statement.seat;
      const assents = await readAssents(meeting, round, hashes[index]);
      speeches.push({ ...statement, round, title, judged, assents });
    }
  }
  return speeches;
}

/**
 * These come from the stored reply. They are kept out of the statement, whose hash goes into the
 * next document, so that nothing written beside an "agree" can change a document.
 */
async function readAssents({ facts, texts }: Meeting, round: number, statement?: string) {
  const fact = facts.find(
    (it): it is TurnAccepted =>
      it.type === 'turn.accepted' &&
      it.kind === 'vote' &&
      it.round === round &&
      isObject(it.value) &&
      it.value.statement === statement,
  );
  const read = fact && readJsonReply(await texts.get(fact.reply), VOTE_SCHEMA, { recorded: true });
  return read?.ok ? read.value.votes.filter(({ vote }) => vote === 'agree') : [];
}
