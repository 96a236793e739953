import { unreadKeys, weighDoubts, type Doubt } from '../../../documents/doubts.js';
import { frame, FRAMING_RULE, paragraphs } from '../../../documents/framing.js';
import type { Schema } from '../../../documents/schema.js';
import { accepted, rejected, type Reply, type TurnSpec } from '../../../engine/turn-definition.js';
import { anonymityOf } from '../anonymity.js';
import type { Spoken } from '../context.js';
import { isObjection, oncePerRound, readBrief, readDirections } from '../record.js';
import type { CouncilScope, Point, Statement } from '../record.js';
import type { Seat } from '../seats.js';
import { directionsPart, TURN_TIMEOUT_MS } from './prompt-parts.js';

const SEAT_RULES = `You hold one seat on a Delphi council. Each seat judges the topic through its own lens. \
No seat sees another's words: a facilitator merges them into one anonymous document, and the seats vote on it \
until all agree with all of it. Someone will act on that document, so an objection that prevents a mistake is \
worth more than a quick agreement.

You have no tools. Work from the brief and from what you know, within any constraint that the topic sets; where a fact is missing, state your assumption \
and do not invent one. Never name your seat or yourself. Write in the language of the topic.`;

/** What a reply says, as its seat wrote it. An objection may come with wording that would meet it. */
interface Said {
  points: (Point & { wording?: string })[];
  agreed?: string[];
  notes?: string[];
  /** Problems for which the reply is always sent back. */
  faults: string[];
  doubts?: Doubt[];
}

interface SeatQuestion<TReply> extends Pick<TurnSpec, 'prompt' | 'data' | 'example'> {
  schema: Required<Schema<TReply>>;
  /** Where in the reply an objection belongs. */
  objectionsIn: string;
  read: (reply: Reply<TReply>) => Said;
}

/** The start of the prompt, which is the same for every seat. */
const sharedPrompt = oncePerRound(async (scope) => {
  const topic = await scope.texts.get(scope.context.topic);
  const brief = await readBrief(scope);
  const prompt = paragraphs(
    SEAT_RULES,
    FRAMING_RULE,
    `# Topic\n\n${frame('topic', topic)}`,
    brief.trim() !== '' && `# Brief\n\n${frame('brief', brief)}`,
  );
  return { topic, brief, prompt };
});

/** Puts a question to a seat, and stores what it says with its name removed. */
export async function seatTurn<TReply extends { summary: string }>(
  scope: CouncilScope,
  seat: Seat,
  question: SeatQuestion<TReply>,
): Promise<TurnSpec<Spoken, TReply>> {
  const { id, title, lens } = seat;
  const { schema, example, objectionsIn, read } = question;
  const { topic, brief, prompt } = await sharedPrompt(scope);
  const directions = readDirections(scope);
  const own = `# Your seat\n\n${title}. Your lens: ${lens}`;
  return {
    prompt: paragraphs(prompt, directionsPart(directions), own, question.prompt),
    data: { topic, brief, seat: { id, title, lens }, directions, ...question.data },
    schema,
    example,
    preferFast: true,
    timeoutMs: TURN_TIMEOUT_MS,
    // The user may have given a direction during the turn, so a replay can count more of them.
    matches: (recorded, again) =>
      recorded.heard <= again.heard &&
      JSON.stringify({ ...recorded, heard: 0 }) === JSON.stringify({ ...again, heard: 0 }),
    async accept(reply) {
      const { points, agreed = [], notes = [], doubts = [], faults } = read(reply);
      const unread = unreadKeys(reply.json, schema.json, objectionsIn);
      const { problems, warnings } = weighDoubts([...unread, ...doubts], reply);
      if (faults.length + problems.length > 0) return rejected(...faults, ...problems);

      const names = anonymityOf(scope.context, topic);
      const unsigned = points.map(({ wording, ...point }) => {
        const parts = wording === undefined ? [point.text] : [point.text, wording];
        const text = parts.map((part) => names.unsign(part, seat)).join('\nProposed wording: ');
        return { ...point, text };
      });
      const summary = reply.json.summary.trim();
      const said: Statement = { seat: id, summary, points: unsigned, notes };
      const statement = await scope.texts.put(JSON.stringify(said));
      const objections = points.filter(isObjection).length;
      const heard = scope.context.directions.length;
      return accepted({ statement, agreed, objections, heard }, warnings);
    },
  };
}
