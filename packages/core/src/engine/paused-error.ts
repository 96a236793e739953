import type { Outcome } from './drive.js';
import { PlenumError } from './errors.js';
import type { ProtocolSnapshot } from './owing.js';
import { pauseFor } from './pause.js';
import { RunState } from './run-state.js';
import type { Run } from './run.js';

/** A port cannot go on until the user does something. A run that meets this pauses. */
export class PausedError extends PlenumError {
  override readonly name = 'PausedError';
  override readonly exitCode = 3;
}

/** The outcome of `work`, or the pause that a port asked for in it. */
export async function orPause<TSnapshot extends ProtocolSnapshot, TPorts>(
  run: Run<TSnapshot, TPorts>,
  work: () => Promise<Outcome<TSnapshot>>,
): Promise<Outcome<TSnapshot>> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof PausedError)) throw error;
    const { snapshot, facts, usage } = await RunState.restore(run);
    const message = [error.message, error.next].join(' ').trim();
    return { snapshot, facts, usage, pause: pauseFor([{ reason: 'refused', message }]) };
  }
}
