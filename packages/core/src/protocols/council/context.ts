import type { Fact, TurnAccepted } from '../../engine/fact.js';
import { dealSeats, DEFAULT_SEATS, type Seat } from './seats.js';

export const DEFAULT_STALL_ROUNDS = 3;

/** What a council is started with. Texts are given by their hash in the text store. */
export interface CouncilInput {
  topic: string;
  brief: string;
  seats: Seat[];
  facilitator: string;
  /** Whether the facilitator first reads the project. */
  research: boolean;
  /** Rounds without a new low in objections before the run pauses; 0 for never. */
  stallRounds: number;
  /** Rounds before the run pauses; `null` for no cap. */
  maxRounds: number | null;
}

/** What the machine knows of one seat's turn. */
export interface Spoken {
  /** The hash of the `Statement`. */
  statement: string;
  /** The ids of the items that the seat agreed with. */
  agreed: string[];
  /** Its concerns, and its votes to disagree or amend. */
  objections: number;
  /** How many of the user's directions were in its prompt. */
  heard: number;
}

/** What the machine knows of a `MergedDocument`. */
export interface Merged {
  hash: string;
  round: number;
  items: string[];
}

export type CouncilEvent = Fact<
  | TurnAccepted<'brief', { findings: string }>
  | TurnAccepted<'position' | 'vote', Spoken>
  | TurnAccepted<'merge', Merged>
>;

/** Holds only the current round and the latest document, which links to the earlier ones. */
export interface CouncilContext extends CouncilInput {
  round: number;
  /** The hash of what the facilitator added to the brief. */
  findings: string | null;
  /** The turns that the seats have taken in this round. */
  spoken: (Spoken & { seat: string })[];
  document: Merged | null;
  /** The task ids of the facts that hold the user's directions. */
  directions: string[];
  fewestObjections: number | null;
  roundsWithoutProgress: number;
  /** The round after which the run next pauses for `maxRounds`. */
  lastRound: number | null;
  /** The last round whose summary was published. */
  reportedRound: number;
  /** The last round in which the run paused and the user chose to go on. */
  continuedRound: number;
}

export function initialContext(input: Partial<CouncilInput> = {}): CouncilContext {
  const { topic = '', brief = '', facilitator = 'agent', maxRounds = null } = input;
  return {
    topic,
    brief,
    seats: input.seats?.length ? input.seats : dealSeats(DEFAULT_SEATS, [facilitator]),
    facilitator,
    research: input.research ?? false,
    stallRounds: input.stallRounds ?? DEFAULT_STALL_ROUNDS,
    maxRounds,
    round: 1,
    findings: null,
    spoken: [],
    document: null,
    directions: [],
    fewestObjections: null,
    roundsWithoutProgress: 0,
    lastRound: maxRounds,
    reportedRound: 0,
    continuedRound: 0,
  };
}

export function objectionCount({ spoken }: CouncilContext): number {
  return spoken.reduce((sum, { objections }) => sum + objections, 0);
}

export function allAgreeWith({ spoken }: CouncilContext, item: string): boolean {
  return spoken.every(({ agreed }) => agreed.includes(item));
}
