import { byteLength, giveDirection, LIMITS, UsageError } from '@plenum/core';
import type { ProtocolSnapshot, RunState } from '@plenum/core';
import type { RestoreOptions, RunKind, StoredRun } from './run-kind.js';

/** Gives direction that no question asked for, in the way that the kind of run takes it. */
export async function direct(
  { kind, stored }: { kind: RunKind | undefined; stored: StoredRun },
  state: RunState<ProtocolSnapshot, unknown>,
  text: string,
  options: RestoreOptions,
): Promise<void> {
  if (byteLength(text) > LIMITS.inputBytes) {
    throw new UsageError('INPUT_TOO_LARGE', 'The direction is larger than 1 MiB.', {
      next: 'Shorten it.',
    });
  }
  if (kind?.direct) await kind.direct(stored, text, options);
  else await giveDirection(state, text);
}
