import type { Agent } from '@plenum/core';
import { functionAgent, type FunctionTurn } from '@plenum/core';

/** What a scripted council agent does in one turn. By default it agrees. */
export interface CouncilMove {
  /** Its position, or as the facilitator the one decision. */
  says?: string;
  /** Raised as a concern, which costs another round. */
  objection?: string;
  /** Offered for the first item that it is shown, which costs no round. */
  wording?: string;
  /** In place of the scripted reply. */
  reply?: string | object;
}

export type CouncilScript = (
  turn: FunctionTurn,
) => CouncilMove | undefined | Promise<CouncilMove | undefined>;

type Entries = readonly { id: string; text: string }[];

/** A scripted agent that can hold any seats of a council, and facilitate it. */
export function scriptedSeat(id: string, script: CouncilScript = () => undefined): Agent {
  const play = async (turn: FunctionTurn): Promise<string | object> => {
    const move = (await script(turn)) ?? {};
    return move.reply ?? replyTo(turn, move);
  };
  return functionAgent(id, play, { model: 'scripted' });
}

function replyTo({ kind, data }: FunctionTurn, { says, objection, wording }: CouncilMove): object {
  const { items = [], points = [] } = data as { items?: Entries; points?: Entries };
  const concerns = objection === undefined ? [] : [objection];
  const summary = 'A scripted reply.';
  if (kind === 'position') {
    return { summary, position: says ?? 'A scripted position.', concerns, suggestions: [] };
  }
  if (kind === 'vote') {
    const votes = items.map(({ id }, index) => ({
      item: id,
      vote: 'agree',
      ...(index === 0 && wording !== undefined && { wording }),
    }));
    return { summary, votes, concerns };
  }
  const text = says ?? items[0]?.text ?? 'A scripted decision.';
  const from = [...items, ...points].map(({ id }) => id);
  return { agreements: [{ text, from }], disagreements: [], proposals: [] };
}
