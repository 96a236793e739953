import type { Call } from './fact.js';

export interface UsageTotals {
  calls: number;
  /** `null` where no call reported the figure. Unknown is never shown as zero. */
  input_tokens: number | null;
  output_tokens: number | null;
  cost_usd: number | null;
  /** Calls whose cost `cost_usd` leaves out, and which a cost budget cannot see. */
  calls_without_cost: number;
}

const NO_USAGE: UsageTotals = {
  calls: 0,
  input_tokens: null,
  output_tokens: null,
  cost_usd: null,
  calls_without_cost: 0,
};

export function addCall(totals: UsageTotals, { usage }: Pick<Call, 'usage'>): UsageTotals {
  return {
    calls: totals.calls + 1,
    input_tokens: add(totals.input_tokens, usage?.inputTokens),
    output_tokens: add(totals.output_tokens, usage?.outputTokens),
    cost_usd: add(totals.cost_usd, usage?.costUsd),
    calls_without_cost: totals.calls_without_cost + (usage?.costUsd === undefined ? 1 : 0),
  };
}

export function totalUsage(calls: readonly Pick<Call, 'usage'>[]): UsageTotals {
  return calls.reduce(addCall, NO_USAGE);
}

function add(total: number | null, amount: number | undefined): number | null {
  return amount === undefined ? total : (total ?? 0) + amount;
}
