import type { Budget } from '@plenum/core';
import type { DeliberationResult, DeliberationState } from './messages.js';

// What the workflow and its activities exchange. It all enters the history, so it must stay small.

/** Enough for any worker to put the run together again. */
export interface RunKey {
  recipe: string;
  /** As the client gave it, or else the workflow's id. */
  runId: string;
  /** The SHA-256 under which the recipe's input is stored. */
  input: string;
  budget?: Budget;
}

export type HeldTurn = DeliberationState['held'][number];

/** Where a run stands after `plenumAdvance`. */
export interface Standing extends Pick<
  DeliberationState,
  'runId' | 'phase' | 'round' | 'owed' | 'questions' | 'usage'
> {
  /** Under a budget of calls, how many it still allows. */
  callsLeft?: number;
  /** What the run waits for, if no worker can take a turn. */
  waitsFor: DeliberationState['pause'];
  result?: DeliberationResult;
}

export interface SignalledAnswer {
  /** Anyone can send a signal, so it is checked before use. */
  answer: unknown;
  /** The ids of the questions that were open when it arrived. It can answer no other. */
  open: string[];
}

/** The names are prefixed, because a worker may have other activities too. */
export interface Activities {
  /** `runId` is needed only with a `store`. Tasks that an earlier release scheduled lack it. */
  plenumStoreInput(input: unknown, runId?: string): Promise<string>;
  plenumAdvance(key: RunKey, resumes: boolean): Promise<Standing>;
  plenumTurn(key: RunKey, turn: string): Promise<HeldTurn | null>;
  plenumAnswer(key: RunKey, signalled: SignalledAnswer): Promise<DeliberationState['refusal']>;
}
