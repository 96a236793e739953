import { functionAgent, type FunctionTurn } from '@plenum/adapters';
import type { Turn } from '@plenum/core';

export interface Entry {
  id: string;
  text: string;
  kind?: string;
  drop?: boolean;
}

export interface Data {
  seat: { id: string; title: string };
  brief: string;
  directions: string[];
  items: Entry[];
  points: Entry[];
  changes: { item: string; changed: boolean; yourVotes: { vote: string; on?: string }[] }[];
  objections: { text: string; answeredBy: string[] }[];
}

export type Seen = Omit<FunctionTurn, 'data'> & { data: Data };
export type Script = (turn: Seen) => string | object | undefined;

export const SEATS = [
  { title: 'Night Operator', lens: 'pages at night' },
  { title: 'Budget Owner', lens: 'cost' },
];

export const ids = ({ items, points }: Data) => [...items, ...points].map(({ id }) => id);

export const merged = (parts: object) => ({
  agreements: [],
  disagreements: [],
  proposals: [],
  ...parts,
});

export function votes({ items }: Data, objection?: string) {
  return {
    summary: objection ? 'Not yet.' : 'Fine.',
    votes: items.map(({ id }, index) =>
      objection && index === 0
        ? { item: id, vote: 'disagree', reason: objection }
        : { item: id, vote: 'agree' },
    ),
    concerns: [] as string[],
  };
}

/** The reply of a scripted agent that agrees as soon as it can. */
export function agreeable(turn: Pick<Turn, 'kind'> & { data: unknown }): object {
  const data = turn.data as Data;
  if (turn.kind === 'vote') return votes(data);
  if (turn.kind === 'merge') {
    return merged({
      agreements: [{ text: 'Use a queue.', from: ids(data) }],
      proposals: [{ text: 'Measure its depth.', from: ids(data).slice(0, 1) }],
    });
  }
  return { summary: 'Yes.', position: 'Queue it.', concerns: [], suggestions: [] };
}

/** A scripted agent that is agreeable wherever `script` returns nothing. */
export function scripted(script: Script = () => undefined, id = 'scripted-1') {
  const seen: Seen[] = [];
  const agent = functionAgent(id, (turn) => {
    const own = turn as unknown as Seen;
    seen.push(own);
    return script(own) ?? agreeable(own);
  });
  const of = (kind: string, round?: number) =>
    seen.filter((turn) => turn.kind === kind && (round === undefined || turn.round === round));
  return { agent, seen, of };
}

/** The first seat objects in every vote before this round. */
export const objectingUntil =
  (last: number): Script =>
  ({ kind, round, data }) =>
    kind === 'vote' && round < last && data.seat.id === 'night-operator'
      ? votes(data, 'It loses jobs.')
      : undefined;
