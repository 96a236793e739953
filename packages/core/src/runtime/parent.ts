import { UsageError } from '../engine/errors.js';
import type { Journal } from '../engine/journal.js';
import type { RunOptions } from './options.js';

/** The finished run that a new one follows on from. It is only read. */
export async function readParent(from: string | Journal, { cwd, env, host }: RunOptions) {
  // Opening a run needs every protocol, and so the one that asks.
  const { openRun } = await import('./open-run.js');
  const run = await openRun(from, { cwd, env, host });
  const result = await run.result();
  if (result) return { protocol: run.protocol, reference: run.reference, result };
  throw new UsageError(
    'RUN_UNFINISHED',
    `The run ${run.reference ?? 'in that journal'} has no outcome yet.`,
    {
      next: 'Resume it to its end first.',
    },
  );
}
