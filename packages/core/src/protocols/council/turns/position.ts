import { unreadKeys, weighDoubts } from '../../../documents/doubts.js';
import { paragraphs } from '../../../documents/framing.js';
import { schemaOf } from '../../../documents/schema.js';
import { hasWords } from '../../../documents/text.js';
import { accepted, rejected, type TurnSpec } from '../../../engine/turn-definition.js';
import type { Spoken } from '../context.js';
import type { SeatTask } from '../tasks.js';
import type { CouncilScope, Point } from '../record.js';
import compiled from './position.generated.js';
import { filled, seatOpening, SEAT_TERMS } from './prompt-parts.js';
import { storeStatement } from './statement.js';

interface PositionReply {
  summary: string;
  position: string;
  concerns: string[];
  suggestions: string[];
}

const TASK = `# Round 1: your position

Answer the topic through your lens, in under 300 words in all.

- position: what should be done, and the reason that decides it. Choose; "it depends" is no position. If the \
question is the wrong one, say so.
- concerns: up to three risks that would change the decision, each with what fails and when.
- suggestions: up to three steps that someone could start on tomorrow.

Each entry makes one point and will be read by itself. Leave out what any seat would say, and what is true of any project.`;

const SHAPE =
  '{"summary": "your position in one or two sentences", "position": "...", "concerns": ["..."], "suggestions": ["..."]}';

/** Round 1. The prompt holds nothing that another seat said. */
export async function positionTurn(
  { seat }: SeatTask<'position'>,
  scope: CouncilScope,
): Promise<TurnSpec<Spoken, PositionReply>> {
  const schema = schemaOf<PositionReply>(compiled);
  const { topic, data, opening } = await seatOpening(scope, seat);
  return {
    prompt: paragraphs(...opening, TASK),
    data,
    schema,
    example: SHAPE,
    ...SEAT_TERMS,
    async accept(reply) {
      const { summary, position, concerns, suggestions } = reply.json;
      if (reply.recorded ? position.trim() === '' : !hasWords(position)) {
        return rejected('"position" is blank.');
      }
      const doubts = unreadKeys(reply.json, schema.json, '"concerns"');
      const { problems, warnings } = weighDoubts(doubts, reply);
      if (problems.length > 0) return rejected(...problems);
      const points: Point[] = [
        { kind: 'position', text: position },
        ...filled(concerns).map((concern) => ({ kind: 'concern', text: concern }) as const),
        ...filled(suggestions).map((step) => ({ kind: 'suggestion', text: step }) as const),
      ];
      const statement = { summary, points, notes: [] };
      return accepted(
        await storeStatement(scope, { seat, topic, agreed: [] }, statement),
        warnings,
      );
    },
  };
}
