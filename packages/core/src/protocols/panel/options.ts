import { agentsOf, UsageError } from '../../authoring.js';
import type { AgentLike, FileOptions, OptionNames, RunOptions } from '../../authoring.js';
import { LIMITS, normalizeText } from '../../text.js';

export interface PanelOptions extends RunOptions, Pick<FileOptions, 'context'> {
  /** The question that every agent is asked. */
  question: string;
  /** The agents to ask. Each answers once. */
  agents: readonly AgentLike[];
  /** Who compares the answers: an agent, or the id of one of `agents`. Defaults to the first. */
  comparer?: AgentLike | string;
  /** `false` leaves the answers uncompared, which saves a call. */
  compare?: boolean;
  /** How many answers are enough to go on without the agents that failed. Default: all. */
  minAnswers?: number;
  /** Lets each agent that has file tools read a sealed copy of the project at `cwd`. */
  research?: boolean;
  /** A file for the result as markdown. A run's directory holds it in any case. */
  output?: string;
}

export const OPTIONS: OptionNames<PanelOptions> = {
  question: true,
  agents: true,
  comparer: true,
  compare: true,
  minAnswers: true,
  research: true,
  context: true,
  output: true,
};

/** Checks the options and fills in their defaults. */
export function settingsOf(options: PanelOptions) {
  const { comparer: chosen, compare = true } = options;
  const question: unknown = options.question;
  if (typeof question !== 'string' || question.trim() === '')
    throw invalid('A panel needs a question.', 'Give it as text.');

  const isId = typeof chosen === 'string';
  const [agents, other] = agentsOf(options, 'agents', options.agents, isId ? undefined : chosen);
  if (agents.length === 0 || agents.length > LIMITS.agents) {
    throw invalid(
      `A panel takes 1 to ${LIMITS.agents} agents, not ${agents.length}.`,
      'Three is usual.',
    );
  }
  const comparer = isId ? agents.find(({ id }) => id === chosen) : (other ?? agents[0]);
  if (!comparer) {
    throw invalid(
      'The comparer is not among the agents.',
      `Name one of ${agents.map(({ id }) => id).join(', ')}, or pass the agent itself.`,
    );
  }
  if (!compare && chosen !== undefined)
    throw invalid('A comparer is named, but nothing is to be compared.', 'Leave out one of them.');

  const { minAnswers = agents.length } = options;
  if (!Number.isInteger(minAnswers) || minAnswers < 1 || minAnswers > agents.length) {
    throw invalid(
      `A panel of ${agents.length} cannot wait for ${minAnswers} answers.`,
      `Give a whole number from 1 to ${agents.length}.`,
    );
  }
  return {
    question: normalizeText(question).trim(),
    agents,
    comparer: compare && agents.length > 1 ? comparer : null,
    minAnswers,
  };
}

export function invalid(message: string, next: string): UsageError {
  return new UsageError('INVALID_OPTION', message, { next });
}
