import type { Call } from './fact.js';
import type { Pricing, Usage } from './launcher.js';

export interface UsageTotals {
  calls: number;
  /** `null` where no call reported the figure. Unknown is never shown as zero. */
  input_tokens: number | null;
  output_tokens: number | null;
  cost_usd: number | null;
  /** Calls whose cost `cost_usd` leaves out. */
  calls_without_cost: number;
  /** The estimate for calls that reported no cost. Absent if none of them has one. */
  estimated_cost_usd?: number;
  /** How many of `calls_without_cost` the estimate covers. Present with it. */
  estimated_calls?: number;
}

const NO_USAGE: UsageTotals = {
  calls: 0,
  input_tokens: null,
  output_tokens: null,
  cost_usd: null,
  calls_without_cost: 0,
};

export function addCall(totals: UsageTotals, { usage }: Pick<Call, 'usage'>): UsageTotals {
  const estimate = usage?.costUsd === undefined ? usage?.estimatedCostUsd : undefined;
  const { estimated_cost_usd, estimated_calls } = totals;
  return {
    calls: totals.calls + 1,
    input_tokens: add(totals.input_tokens, usage?.inputTokens),
    output_tokens: add(totals.output_tokens, usage?.outputTokens),
    cost_usd: add(totals.cost_usd, usage?.costUsd),
    calls_without_cost: totals.calls_without_cost + (usage?.costUsd === undefined ? 1 : 0),
    ...(estimated_calls !== undefined && { estimated_cost_usd, estimated_calls }),
    ...(isAmount(estimate) && {
      estimated_cost_usd: (estimated_cost_usd ?? 0) + estimate,
      estimated_calls: (estimated_calls ?? 0) + 1,
    }),
  };
}

export function totalUsage(calls: readonly Pick<Call, 'usage'>[]): UsageTotals {
  return calls.reduce(addCall, NO_USAGE);
}

/** The usage of several runs together. */
export function sumUsage(runs: readonly UsageTotals[]): UsageTotals {
  const sum = (key: keyof UsageTotals) =>
    runs.reduce<number | null>((total, usage) => add(total, usage[key] ?? undefined), null);
  const estimate = sum('estimated_cost_usd');
  return {
    calls: sum('calls') ?? 0,
    input_tokens: sum('input_tokens'),
    output_tokens: sum('output_tokens'),
    cost_usd: sum('cost_usd'),
    calls_without_cost: sum('calls_without_cost') ?? 0,
    ...(estimate !== null && {
      estimated_cost_usd: estimate,
      estimated_calls: sum('estimated_calls') ?? 0,
    }),
  };
}

/** The known cost in words, as `$0.41 plus $1.20 estimated`, and how many calls it leaves out. */
export function describeCost(usage: UsageTotals, dollars: (amount: number) => string) {
  const { cost_usd: reported, estimated_cost_usd: estimate } = usage;
  const parts = [
    ...(reported === null ? [] : [dollars(reported)]),
    ...(estimate === undefined ? [] : [`${dollars(estimate)} estimated`]),
  ];
  return {
    /** `undefined` if no call's cost is known. */
    known: parts.join(' plus ') || undefined,
    unknownCalls: usage.calls_without_cost - (usage.estimated_calls ?? 0),
  };
}

export function hasTokens(usage: Usage | undefined): boolean {
  return isAmount(usage?.inputTokens) || isAmount(usage?.outputTokens);
}

/** Adds the estimate at these prices, unless the call reported its cost, or no tokens. */
export function priced(usage: Usage | undefined, pricing: Pricing | undefined): Usage | undefined {
  if (!pricing || !usage || usage.costUsd !== undefined || !hasTokens(usage)) return usage;
  const {
    inputPerMTok,
    cacheReadPerMTok = inputPerMTok,
    cacheWritePerMTok = inputPerMTok,
  } = pricing;
  const count = (tokens: number | undefined): number => (isAmount(tokens) ? tokens : 0);
  const [read, written] = [count(usage.cacheReadTokens), count(usage.cacheWriteTokens)];
  const millionths =
    Math.max(0, count(usage.inputTokens) - read - written) * inputPerMTok +
    read * cacheReadPerMTok +
    written * cacheWritePerMTok +
    count(usage.outputTokens) * pricing.outputPerMTok;
  return { ...usage, estimatedCostUsd: millionths / 1e6 };
}

/** Whether a value is a finite number, zero or more. */
export function isAmount(value: unknown): value is number {
  return typeof value === 'number' && Number.isFinite(value) && value >= 0;
}

function add(total: number | null, amount: number | undefined): number | null {
  // One `NaN` in a total would keep every cap from being reached.
  return isAmount(amount) ? (total ?? 0) + amount : total;
}
