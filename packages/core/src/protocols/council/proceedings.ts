import { readJsonReply } from '../../documents/json-reply.js';
import type { TurnAccepted } from '../../engine/fact.js';
import { isObject } from '../../engine/json.js';
import { readDirections, readHistory, readStatements, statementHashes } from './record.js';
import type { Meeting, MergedDocument, Statement } from './record.js';
import { VOTE_SCHEMA, type Vote } from './turns/vote-reply.js';

/** One seat's turn, for the minutes and the report. It is never shown to an agent. */
export interface Speech extends Statement {
  round: number;
  title: string;
  /** The document that it voted on. */
  judged?: MergedDocument;
  /** Its votes to agree, with what it wrote beside them. */
  assents: Vote[];
}

export type Proceedings = Awaited<ReturnType<typeof readProceedings>>;

/** The whole meeting so far, read once for its minutes, its result and its report. */
export async function readProceedings(meeting: Meeting) {
  const { context, texts, facts } = meeting;
  const history = await readHistory(meeting);
  const rounds = new Map(history.map(({ round, statements }) => [round, statements]));
  if (!rounds.has(context.round)) rounds.set(context.round, statementHashes(context));
  const speeches: Speech[] = [];
  for (const [round, hashes] of rounds) {
    const judged = history.find((document) => document.round === round - 1);
    speeches.push(...(await readSpeeches(meeting, round, hashes, judged)));
  }
  const [topic, directions] = [await texts.get(context.topic), readDirections(meeting)];
  return { context, facts, topic, directions, history, speeches };
}

export async function readSpeeches(
  meeting: Meeting,
  round: number,
  hashes: readonly string[],
  judged?: MergedDocument,
): Promise<Speech[]> {
  const speeches = (await readStatements(meeting.texts, hashes)).map(async (said, index) => {
    const title = meeting.context.seats.find(({ id }) => id === said.seat)?.title ?? said.seat;
    const cast = judged ? await readAssents(meeting, round, hashes[index]) : [];
    // An "agree" whose wording set a condition counts as an objection.
    const assents = cast.filter(({ item }) => !said.points.some(({ about }) => about === item));
    return { round, title, judged, assents, ...said };
  });
  return Promise.all(speeches);
}

/**
 * A seat's votes to agree, read from its stored reply. They are not in its statement, because the
 * statement's hash goes into the next document, which a remark beside an "agree" must not change.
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
