import type { Fact, TurnAccepted } from '../../engine/fact.js';
import { settingsOf, type DecideInput, type DecideSettings } from './settings.js';

export type Verdict = 'REVISE' | 'ACCEPT' | 'ACCEPT_PEER' | 'CONVERGED' | 'IMPASSE';

export interface DraftValue {
  verdict: Verdict;
  /** The hash of the text that the peer stands behind. `null` at an impasse. */
  draft: string | null;
  /** Only in a run with choices. `null` if the peer declared an impasse and chose nothing. */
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

/** Why the peers can stop without agreement. */
export type Trigger = 'impasse' | 'persistent_disagreement' | 'oscillation' | 'budget_exhausted';

/** Why the peers stopped short of agreement, and who is to say what happens next. */
export interface Stop {
  trigger: Trigger;
  via: 'user' | 'host' | 'auto';
  /** The question was the host's, but went to the user: the host deferred, or had ruled before. */
  promotedFrom?: 'host';
}

/** Identifies the fact that holds the text of a user's direction. */
export interface Direction {
  task: string;
  at: string;
}

/** Nothing here grows with the number of rounds. */
export interface DecideContext extends DecideSettings {
  round: number;
  /**
   * The round limit: `maxRounds` at first, and later if the user adds rounds or gives direction.
   */
  lastRound: number;
  /** The hash of the one text under review. */
  current: string | null;
  /** The peers whose last word on `current` was to endorse it. */
  endorsers: string[];
  /** In the order of `peers`. */
  positions: Position[];
  /** The positions that a prompt may show. Those of a parallel round are hidden until it ends. */
  unsealed: Position[];
  synthesis: (SynthesisValue & { round: number; reply: string }) | null;
  /**
   * For noticing a debate that goes in circles: the last four drafts (or sets of parallel drafts),
   * and the last three sets of disagreements.
   */
  trail: { drafts: string[]; disagreements: (string | null)[] };
  directions: Direction[];
  /** Directions given during this round. The peers see them in the next, and cannot end before. */
  unheard: Direction[];
  stop: Stop | null;
  /** The user's or the host's latest answer to the question that `stop` raised. */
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
