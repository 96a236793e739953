import { searchRuns, UsageError, type RunRow } from '@plenum/adapters/library';
import { plural } from '@plenum/core/text';
import { InvalidArgumentError, type Command } from 'commander';
import { PROTOCOLS } from '../protocols/index.js';
import { openOptions } from '../runs/pick-run.js';
import { columnsOf, type Context } from '../shell/context.js';
import type { FlagsOf } from '../shell/flag-types.js';
import { withFlags } from '../shell/run-flags.js';
import { formatUsage } from '../views/format.js';
import { tableOfRuns } from '../views/run-list.js';

const DAY_MS = 24 * 3_600_000;
const AGO_MS: Readonly<Record<string, number>> = { h: DAY_MS / 24, d: DAY_MS, w: 7 * DAY_MS };

// prettier-ignore
const FLAGS = [
  ['--search <text>', 'only runs with all these words in their id, status or task'],
  ['--since <date>', 'only runs started since a day (2026-03-01), or in the last 12h, 3d or 2w',
    { parse: parseSince }],
  ['--only <protocol>', `only runs of one protocol: ${Object.keys(PROTOCOLS).join(', ')}`],
] as const;

export function register(command: Command, context: Context): void {
  withFlags(command, FLAGS).action((flags: FlagsOf<typeof FLAGS>) => list(context, flags));
}

async function list(context: Context, flags: FlagsOf<typeof FLAGS>): Promise<void> {
  const { search, since } = flags;
  const only = flags.only === undefined ? undefined : protocolNamed(flags.only);
  const { runs, usage } = await searchRuns({ ...openOptions(context), search, since, only });
  if (only !== undefined && runs.length === 0) await refuseUnknown(context, only);
  const isFiltered = (search ?? since ?? only) !== undefined;
  const none = 'There are no runs yet. `plenum --help` shows how to start one.';
  if (context.json) context.printJson({ runs: runs.map(rowJson), usage });
  else if (runs.length === 0) context.print(isFiltered ? 'No run matches.' : none);
  else {
    context.print(tableOfRuns(runs, columnsOf(context)));
    context.print(`\n${plural(runs.length, 'run')}: ${formatUsage(usage)}.`);
    for (const { id, warning } of runs) if (warning) context.note(`Warning (${id}): ${warning}`);
  }
}

const rowJson = ({ startedAt, ...row }: RunRow) => ({ ...row, started_at: startedAt });

/** People also know a protocol by its command, as Parley by `run`. */
function protocolNamed(typed: string): string {
  const known = Object.entries(PROTOCOLS).find(([name, { verb }]) =>
    [name, verb].includes(typed.toLowerCase()),
  );
  return known?.[0] ?? typed;
}

/** Refuses a misspelt protocol, since an empty list would suggest that nothing was spent. */
async function refuseUnknown(context: Context, name: string): Promise<void> {
  const { runs } = await searchRuns(openOptions(context));
  const own = [...context.protocols, ...runs].flatMap(({ protocol }) => protocol ?? []);
  const known = [...new Set([...Object.keys(PROTOCOLS), ...own])];
  if (known.includes(name)) return;
  throw new UsageError('UNKNOWN_PROTOCOL', `There is no protocol "${name}".`, {
    next: `Give --only one of: ${known.join(', ')}.`,
  });
}

/** A day starts at the user's own midnight. */
function parseSince(text: string): Date {
  const [, amount, unit = ''] = /^(\d{1,4})([hdw])$/i.exec(text) ?? [];
  if (amount) return new Date(Date.now() - Number(amount) * (AGO_MS[unit.toLowerCase()] ?? 0));
  const [, day, time = '00:00'] = /^(\d{4}-\d\d-\d\d)(?:[T ](.+))?$/i.exec(text) ?? [];
  const date = new Date(`${day ?? ''}T${time}`);
  // `Date` takes 31 February for a day in March.
  if (date.getTime() >= 0 && new Date(day ?? '').toISOString().startsWith(day ?? '')) return date;
  throw new InvalidArgumentError('Give a day such as 2026-03-01, or a span such as 12h, 3d or 2w.');
}
