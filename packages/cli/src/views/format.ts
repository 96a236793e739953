import type { AgentRecord } from '@plenum/adapters';
import type { BudgetCaps, ParentName, UsageTotals } from '@plenum/adapters/library';
import { describeCost, plural } from '@plenum/core/text';

/** `12 calls, 48,200 tokens in, 6,100 out, $0.41`. An unknown cost is never shown as zero. */
export function formatUsage(usage: UsageTotals): string {
  const { calls, input_tokens: input, output_tokens: output } = usage;
  if (calls === 0) return 'no calls';
  return [
    plural(calls, 'call'),
    ...(input === null ? [] : [`${input.toLocaleString('en-US')} tokens in`]),
    ...(output === null ? [] : [`${output.toLocaleString('en-US')} tokens out`]),
    formatCost(usage),
  ].join(', ');
}

export function formatDollars(sum: number): string {
  return sum > 0 && sum < 0.005 ? 'under $0.01' : `$${sum.toFixed(2)}`;
}

export function formatCost(usage: UsageTotals): string {
  const { known, unknownCalls } = describeCost(usage, formatDollars);
  if (!known) return 'cost unknown';
  return unknownCalls === 0
    ? known
    : `${known} and ${plural(unknownCalls, 'call')} of unknown cost`;
}

/** `8s`, `2m 05s`, `1h 02m`. */
export function formatDuration(milliseconds: number): string {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  const minutes = Math.floor(seconds / 60);
  const rest = (count: number): string => String(count % 60).padStart(2, '0');
  if (minutes === 0) return `${seconds}s`;
  if (minutes < 60) return `${minutes}m ${rest(seconds)}s`;
  return `${Math.floor(minutes / 60)}h ${rest(minutes)}m`;
}

/** Rows as lines, each column as wide as its longest cell. */
export function formatTable(rows: readonly (readonly string[])[]): string {
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
  }
  const line = (row: readonly string[]): string =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd();
  return rows.map(line).join('\n');
}

export function formatPhase({ phase, round }: { phase: string; round: number }): string {
  if (round < 1 || phase === 'complete') return phase;
  return phase === 'round' ? `round ${round}` : `${phase}, round ${round}`;
}

/** `claude-1 (claude_opus_high)`, or the id alone if it has no display name. */
export function besideId(id: string, name: string | undefined): string {
  return name ? `${id} (${name})` : id;
}

export function listAgents(ids: readonly string[], names: Record<string, string> = {}): string {
  const byId = new Map(Object.entries(names));
  return ids.map((id) => besideId(id, byId.get(id))).join(', ');
}

export function agentRows(agents: readonly AgentRecord[]): string[][] {
  return agents.map((it) => [
    'Agent:',
    `${it.id} (${it.adapter}${it.model ? `, ${it.model}` : ''})`,
  ]);
}

/** The row for a run's caps, if it has any. */
export function capRows(budget: BudgetCaps = {}): string[][] {
  const { maxCalls = Infinity, maxCostUsd = Infinity, maxTokens = Infinity } = budget;
  const caps = [
    maxCalls < Infinity && plural(maxCalls, 'call'),
    maxCostUsd < Infinity && `$${maxCostUsd}`,
    maxTokens < Infinity && `${maxTokens.toLocaleString('en-US')} tokens`,
  ].filter(Boolean);
  return caps.length > 0 ? [['Caps:', caps.join(', ')]] : [];
}

export function formatParent(
  { protocol, reference }: ParentName,
  shorten = (name: string) => name,
): string {
  return reference === null
    ? `a ${protocol} run in memory`
    : `the ${protocol} run ${shorten(reference)}`;
}
