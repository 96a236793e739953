import type { Agent } from '@plenum/core';
import { functionAgent, type FunctionTurn } from '@plenum/core';

/** What a scripted peer does in one turn. By default it drafts once, and then endorses. */
export interface DecideMove {
  /** Proposes a document with this recommendation, in place of endorsing. */
  recommends?: string;
  /**
   * In a run with choices, the one it picks. It endorses only a draft with the same choice.
   * Default: the current draft's choice, or else the first.
   */
  chooses?: string;
  /** Its dissent, or as the synthesizer the disagreements that are still open. */
  concerns?: readonly string[];
  /** Its reason for seeing no way to agree. */
  impasse?: string;
  /** In place of the scripted reply. */
  reply?: string | object;
}

export type DecideScript = (
  turn: FunctionTurn,
) => DecideMove | undefined | Promise<DecideMove | undefined>;

/** A scripted peer of `decide`. As the synthesizer it takes the first draft that it is shown, and its choice. */
export function scriptedPeer(id: string, script: DecideScript = () => undefined): Agent {
  const play = async (turn: FunctionTurn): Promise<string | object> => {
    const move = (await script(turn)) ?? {};
    return move.reply ?? (turn.kind === 'synthesis' ? synthesis : verdict)(turn, move);
  };
  return functionAgent(id, play, { model: 'scripted' });
}

const reasoning = 'A scripted reply.';

function verdict({ data, schema }: FunctionTurn, move: DecideMove): object {
  const { recommends, chooses, concerns = [], impasse } = move;
  if (impasse !== undefined) {
    return { verdict: 'IMPASSE', reasoning: impasse, concerns, choice: chooses };
  }
  const choice = chooses ?? usualChoice(data);
  if (recommends !== undefined || !data.current || choice !== data.choice) {
    const draft = documentOf(recommends);
    return { verdict: 'REVISE', reasoning, proposed_artifact: draft, concerns, choice };
  }
  // Each iteration mode has its own word for endorsing.
  const converges = JSON.stringify(schema).includes('"CONVERGED"');
  return { verdict: converges ? 'CONVERGED' : 'ACCEPT', reasoning, concerns, choice };
}

function synthesis({ data }: FunctionTurn, move: DecideMove): object {
  const { recommends, chooses, concerns = [] } = move;
  const [first] = (recommends ?? chooses) === undefined ? (data.drafts as readonly string[]) : [];
  const taken = choicesIn(data).find((id) => first?.split('\n', 1)[0]?.endsWith(`\`${id}\``));
  return {
    synthesis_reasoning: reasoning,
    synthesized_artifact: first ?? documentOf(recommends),
    unresolved_disagreements: concerns,
    choice: chooses ?? taken ?? usualChoice(data),
  };
}

const choicesIn = (data: FunctionTurn['data']) => (data.choices ?? []) as readonly string[];
const usualChoice = (data: FunctionTurn['data']) => data.choice ?? choicesIn(data)[0];

function documentOf(recommendation = 'A scripted recommendation.'): string {
  return `## Recommendation\n\n${recommendation}\n\n## Reasoning\n\n${reasoning}\n\n## Alternatives\n\nNone was weighed.\n`;
}
