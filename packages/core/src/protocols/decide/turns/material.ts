import { frame, FRAMING_RULE, paragraphs } from '../../../documents/framing.js';
import type { JsonObject } from '../../../engine/json.js';
import type { Scope } from '../../../engine/protocol.js';
import { CHOICE_LINE, choiceIn, idsOf } from '../choices.js';
import type { DecideContext, Position } from '../context.js';
import { readSynthesis, readVerdict, unwrapStored, type SynthesisReply } from './replies.js';

export type TurnScope = Pick<Scope<DecideContext>, 'context' | 'texts' | 'facts'>;

export const TURN_TIMEOUT_MS = 15 * 60_000;

const BLEND = 'Combine the strongest parts of the positions into one recommendation.';

const OPENING = `# A decision among documented options

Several independent peers are writing one decision document, on which a person will act. It is \
final only when every peer endorses the same text. Whatever stays disputed is printed beside it, \
so nobody has to give in for the sake of finishing.

A decision document is markdown with these three sections, and no title:

## Recommendation
What to do, in the first sentence. Then any conditions. Choose: a survey is no recommendation.
## Reasoning
The few facts and constraints that decide it, what it costs, and what would reverse it.
## Alternatives
Each other option, why it loses, and when it would win.

Stay under 500 words unless the decision needs more. Invent no facts or figures, and mark an \
assumption as one. Write in the language of the options, but keep those three headings in \
English. Do not say who or what you are.`;

const choosing = (ids: readonly string[]): string => `# The choices

The decision is one of these ids: ${JSON.stringify(ids)}. A program will act on the id and read \
nothing else. Every reply gives one, exactly as written here, in "choice": the one that the \
Recommendation of its document argues for. The line "${CHOICE_LINE} …" is then put at the top of \
that document for you, so do not write it.`;

/** What every turn of a run is shown. `prompt` starts each one, so providers can cache it. */
export async function sharedMaterial({ context, texts, facts }: TurnScope) {
  const options = await texts.get(context.options);
  const files = await Promise.all(
    context.context.map(async ({ name, text }) => ({ name, text: await texts.get(text) })),
  );
  const directions = context.directions.map(({ task, at }) => {
    const fact = facts.findLast((given) => given.task === task && given.at === at);
    const blends = fact?.type === 'user.answered' && fact.choice === 'blend';
    return [blends && BLEND, fact && 'text' in fact && fact.text].filter(Boolean).join(' ');
  });
  const current = context.current === null ? undefined : await texts.get(context.current);
  const choices = context.choices && idsOf(context.choices);
  const prompt = paragraphs(
    OPENING,
    FRAMING_RULE,
    '# The options',
    frame('options', options),
    choices && choosing(choices),
    files.length > 0 && '# Background files',
    ...files.map(({ name, text }) => `${JSON.stringify(name)}\n${frame('file', text)}`),
    directions.length > 0 &&
      '# Direction from the person who asked\n\nFollow it. The latest prevails.',
    ...directions.map((text, index) => `${index + 1}. ${text}`),
    current !== undefined && `# The text under review\n\n${frame('current', current)}`,
  );
  const data: JsonObject = { options, context: files, directions, current };
  const chosen = choices && { choices, choice: current && choiceIn(current) };
  return { prompt, data: { ...data, ...chosen }, current };
}

export type Statement = Awaited<ReturnType<typeof statements>>[number];

/** What each peer last said, in the order of `positions`. */
export function statements({ texts }: TurnScope, positions: Position[]) {
  return Promise.all(
    positions.map(async (position) => {
      const { reasoning, concerns } = unwrapStored(readVerdict(await texts.get(position.reply)));
      const draft = position.draft === null ? undefined : await texts.get(position.draft);
      return { position, reasoning, concerns, draft };
    }),
  );
}

export async function lastSynthesis(scope: TurnScope): Promise<SynthesisReply | undefined> {
  const { synthesis } = scope.context;
  return synthesis
    ? unwrapStored(readSynthesis(await scope.texts.get(synthesis.reply)))
    : undefined;
}

/** A heading over a framed list, or nothing for an empty one. */
export function listed(heading: string, label: string, items: readonly string[]): string | false {
  const list = items.map((item) => `- ${item}`).join('\n');
  return items.length > 0 && `${heading}\n\n${frame(label, list)}`;
}
