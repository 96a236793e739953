import type { Fact, TurnAccepted } from '../../../engine/fact.js';
import type { AgentQuestion, SetAside, Verdict } from '../record.js';
import type { Track } from '../tracks.js';

/** What each kind of turn yields once it has passed its validator. */
export interface TurnValues {
  translation: object;
  analysis: { floor?: Track };
  'cross-review': { objects: boolean; floor?: Track };
  observation: object;
  consensus: { collapsed: boolean };
  signoff: { verdict: Verdict; draft: string };
  final: object;
  implement: { commit: string };
  review: { findings: number; commit: string; floor?: Track };
  'review-consensus': { fixes: number; commit: string; setAside?: SetAside[] };
  'review-signoff': { verdict: Verdict; draft: string };
  'fix-up': { commit: string; cycle: number };
  'goal-check': { verdict: 'pass' | 'fail' | 'unsure'; reason: string; commit: string };
}

export type TurnKind = keyof TurnValues;

/** An inbox note that an agent wrote during its turn. */
export interface NoteRef {
  name: string;
  /** Where its text is stored. */
  hash: string;
  /** Its question, if the idea must wait for the user's answer. */
  blocking?: AgentQuestion;
  claimsImplementation?: boolean;
}

export interface Artifact {
  /** The hash of the author's part: a file, a draft, one signoff block or one fix-up section. */
  hash: string;
  notes?: NoteRef[];
  /** The hashes of the inbox notes that its prompt carried. */
  saw?: string[];
  /** The topics of the user's directions that it quotes. */
  quotes?: string[];
}

/** The agent asked the user a blocking question in place of delivering. */
export interface Deferral {
  deferred: true;
  notes: NoteRef[];
}

export type Delivered = {
  [TKind in TurnKind]: TurnAccepted<TKind, TurnValues[TKind] & Artifact>;
}[TurnKind];

export type Deferred = TurnAccepted<TurnKind, Deferral>;

export type ParleyFact = Fact<Delivered | Deferred>;

export function isDeferred(fact: Delivered | Deferred): fact is Deferred {
  return 'deferred' in fact.value;
}

const isOneOf =
  (...kinds: TurnKind[]) =>
  (turn: { kind: string }): boolean =>
    kinds.some((kind) => kind === turn.kind);

export const isDraft = isOneOf('consensus', 'review-consensus');
export const isSignoff = isOneOf('signoff', 'review-signoff');
export const isCode = isOneOf('implement', 'fix-up');
export const isDesignRound = isOneOf('analysis', 'cross-review', 'observation');
