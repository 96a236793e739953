import type { RunRow, UsageTotals } from '@plenum/adapters/library';
import { cut } from './fit.js';
import { formatTable } from './format.js';

const SHORTEST_TITLE = 30;

/** In a terminal that is too narrow for one line, each title gets a line of its own. */
export function tableOfRuns(runs: readonly RunRow[], columns = Infinity): string {
  const rows = runs.map(({ id, protocol, status, usage, startedAt }) => [
    dayOf(startedAt),
    id,
    protocol ?? '?',
    status,
    String(usage.calls),
    shortCost(usage),
  ]);
  const header = ['STARTED', 'RUN', 'PROTOCOL', 'STATUS', 'CALLS', 'COST'];
  const lines = formatTable([header, ...rows]).split('\n');
  const width = lines.reduce((most, line) => Math.max(most, line.length), 0) + 2;
  const titles = runs.map(({ title }) => title);
  if (columns - width >= SHORTEST_TITLE) {
    const shown = ['TITLE', ...titles].map((title) => cut(title, columns - width));
    return lines.map((line, row) => (line.padEnd(width) + (shown[row] ?? '')).trimEnd()).join('\n');
  }
  // A run's id mostly begins with its protocol, so that column can go.
  const [head = '', ...narrow] = formatTable(
    [header, ...rows].map((row) => row.toSpliced(2, 1)),
  ).split('\n');
  const below = (title = '') => (title === '' ? '' : `\n  ${cut(title, columns - 2)}`);
  return [head, ...narrow.map((line, row) => line + below(titles[row]))].join('\n');
}

/** `~` marks an estimate, and `+` calls whose cost is unknown. */
function shortCost(usage: UsageTotals): string {
  const {
    cost_usd: reported,
    estimated_cost_usd: estimate,
    estimated_calls: estimated = 0,
  } = usage;
  if (reported === null && estimate === undefined) return usage.calls === 0 ? '-' : '?';
  const sum = ((reported ?? 0) + (estimate ?? 0)).toFixed(2);
  return `${estimate === undefined ? '' : '~'}$${sum}${usage.calls_without_cost > estimated ? '+' : ''}`;
}

/** In the user's time zone. */
function dayOf(time: string | null): string {
  const date = new Date(time ?? NaN);
  if (Number.isNaN(date.getTime())) return '?';
  const two = (count: number): string => String(count).padStart(2, '0');
  return `${date.getFullYear()}-${two(date.getMonth() + 1)}-${two(date.getDate())}`;
}
