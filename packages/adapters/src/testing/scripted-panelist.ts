import { functionAgent, type Agent, type FunctionTurn } from '@plenum/core';

/**
 * What a scripted agent of a panel does in one turn. By default it makes one claim, and as the
 * comparer it groups the claims that have the same words.
 */
export interface PanelMove {
  /** In an `answer` turn. Default: the claims. */
  answer?: string;
  claims?: readonly string[];
  /** In a `compare` turn. Claims are cited by their text. */
  groups?: readonly { text: string; from: readonly string[]; against?: readonly string[] }[];
  summary?: string;
  /** A raw reply, which overrides the other fields. */
  reply?: string | object;
}

export type PanelScript = (
  turn: FunctionTurn,
) => PanelMove | undefined | Promise<PanelMove | undefined>;

/** A scripted agent for a panel. It calls no model. */
export function scriptedPanelist(id: string, script: PanelScript = () => undefined): Agent {
  const reply = async (turn: FunctionTurn): Promise<string | object> => {
    const move = (await script(turn)) ?? {};
    if (move.reply !== undefined) return move.reply;
    if (turn.kind === 'answer') {
      const { claims = ['No model made this claim.'], answer = claims.join(' ') } = move;
      return { answer, claims };
    }
    const { points } = turn.data as { points: { id: string; text: string }[] };
    const idsOf = (texts: readonly string[] = []) =>
      points.filter(({ text }) => texts.includes(text)).map((point) => point.id);
    const alike = [...new Set(points.map(({ text }) => text))].map((text) => {
      return { text, from: [text], against: [] };
    });
    const { summary = 'A scripted comparison.', groups = alike } = move;
    return {
      summary,
      groups: groups.map(({ text, from, against }) => {
        return { text, from: idsOf(from), against: idsOf(against) };
      }),
    };
  };
  return functionAgent(id, reply, { model: 'scripted' });
}
