import { schemaOf } from '../../../documents/schema.js';
import { hasWords } from '../../../documents/text.js';
import type { CouncilScope } from '../record.js';
import type { SeatTask } from '../tasks.js';
import compiled from './position.generated.js';
import { pointsOf } from './prompt-parts.js';
import { seatTurn } from './seat-turn.js';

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
export function positionTurn({ seat }: SeatTask<'position'>, scope: CouncilScope) {
  return seatTurn(scope, seat, {
    prompt: TASK,
    schema: schemaOf<PositionReply>(compiled),
    example: SHAPE,
    objectionsIn: '"concerns"',
    read({ json: { position, concerns, suggestions }, recorded }) {
      const isBlank = recorded ? position.trim() === '' : !hasWords(position);
      return {
        faults: isBlank ? ['"position" is blank.'] : [],
        points: [
          { kind: 'position', text: position },
          ...pointsOf('concern', concerns),
          ...pointsOf('suggestion', suggestions),
        ],
      };
    },
  });
}
