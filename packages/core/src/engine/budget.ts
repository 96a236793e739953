import type { Call, TurnFailed } from './fact.js';
import type { Agent, FailureCode } from './launcher.js';
import { hasTokens, isAmount, type UsageTotals } from './usage.js';

/** These failures happen before a model does any work, so they are not billed. */
const UNBILLED_FAILURES = new Set<FailureCode>([
  'PROVIDER_RATE_LIMITED',
  'PROVIDER_MISSING',
  'PROVIDER_AUTH_REQUIRED',
  'PROVIDER_QUOTA_EXHAUSTED',
  'PROVIDER_UNSUPPORTED_OPTION',
]);

/** A spent budget starts no further call and pauses the run. Calls in flight finish. */
export interface Budget {
  /** Calls of the whole run, failed attempts included. It is stored with the run. */
  maxCalls?: number;
  /** Cost of the whole run, reported and estimated together. It is stored with the run. */
  maxCostUsd?: number;
  /** Input and output tokens of the whole run, cached ones included. It is stored with the run. */
  maxTokens?: number;
  /** Time since this call or command began. */
  maxWallClockMs?: number;
}

/** The limits that are stored with a run, and so still apply when it is resumed. */
export type BudgetCaps = Pick<Budget, 'maxCalls' | 'maxCostUsd' | 'maxTokens'>;

export interface SpentBudget {
  limit: keyof Budget;
  message: string;
}

/** The first limit that has been reached, if any. Calls in flight count towards `maxCalls`. */
export function spentBudget(
  { maxCalls, maxCostUsd, maxTokens, maxWallClockMs }: Budget,
  spent: { usage: UsageTotals; callsInFlight: number; elapsedMs: number },
): SpentBudget | undefined {
  const { estimated_cost_usd: estimate } = spent.usage;
  const cost = (spent.usage.cost_usd ?? 0) + (estimate ?? 0);
  const tokens = (spent.usage.input_tokens ?? 0) + (spent.usage.output_tokens ?? 0);
  if (maxCalls !== undefined && spent.usage.calls + spent.callsInFlight >= maxCalls) {
    return { limit: 'maxCalls', message: `The budget of ${maxCalls} calls is spent.` };
  }
  if (maxCostUsd !== undefined && cost >= maxCostUsd) {
    const part = estimate === undefined ? '' : `, of which $${estimate.toFixed(2)} is estimated`;
    const message = `The budget of $${maxCostUsd} is spent: $${cost.toFixed(2)} so far${part}.`;
    return { limit: 'maxCostUsd', message };
  }
  if (maxTokens !== undefined && tokens >= maxTokens) {
    const message = `The budget of ${maxTokens} tokens is spent: ${tokens} so far.`;
    return { limit: 'maxTokens', message };
  }
  if (maxWallClockMs !== undefined && spent.elapsedMs >= maxWallClockMs) {
    const message = `The time budget of ${maxWallClockMs / 1000} s is spent.`;
    return { limit: 'maxWallClockMs', message };
  }
  return undefined;
}

/** A warning that a cap does not, or may not, count an agent's calls. */
export interface BlindSpot {
  agent: string;
  limit: 'maxCostUsd' | 'maxTokens';
  message: string;
}

/** Finds the agents that a cap on cost or tokens may fail to count. It calls no agent. */
export async function blindSpots(
  budget: Budget | undefined,
  agents: readonly Agent[],
): Promise<BlindSpot[]> {
  if (!isAmount(budget?.maxCostUsd) && !isAmount(budget?.maxTokens)) return [];
  const spots = agents.map(async ({ id, launcher, pricing }) => {
    const isOutside = launcher.delivery === 'outside';
    const reports = isOutside ? { tokens: false, cost: false } : await launcher.reports?.();
    // Whoever gives an agent prices expects its tokens.
    const tokens = reports?.tokens ?? (pricing && true);
    const cost = pricing && tokens ? true : reports?.cost;
    return spotsOf(budget, id, tokens, cost);
  });
  return (await Promise.all(spots)).flat();
}

/** The caps that could not count this call, because it reported no cost or no tokens. */
export function missedOf(budget: Budget = {}, { agent, usage }: Call): BlindSpot[] {
  const hasCost = isAmount(usage?.costUsd ?? usage?.estimatedCostUsd);
  return spotsOf(budget, agent, hasTokens(usage), hasCost);
}

/**
 * The warning for a call that failed without reporting usage. It may still be billed. It is not a
 * blind spot, since the agent's other calls may report theirs.
 */
export function uncountedFailure(budget: Budget = {}, { agent, failure }: TurnFailed) {
  const isCapped = isAmount(budget.maxCostUsd) || isAmount(budget.maxTokens);
  if (!isCapped || UNBILLED_FAILURES.has(failure.code)) return undefined;
  return `A call to ${agent} failed before it reported its usage. It may be billed, but only --max-calls counts it.`;
}

/** `tokens` and `cost` say whether the agent reports that figure. `undefined` means "not sure". */
function spotsOf(budget: Budget, agent: string, tokens?: boolean, cost?: boolean): BlindSpot[] {
  const spots: BlindSpot[] = [];
  if (isAmount(budget.maxCostUsd) && !cost) {
    const cause =
      cost === false
        ? `The cost of ${agent}'s calls is unknown, so --max-cost cannot see it.`
        : `--max-cost cannot see ${agent} unless it reports its cost.`;
    const remedy =
      tokens === false ? 'Use --max-calls too.' : 'Give it `pricing`, or use --max-calls too.';
    spots.push({ agent, limit: 'maxCostUsd', message: `${cause} ${remedy}` });
  }
  if (isAmount(budget.maxTokens) && !tokens) {
    const cause =
      tokens === false
        ? `The tokens of ${agent}'s calls are unknown, so --max-tokens cannot see it.`
        : `--max-tokens cannot see ${agent} unless it reports its tokens.`;
    spots.push({ agent, limit: 'maxTokens', message: `${cause} Use --max-calls too.` });
  }
  return spots;
}
