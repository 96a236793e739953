import type { UsageTotals } from './usage.js';

/** A spent budget starts no further call and pauses the run. Calls in flight finish. */
export interface Budget {
  /** Calls of the whole run, failed attempts included. It is stored with the run. */
  maxCalls?: number;
  /** Reported cost of the whole run. It is stored with the run. */
  maxCostUsd?: number;
  /** Time since this call or command began. */
  maxWallClockMs?: number;
}

/** The limits that hold until the user changes them. */
export type BudgetCaps = Pick<Budget, 'maxCalls' | 'maxCostUsd'>;

export interface SpentBudget {
  limit: keyof Budget;
  message: string;
}

export function spentBudget(
  { maxCalls, maxCostUsd, maxWallClockMs }: Budget,
  spent: { usage: UsageTotals; callsInFlight: number; elapsedMs: number },
): SpentBudget | undefined {
  const cost = spent.usage.cost_usd ?? 0;
  if (maxCalls !== undefined && spent.usage.calls + spent.callsInFlight >= maxCalls) {
    return { limit: 'maxCalls', message: `The budget of ${maxCalls} calls is spent.` };
  }
  if (maxCostUsd !== undefined && cost >= maxCostUsd) {
    const message = `The budget of $${maxCostUsd} is spent: $${cost.toFixed(2)} so far.`;
    return { limit: 'maxCostUsd', message };
  }
  if (maxWallClockMs !== undefined && spent.elapsedMs >= maxWallClockMs) {
    const message = `The time budget of ${maxWallClockMs / 1000} s is spent.`;
    return { limit: 'maxWallClockMs', message };
  }
  return undefined;
}
