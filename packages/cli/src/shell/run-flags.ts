import type { RunOptions } from '@plenum/adapters/library';
import { InvalidArgumentError, type Command } from 'commander';

const UNIT_MS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };
/** A timer fires at once when it is asked for more. */
const LONGEST_MS = 2 ** 31 - 1;

export interface RunFlags {
  timeout?: number;
  maxCalls?: number;
  maxCost?: number;
  maxWallClock?: number;
  dryRun?: boolean;
}

/** Adds the flags of every command that runs agents. */
export function withRunFlags(command: Command): Command {
  return command
    .option('--timeout <duration>', 'the longest that one turn may take: 90s, 30m', parseDuration)
    .option('--max-calls <n>', 'pause once the run has made this many calls', wholeNumber(1))
    .option('--max-cost <usd>', 'pause once the reported cost reaches this', parseDollars)
    .option('--max-wall-clock <duration>', 'start no call after this long', parseDuration)
    .option('--dry-run', 'show what would be called, and call nothing');
}

export function limitsOf(flags: RunFlags): Pick<RunOptions, 'budget' | 'timeoutMs'> {
  const { timeout, maxCalls, maxCost, maxWallClock } = flags;
  return {
    timeoutMs: timeout,
    budget: { maxCalls, maxCostUsd: maxCost, maxWallClockMs: maxWallClock },
  };
}

/** `90s`, `1.5h` or `1h30m`, in milliseconds. */
export function parseDuration(text: string): number {
  const part = /(?<!\d)(\d+(?:\.\d+)?)(ms|s|m|h)/g;
  const total = [...text.matchAll(part)].reduce(
    (sum, [, amount, unit = '']) => sum + Number(amount) * (UNIT_MS[unit] ?? 0),
    0,
  );
  if (text.replace(part, '') === '' && total >= 1 && total <= LONGEST_MS) return Math.round(total);
  throw new InvalidArgumentError(
    'Give a duration with its unit, such as 90s, 30m or 2h, of at most 24 days.',
  );
}

export function wholeNumber(least: number): (text: string) => number {
  return (text) => {
    if (/^\d{1,15}$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least}.`);
  };
}

/** For a flag that takes `a,b` and may be repeated. */
export function commaList(text: string, earlier: readonly string[] = []): string[] {
  const items = text.split(',').map((item) => item.trim());
  if (items.includes('')) throw new InvalidArgumentError('Give names with commas between them.');
  return [...earlier, ...items];
}

/** For a flag that may be repeated. */
export function repeated(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, text];
}

/** For a flag that takes `KEY=VALUE` and may be repeated. */
export function pairs(
  text: string,
  earlier: Readonly<Record<string, string>> = {},
): Record<string, string> {
  const [, key, value] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (key && value) return { ...earlier, [key]: value };
  throw new InvalidArgumentError('Give two values with "=" between them.');
}

function parseDollars(text: string): number {
  const amount = /^\$?(?:\d*\.)?\d+$/.test(text) ? Number(text.replace('$', '')) : 0;
  if (amount > 0) return amount;
  throw new InvalidArgumentError('Give an amount of US dollars above zero, such as 2.50.');
}
