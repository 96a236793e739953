import type { Budget, RunOptions } from '@plenum/adapters/library';
import { InvalidArgumentError, Option, type Command } from 'commander';

const UNIT_MS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };
/** A timer fires at once when it is asked for more. */
const LONGEST_MS = 2 ** 31 - 1;

export type Limits = Pick<RunOptions, 'budget' | 'timeoutMs'>;

export interface RunFlags {
  timeout?: number;
  maxCalls?: number;
  maxCost?: number;
  maxTokens?: number;
  maxWallClock?: number;
  dryRun?: boolean;
  from?: string;
}

/** A flag in commander's syntax. One with empty help is hidden from `--help`. */
export type Flag = readonly [usage: string, help: string, details?: FlagDetails];

export interface FlagDetails {
  parse?: (text: string, earlier: never) => unknown;
  choices?: readonly string[];
  conflicts?: string;
  /**
   * How the MCP tool offers this flag. `false` hides it, for what only the user may do. A path is
   * offered only if it is marked `input` or `output`, and must be inside the project.
   */
  tool?: 'input' | 'output' | false;
}

/** The flags of every command that runs agents. */
// prettier-ignore
export const RUN_FLAGS: readonly Flag[] = [
  ['--timeout <duration>', 'the longest that one turn may take: 90s, 30m',
    { parse: parseDuration }],
  ['--max-calls <n>', 'pause once the run has made this many calls',
    { parse: orNone(wholeNumber(1)) }],
  ['--max-cost <usd>', 'pause once the cost in US dollars, reported or estimated, reaches this',
    { parse: orNone(parseDollars) }],
  ['--max-tokens <n>', 'pause once the run has used this many tokens, in and out',
    { parse: orNone(wholeNumber(1)) }],
  ['--max-wall-clock <duration>', 'start no call after this long, such as 30m',
    { parse: parseDuration }],
  ['--dry-run', 'show what would be called, and call nothing'],
];

/** The flags of every command that starts a run. */
// prettier-ignore
export const START_FLAGS: readonly Flag[] = [
  ['--from <run>', 'follow on from a finished run of any protocol: its id, slug or directory'],
  ...RUN_FLAGS,
];

export function optionOf([usage, help, { parse, choices, conflicts } = {}]: Flag): Option {
  const option = new Option(usage, help).hideHelp(help === '').conflicts(conflicts ?? []);
  if (parse) option.argParser((text, earlier) => parse(text, earlier as never));
  return choices ? option.choices(choices) : option;
}

export function withFlags(command: Command, flags: readonly Flag[]): Command {
  return flags.reduce((all, flag) => all.addOption(optionOf(flag)), command);
}

/** A flag wins over `otherwise`. */
export function limitsOf(flags: RunFlags, otherwise: Budget = {}): Limits {
  const { maxCalls = otherwise.maxCalls, maxCost: maxCostUsd = otherwise.maxCostUsd } = flags;
  const maxTokens = flags.maxTokens ?? otherwise.maxTokens;
  const maxWallClockMs = flags.maxWallClock ?? otherwise.maxWallClockMs;
  return { timeoutMs: flags.timeout, budget: { maxCalls, maxCostUsd, maxTokens, maxWallClockMs } };
}

/** Whether there is a cap that depends on what the agents report. */
export function capsUsage({ budget }: Limits): boolean {
  return Number.isFinite(budget?.maxCostUsd) || Number.isFinite(budget?.maxTokens);
}

/** `none` lifts a cap. */
function orNone(parse: (text: string) => number): (text: string) => number {
  return (text) => (text === 'none' ? Infinity : parse(text));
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
