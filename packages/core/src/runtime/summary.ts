import { scrubSecrets, secretsIn } from '../documents/secrets.js';
import type { RunSummary } from '../engine/journal.js';
import type { Scope } from '../engine/protocol.js';
import { totalUsage, type UsageTotals } from '../engine/usage.js';
import { envOf } from './host.js';
import type { PreparedRun } from './prepare-run.js';

/** Enough to search in, and small enough that a thousand manifests are read in a moment. */
const LONGEST_SUBJECT = 2000;

/** A run as a list shows it. Only `verify` vouches for its status. */
export interface RunRow {
  /** What `openRun` takes. */
  id: string;
  /** `null` if the run cannot be read. */
  protocol: string | null;
  /** The first line of what was asked. */
  title: string;
  /** How it ended, such as `consensus` or `complete`; else `running`, `paused` or `unreadable`. */
  status: string;
  usage: UsageTotals;
  startedAt: string | null;
  /** Why it cannot be read. */
  warning?: string;
}

export type RunEntry = Omit<RunRow, 'title'> & RunSummary;

/** The entry of a run that cannot be read, so that one bad run does not fail the whole list. */
export function unreadableEntry(id: string, warning: string): RunEntry {
  const usage = totalUsage([]);
  return { id, protocol: null, subject: '', status: 'unreadable', usage, startedAt: null, warning };
}

/** What a list shows of a run. A subject that cannot be read must not fail the run. */
export async function summaryOf(
  run: PreparedRun,
  scope: Scope,
  standing: Omit<RunSummary, 'subject'>,
): Promise<RunSummary> {
  const { protocol } = run;
  const read = async () =>
    (await protocol.subject?.(scope)) ?? (await protocol.digest?.(scope, run))?.subject;
  const subject = (await read().catch(() => undefined)) ?? '';
  // Scrub first, since half of a secret is not recognised.
  const scrubbed = scrubSecrets(subject, secretsIn(envOf(run.options)));
  return { subject: shortSubject(scrubbed), ...standing };
}

export function shortSubject(subject: string): string {
  return subject.trim().slice(0, LONGEST_SUBJECT);
}
