import type { Fact, TurnAccepted } from '../../engine/fact.js';
import { settingsOf, type DecideInput, type DecideSettings } from './settings.js';

export type Verdict = 'REVISE' | 'ACCEPT' | 'ACCEPT_PEER' | 'CONVERGED' | 'IMPASSE';

export interface DraftValue {
  verdict: Verdict;
  /** The hash of the text that the peer stands behind. `null` at an impasse. */
  draft: string | null;
  /** Only in a run with choices. `null` at an impasse that names none. */
  choice?: string | null;
}

export interface SynthesisValue {
  draft: string;
  /** Only in a run with choices. */
  choice?: string;
  /** A hash of the set of unresolved disagreements. `null` when there are none. */
  disagreements: string | null;
}

export type DecideEvent = Fact<
  TurnAccepted<'draft', DraftValue> | TurnAccepted<'synthesis', SynthesisValue>
>;

/** Where a peer stood at its last turn. At an impasse, `draft` is the text that it last backed. */
export interface Position extends DraftValue {
  peer: string;
  round: number;
  /** The hash of its reply, which holds its reasoning and its concerns. */
  reply: string;
}

export type Trigger = 'impasse' | 'persistent_disagreement' | 'oscillation' | 'budget_exhausted';

/** Why the peers stopped short of agreement, and who is to say what happens next. */
export interface Stop {
  trigger: Trigger;
  via: 'user' | 'host' | 'auto';
  promotedFrom?: 'host';
}

/** Finds the fact that holds a direction's words. */
export interface Direction {
  task: string;
  at: string;
}

/** Nothing here grows with the number of rounds. */
export interface DecideContext extends DecideSettings {
  round: number;
  /** `maxRounds`, until an answer moves it. */
  lastRound: number;
  /** The hash of the one text under review. */
  current: string | null;
  /** The peers whose last word on `current` was to endorse it. */
  endorsers: string[];
  /** In the order of `peers`. */
  positions: Position[];
  /** The positions that a prompt may show. Those of an open parallel round are sealed. */
  unsealed: Position[];
  synthesis: (SynthesisValue & { round: number; reply: string }) | null;
  /** The last four states of the debate, and the last three sets of disagreements. */
  trail: { drafts: string[]; disagreements: (string | null)[] };
  directions: Direction[];
  /** Given during a round. The peers hear it in the next, and cannot conclude before that. */
  unheard: Direction[];
  stop: Stop | null;
  /** The latest choice made about `stop`. */
  answer: string | null;
  /** The triggers that the host has ruled on. If one recurs, it goes to the user. */
  hostRuled: Trigger[];
  /** The id of the last publication. */
  published: string | null;
}

export function initialContext(input: DecideInput | undefined): DecideContext {
  const settings = settingsOf(input);
  return {
    ...settings,
    round: 0,
    lastRound: settings.maxRounds,
    current: null,
    endorsers: [],
    positions: [],
    unsealed: [],
    synthesis: null,
    trail: { drafts: [], disagreements: [] },
    directions: [],
    unheard: [],
    stop: null,
    answer: null,
    hostRuled: [],
    published: null,
  };
}

/** The positions taken in the round that is open. */
export function positionsOfRound({ positions, round }: DecideContext): Position[] {
  return positions.filter((position) => position.round === round);
}
