import type { Fact, TurnAccepted } from '../../engine/fact.js';

/** What a panel is started with. Texts are given by their hash in the text store. */
export interface PanelInput {
  question: string;
  agents: string[];
  /** The id of the agent that compares the claims. It need not answer. `null` compares nothing. */
  comparer: string | null;
  /** How many answers are enough to go on without the agents that failed. Default: all. */
  minAnswers: number;
}

export interface AnswerValue {
  /** The hash of the answer and its claims. */
  said: string;
  hasClaims: boolean;
  /** The model family that answered, if it is known. */
  family?: string;
}

export type PanelEvent = Fact<
  TurnAccepted<'answer', AnswerValue> | TurnAccepted<'compare', { said: string }>
>;

export interface PanelContext extends PanelInput {
  /** In the order of `agents`. */
  answers: (AnswerValue & { agent: string })[];
  comparison: { agent: string; said: string } | null;
  /** The agents that have used up their attempts, and are not waited for. */
  failed: string[];
  /** The agents that the user chose to go on without. */
  excluded: string[];
  isReported: boolean;
}

export function initialContext(input: Partial<PanelInput> = {}): PanelContext {
  const { question = '', agents = [], comparer = agents[0] ?? null } = input;
  return {
    question,
    agents,
    comparer,
    minAnswers: input.minAnswers ?? agents.length,
    answers: [],
    comparison: null,
    failed: [],
    excluded: [],
    isReported: false,
  };
}
