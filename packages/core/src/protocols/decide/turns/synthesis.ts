import { frame, paragraphs } from '../../../documents/framing.js';
import { rotate } from '../../../documents/shuffle.js';
import type { TurnTask } from '../../../engine/task.js';
import type { TurnSpec } from '../../../engine/turn-definition.js';
import type { SynthesisValue } from '../context.js';
import { lastSynthesis, listed, sharedMaterial, statements, TURN_TIMEOUT_MS } from './material.js';
import type { Statement, TurnScope } from './material.js';
import { synthesisReply } from './replies.js';
import type { Shape as RawSynthesis } from './synthesis.generated.js';

const INSTRUCTIONS = `# Your turn

You are the editor, not another peer. Write the one document that the peers will judge next. The \
positions are unnamed, and their order means nothing.

Where they agree, say it once. Where they conflict, take the side that the options support best, \
however few hold it, and give the other its strongest case under Alternatives. Do not average \
them into a compromise that nobody argued for, and add no claim of your own. If there is a text \
under review, keep its wording except where a position shows a fault in it.

- "synthesis_reasoning": which conflicts you met and why you took the side that you did.
- "synthesized_artifact": the whole document.
- "unresolved_disagreements": each point on which the peers still conflict in substance, as one \
sentence that gives both sides. Your taking a side does not resolve it. Copy word for word any \
that was open before and still is, and leave out those that the peers have settled. [] if there \
are none.`;

/** The synthesizer merges a round's drafts into the next text under review. */
export async function synthesisTurn(
  { round }: TurnTask<'synthesis'>,
  scope: TurnScope,
): Promise<TurnSpec<SynthesisValue, RawSynthesis>> {
  const { context } = scope;
  const { prompt, data, current } = await sharedMaterial(scope);
  const said = await statements(scope, rotate(context.positions, round - 1));
  const disagreements = (await lastSynthesis(scope))?.unresolved_disagreements ?? [];
  return {
    prompt: paragraphs(
      prompt,
      listed('# Disagreements that were open before', 'disagreements', disagreements),
      ...said.map((statement, index) => describe(statement, index, current)),
      INSTRUCTIONS,
      context.choices && '- "choice": the id that your document recommends.',
    ),
    data: {
      ...data,
      disagreements,
      drafts: said.flatMap(({ draft }) => draft ?? []),
      positions: said.map(({ reasoning, concerns }) => ({ reasoning, concerns })),
    },
    access: 'none',
    timeoutMs: TURN_TIMEOUT_MS,
    ...synthesisReply(scope, current),
  };
}

function describe(statement: Statement, index: number, current: string | undefined): string {
  const { position, draft, reasoning, concerns } = statement;
  return paragraphs(
    `# Position ${index + 1}`,
    position.verdict === 'IMPASSE' && 'This peer sees no way to agree.',
    draft !== undefined &&
      (draft === current ? 'Its draft is the text under review.' : frame('draft', draft)),
    frame('reasoning', reasoning),
    listed('Its concerns:', 'concerns', concerns),
  );
}
