import { frame, FRAMING_RULE, paragraphs } from '../../../documents/framing.js';
import { schemaOf } from '../../../documents/schema.js';
import { hasWords, plural } from '../../../documents/text.js';
import type { TurnTask } from '../../../engine/task.js';
import { accepted, type TurnSpec } from '../../../engine/turn-definition.js';
import { anonymityOf } from '../anonymity.js';
import { allAgreeWith, type Merged } from '../context.js';
import { carryVerbatim, type DraftItem, type Sources } from '../coverage.js';
import { readDirections, readDocument, readPoints, statementHashes } from '../record.js';
import type { CouncilScope, Item, MergedDocument } from '../record.js';
import compiled from './merge.generated.js';
import { directionsPart, listing, nonBlank, showItem, TURN_TIMEOUT_MS } from './prompt-parts.js';

interface Entry {
  text: string;
  from: string[];
}

interface MergeReply {
  agreements: Entry[];
  disagreements: (Entry & { stances: string[]; drop?: boolean | null })[];
  proposals: Entry[];
}

const RULES = `You facilitate a Delphi council. You merge the seats' anonymous points into one document, on \
which they then vote item by item. When all agree with every item it becomes the outcome, word for word. You \
have no vote and no opinion.

- agreements: decisions that no point contests. The first answers the topic, unless that is in dispute.
- disagreements: where points conflict. Put each side at its strongest in "stances". As "text", write the one \
resolution that all sides could most likely accept, as a decision and never as a question: choose by the better \
argument, not the head count, and add the condition, limit or test that meets the other side's worry. If the \
resolution is to let a point go, say so and set "drop": true.
- proposals: action items, each concrete enough to start on.

Every item is one more thing that all must accept, so write few: join points that say the same, and fold a \
concern into the decision that it qualifies. About ten items of one or two sentences serve most topics. Keep \
numbers, names of things and conditions; do not buy agreement with vagueness. Items must not contradict one \
another, and each must make sense alone, with no ids in its text. Never say or guess who holds a view, or how \
many do. Write in the language of the topic.

Cite the id of every point and of every item of the last document in the "from" of an item that really carries \
it. Each seat will check what became of its points.`;

const REVISING = `Revise the last document. An item that no point is "about" was agreed by all: copy its text \
unchanged, as an agreement or a proposal, unless a new point contradicts it. Work in each amendment that \
conflicts with nothing. Where a resolution was refused, do not offer it again: build the next one from what the \
objection says it would accept.`;

const SHAPE =
  '{"agreements": [{"text": "...", "from": ["id"]}], "disagreements": [{"text": "the resolution", "stances": ["...", "..."], "from": ["id"]}], "proposals": [{"text": "...", "from": ["id"]}]}';

const UNCITED = 'No item cites these in its "from":';

/** The facilitator merges a round. It is shown no seat, no agent and no summary. */
export async function mergeTurn(
  _task: TurnTask,
  scope: CouncilScope,
): Promise<TurnSpec<Merged, MergeReply>> {
  const { context, texts } = scope;
  const { round } = context;
  const topic = await texts.get(context.topic);
  const directions = readDirections(scope);
  const statements = statementHashes(context);
  const previous = context.document?.hash ?? null;
  const last = previous === null ? [] : (await readDocument(texts, previous)).items;
  const isDropped = ({ id, drop }: Item) => drop === true && allAgreeWith(context, id);
  const sources: Sources = {
    points: await readPoints(texts, { round, statements }),
    items: last.filter((item) => !isDropped(item)),
  };
  const items = sources.items.map(showItem);
  const points = sources.points.map(({ id, kind, about, text }) => ({ id, kind, about, text }));

  return {
    prompt: paragraphs(
      RULES,
      FRAMING_RULE,
      `# Topic\n\n${frame('topic', topic)}`,
      directionsPart(directions),
      items.length > 0 && `# The last document\n\n${listing('items', items)}`,
      `# The points of round ${round}, in random order\n\n${listing('points', points)}`,
      items.length > 0 && REVISING,
    ),
    data: {
      topic,
      directions,
      items,
      points: points.map(({ id, text, about }) => ({ id, text, ...(about ? { about } : {}) })),
    },
    access: 'none',
    schema: schemaOf<MergeReply>(compiled),
    example: SHAPE,
    timeoutMs: TURN_TIMEOUT_MS,
    async accept({ json, sentBack, recorded }) {
      // A blank item is discarded, so what it cites counts as left out.
      const draft = draftOf(json, sources).filter((item) =>
        recorded ? item.text !== '' : hasWords(item.text),
      );
      const carried = carryVerbatim(draft, sources);
      const missing = carried.flatMap(({ from }) => from);
      const shown = wordsOf([...sources.items, ...sources.points]).join('\n');
      const names = anonymityOf(context, topic).attributed(wordsOf(draft), shown);
      const wasAskedToCite = sentBack.flat().some((problem) => problem.startsWith(UNCITED));
      const problems = [
        names.length > 0 &&
          `The document must not say who holds a view. Take out: ${names.join(', ')}.`,
        missing.length > 0 && !wasAskedToCite && `${UNCITED} ${missing.join(', ')}.`,
        draft.length + carried.length === 0 && 'The document has no item.',
      ].filter((problem) => problem !== false);
      if (problems.length > 0) return { ok: false, problems };

      const document: MergedDocument = {
        round,
        items: [...draft, ...carried].map((item, index) => ({
          id: `i${round}-${index + 1}`,
          ...item,
        })),
        dropped: last.filter(isDropped),
        statements,
        previous,
      };
      const hash = await texts.put(JSON.stringify(document));
      const warning = `The merge of round ${round} left out ${plural(missing.length, 'point')}, now in the document verbatim.`;
      return accepted(
        { hash, round, items: document.items.map(({ id }) => id) },
        missing.length > 0 ? [warning] : [],
      );
    },
  };
}

function draftOf({ agreements, disagreements, proposals }: MergeReply, sources: Sources) {
  const known = new Set([...sources.items, ...sources.points].map(({ id }) => id));
  const item = (kind: Item['kind'], { text, from }: Entry): DraftItem => ({
    kind,
    text: text.trim(),
    from: [...new Set(from)].filter((id) => known.has(id)),
  });
  return [
    ...agreements.map((entry) => item('agreement', entry)),
    ...disagreements.map((entry): DraftItem => ({
      ...item('disagreement', entry),
      stances: nonBlank(entry.stances),
      drop: entry.drop === true || undefined,
    })),
    ...proposals.map((entry) => item('proposal', entry)),
  ];
}

function wordsOf(items: readonly Pick<Item, 'text' | 'stances'>[]): string[] {
  return items.flatMap(({ text, stances = [] }) => [text, ...stances]);
}
