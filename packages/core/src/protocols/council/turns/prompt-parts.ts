import { frame, FRAMING_RULE, paragraphs } from '../../../documents/framing.js';
import { blockQuote } from '../../../documents/markdown.js';
import type { JsonObject } from '../../../engine/json.js';
import type { Spoken } from '../context.js';
import { readBrief, readDirections, type CouncilScope, type Item } from '../record.js';
import type { Seat } from '../seats.js';

export const TURN_TIMEOUT_MS = 10 * 60_000;

export const SEAT_TERMS = {
  preferFast: true,
  timeoutMs: TURN_TIMEOUT_MS,
  // A direction may have come in while the seat was speaking.
  matches: (recorded: Spoken, again: Spoken): boolean =>
    recorded.heard <= again.heard &&
    JSON.stringify({ ...recorded, heard: 0 }) === JSON.stringify({ ...again, heard: 0 }),
};

const SEAT_RULES = `You hold one seat on a Delphi council. Each seat judges the topic through its own lens. \
No seat sees another's words: a facilitator merges them into one anonymous document, and the seats vote on it \
until all agree with all of it. Someone will act on that document, so an objection that prevents a mistake is \
worth more than a quick agreement.

You have no tools. Work from the brief and from what you know, within any constraint that the topic sets; where a fact is missing, state your assumption \
and do not invent one. Never name your seat or yourself. Write in the language of the topic.`;

/** The parts that a seat's prompt begins with. The first is the same for each seat in each round. */
export async function seatOpening(scope: CouncilScope, { id, title, lens }: Seat) {
  const { topic, brief, prompt } = await commonGround(scope);
  const directions = readDirections(scope);
  return {
    topic,
    data: { topic, brief, seat: { id, title, lens }, directions } satisfies JsonObject,
    opening: [prompt, directionsPart(directions), `# Your seat\n\n${title}. Your lens: ${lens}`],
  };
}

/** By the context that the seats of one round share, so a long brief is framed once for them all. */
const grounds = new WeakMap<object, ReturnType<typeof readGround>>();

function commonGround(scope: CouncilScope) {
  const ground = grounds.get(scope.context) ?? readGround(scope);
  grounds.set(scope.context, ground);
  return ground;
}

async function readGround(scope: CouncilScope) {
  const topic = await scope.texts.get(scope.context.topic);
  const brief = await readBrief(scope);
  const prompt = paragraphs(
    SEAT_RULES,
    FRAMING_RULE,
    `# Topic\n\n${frame('topic', topic)}`,
    brief.trim() !== '' && `# Brief\n\n${frame('brief', brief)}`,
  );
  return { topic, brief, prompt };
}

export function directionsPart(directions: readonly string[]): string | false {
  return (
    directions.length > 0 &&
    paragraphs(
      '# Direction from the user',
      'The person who called the council has stepped in. Take this as given; a later word overrides an earlier one.',
      ...directions.map(blockQuote),
    )
  );
}

/** An item as agents see it: without the count of points behind it, which would be a tally. */
export function showItem({ id, kind, text, stances, drop }: Item): JsonObject {
  return { id, kind, text, ...(stances?.length ? { stances } : {}), ...(drop ? { drop } : {}) };
}

/** One JSON object a line, so that no text can pose as another entry. */
export function listing(label: string, entries: readonly JsonObject[]): string {
  return frame(label, entries.map((entry) => JSON.stringify(entry)).join('\n'));
}

export function filled(texts: readonly string[]): string[] {
  return texts.map((text) => text.trim()).filter((text) => text !== '');
}
