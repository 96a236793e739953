import { UsageError } from './errors.js';
import type { RunControls } from './run.js';

/** Lets at most `most` agent calls run at once. Pass one `limit` to every run that shares it. */
export function concurrencyLimit(most: number): NonNullable<RunControls['limit']> {
  if (!Number.isInteger(most) || most < 1) {
    throw new UsageError('INVALID_OPTION', `A concurrency limit of ${most} lets nothing run.`, {
      next: 'Give a whole number from 1.',
    });
  }
  const waiting: (() => void)[] = [];
  let running = 0;

  return async (call) => {
    if (running < most) running++;
    else await new Promise<void>((admit) => waiting.push(admit));
    try {
      return await call();
    } finally {
      // Hand the slot straight to the next waiter, so that a new call cannot jump the queue.
      const next = waiting.shift();
      if (next) next();
      else running--;
    }
  };
}
