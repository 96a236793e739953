import { InterruptedError, PlenumError } from '@plenum/core';
import { ApplicationFailure, Context } from '@temporalio/activity';
import { hasCode } from '@plenum/core';
import { excerpt } from './excerpt.js';

const HEARTBEAT_MS = 1000;
const LOCK_POLL_MS = 200;

/** Does an activity's work. A `PlenumError` fails the workflow, with its code as the type. */
export async function heartbeating<TResult>(
  work: (signal: AbortSignal) => Promise<TResult>,
): Promise<TResult> {
  const context = Context.current();
  const stop = new AbortController();
  context.cancellationSignal.addEventListener('abort', () => {
    // A worker that was only slow finishes its paid turn. The next try waits for it.
    const { notFound, timedOut } = context.cancellationDetails ?? {};
    if (!notFound && !timedOut) stop.abort();
  });
  const heart = setInterval(() => context.heartbeat(), HEARTBEAT_MS);
  try {
    return await work(stop.signal);
  } catch (error) {
    if (error instanceof InterruptedError && stop.signal.aborted) return await context.cancelled;
    if (!(error instanceof PlenumError)) throw error;
    const message = excerpt([error.message, error.next].filter(Boolean).join(' '));
    throw ApplicationFailure.nonRetryable(message, error.code);
  } finally {
    clearInterval(heart);
  }
}

/** Waits for as long as a living process holds the lock that `attempt` needs. */
export async function onceUnlocked<TResult>(attempt: () => Promise<TResult>): Promise<TResult> {
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!hasCode(error, 'RUN_LOCKED')) throw error;
    }
    await Context.current().sleep(LOCK_POLL_MS);
  }
}
