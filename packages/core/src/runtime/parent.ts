import { UsageError } from '../engine/errors.js';
import type { Journal } from '../engine/journal.js';
import type { Parent } from './definition.js';
import type { RunOptions } from './options.js';

/** The finished run that a new one follows on from. It is only read. */
export async function readParent(from: string | Journal, options: RunOptions): Promise<Parent> {
  // Opening a run needs every protocol, and so the one that asks.
  const { openRun } = await import('./open-run.js');
  const { findRun } = await import('./find-run.js');
  const { cwd = '.', env, host, protocols } = options;
  const { place, manifest } = await findRun(from, { cwd, env, host, protocols });
  const run = await openRun(from, { cwd, env, host, protocols });
  const { protocol, reference } = run;
  const result = await run.result();
  const input = (manifest?.input ?? {}) as object;
  if (result) return { protocol, reference, result, input, texts: place.journal.texts };
  throw new UsageError(
    'RUN_UNFINISHED',
    `The run ${reference ?? 'in that journal'} has no outcome yet.`,
    { next: 'Resume it to its end first.' },
  );
}
