import { InterruptedError, PlenumError } from '@plenum/core';
import { ApplicationFailure, Context } from '@temporalio/activity';
import { hasCode } from '@plenum/core';
import { excerpt } from './excerpt.js';

const HEARTBEAT_MS = 1000;
const LOCK_POLL_MS = 200;
/** Gives a database that is down a few minutes, over all of an activity's tries. */
const STORE_RETRY_MS = 30_000;

/**
 * Runs an activity with heartbeats. A permanent `PlenumError` fails the workflow, with its code.
 */
export async function heartbeating<TResult>(
  work: (signal: AbortSignal) => Promise<TResult>,
): Promise<TResult> {
  const context = Context.current();
  const stop = new AbortController();
  const stopIfUnwanted = async (): Promise<void> => {
    if (context.cancellationSignal.aborted && !(await isStillWanted(context))) stop.abort();
  };
  context.cancellationSignal.addEventListener('abort', () => void stopIfUnwanted());
  const heart = setInterval(() => {
    context.heartbeat();
    // Check again: cancellation fires only once, and the workflow may end after that.
    if (!stop.signal.aborted) void stopIfUnwanted();
  }, HEARTBEAT_MS);
  try {
    return await work(stop.signal);
  } catch (error) {
    if (error instanceof InterruptedError && stop.signal.aborted) return await context.cancelled;
    if (!(error instanceof PlenumError)) throw error;
    const message = excerpt([error.message, error.next].filter(Boolean).join(' '));
    const type = error.code;
    if (!hasCode(error, 'STORE_UNAVAILABLE', 'LEASE_LOST'))
      throw ApplicationFailure.nonRetryable(message, type);
    const nextRetryDelay = type === 'STORE_UNAVAILABLE' ? STORE_RETRY_MS : undefined;
    throw ApplicationFailure.create({ message, type, nextRetryDelay });
  } finally {
    clearInterval(heart);
  }
}

/**
 * Whether a cancelled activity should still finish its paid turn. The server answers "not found"
 * both to a worker that was only slow and to one whose workflow was terminated, so this asks
 * whether the workflow still runs.
 */
async function isStillWanted(context: Context): Promise<boolean> {
  const { notFound, timedOut } = context.cancellationDetails ?? {};
  const execution = context.info.workflowExecution;
  if (!execution || !(notFound || timedOut)) return false;
  try {
    const workflow = context.client.workflow.getHandle(execution.workflowId, execution.runId);
    return (await workflow.describe()).status.name === 'RUNNING';
  } catch (error) {
    return !(error instanceof Error && error.name === 'WorkflowNotFoundError');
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
