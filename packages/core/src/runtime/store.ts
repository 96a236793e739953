import { UsageError } from '../engine/errors.js';
import type { Journal, Manifest } from '../engine/journal.js';
import type { Transcripts } from '../engine/run.js';

/**
 * Where runs are kept, listed and locked. Check one of your own with `storeContract` from
 * `plenum/testing`.
 */
export interface RunStore {
  /** What messages call it. Never a password. */
  readonly name: string;
  /**
   * The run of this id, which its first manifest creates. Opening does no I/O. Each call gives a
   * journal with a lease of its own, which refuses facts and manifests unless it holds that lease.
   */
  open(id: string): RunPlace;
  /** A page of the runs, newest first. */
  list(page?: PageRequest): Promise<RunPage>;
  /** Removes a run and all that it kept, and says if there was one. Rejects with `RUN_LOCKED`. */
  delete(id: string): Promise<boolean>;
}

/** Where one run keeps its facts and logs. */
export interface RunPlace {
  /** What the user calls the run in a command: a slug, a run id or a directory. */
  reference: string | null;
  /** `null` for a run that is not in a directory. */
  dir: string | null;
  journal: Journal;
  transcripts?: Transcripts;
  /** Refuses a place that could not be written. It writes nothing itself. */
  check?(): void;
  /** Called before anything is written there. */
  create?(): void;
  /** The pid of the process that is driving the run, if one is. It may be on another machine. */
  runner?(): Promise<number | undefined>;
  updatedAt?(): Promise<string | null>;
}

/** A run, by the name that `openRun` takes. */
export interface ListedRun {
  reference: string;
  /** `null` if its manifest cannot be read. */
  protocol: string | null;
  /** When its journal last changed, if it has one. */
  updatedAt: string | null;
}

export interface PageRequest {
  /** Defaults to 100. */
  limit?: number;
  /** The `next` of the page before. */
  after?: string | null;
}

export interface RunPage {
  /** A store that has read a run's manifest may add it, which saves a search from reading it again. */
  runs: (ListedRun & { manifest?: Manifest })[];
  /** `null` on the last page. */
  next: string | null;
}

const RUN_ID = /^\w[\w.-]{0,127}$/;

export const isRunId = (text: string): boolean => RUN_ID.test(text);

export function checkRunId(id: string): string {
  if (isRunId(id)) return id;
  throw new UsageError('INVALID_RUN_ID', `"${id}" is not a run id.`, {
    next: 'Use letters, digits, "-", "_" and ".", or pass runDir for a path.',
  });
}

/** The page size that was asked for. Throws unless it is a whole number above zero. */
export function limitOf({ limit = 100 }: PageRequest): number {
  if (Number.isSafeInteger(limit) && limit > 0) return limit;
  throw new UsageError('INVALID_OPTION', `A page cannot hold ${limit} runs.`, {
    next: 'Give a whole number above zero, or leave it out.',
  });
}

/**
 * A run's sort key for paging. It never changes, so a running run cannot slip between two pages.
 */
export const cursorOf = (id: string, createdAt = ''): string => `${createdAt} ${id}`;

/** The page that was asked for, out of runs in any order. */
export function pageOf(
  runs: (RunPage['runs'][number] & { cursor: string })[],
  page: PageRequest,
): RunPage {
  const limit = limitOf(page);
  const older = runs
    .filter(({ cursor }) => !page.after || cursor < page.after)
    .sort((a, b) => (a.cursor < b.cursor ? 1 : -1));
  return {
    runs: older.slice(0, limit).map(({ reference, protocol, updatedAt, manifest }) => ({
      reference,
      protocol,
      updatedAt,
      ...(manifest && { manifest }),
    })),
    next: older.length > limit ? (older[limit - 1]?.cursor ?? null) : null,
  };
}
