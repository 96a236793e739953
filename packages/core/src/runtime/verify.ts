import { normalizeText } from '../documents/text.js';
import { messageOf, rethrowOutage, UsageError } from '../engine/errors.js';
import { phaseOf } from '../engine/protocol.js';
import { replay } from '../engine/replay.js';
import { protocolsOf, type OpenOptions } from './find-run.js';
import { hostOf, need } from './host.js';
import type { PreparedRun } from './prepare-run.js';
import type { Verification } from './run-handle.js';

/** Recomputes a run's outcome from its record. It calls no agent, and writes nothing. */
export async function verifyRun(run: PreparedRun): Promise<Verification> {
  const { protocol } = run;
  if (protocol.record) return protocol.record.verify(run.ports, protocol.machine);

  const { state, fault, warnings } = await replay(run, { judging: true });
  const { phase } = phaseOf(protocol, state.snapshot);
  const isDone = state.snapshot.status === 'done';
  const outcome = isDone ? 'completed' : `unfinished: ${phase}`;
  const own =
    fault === undefined
      ? await (async () => protocol.verify?.(state.scope()))().catch(unverifiable)
      : { outcome: isDone ? 'invalid' : outcome, violations: [{ message: fault }] };
  const doubts = warnings.map((message) => ({ message }));
  return { outcome, violations: [], ...own, warnings: [...doubts, ...(own?.warnings ?? [])] };
}

/** Reports a record that cannot be read as a violation. A store's outage is rethrown instead. */
export function unverifiable(error: unknown): Verification {
  rethrowOutage(error);
  return { outcome: 'unknown', violations: [{ message: messageOf(error) }], warnings: [] };
}

/** Verifies a document that a run wrote, such as a committed decision, from that file alone. */
export async function verifyDocument(
  file: string,
  options: OpenOptions = {},
): Promise<Verification> {
  const text = await need(hostOf(options), 'files', 'Verifying a file').read(file);
  if (text === undefined) {
    throw new UsageError('ENOENT', `${file} does not exist.`, { next: 'Check the path.' });
  }
  for (const protocol of protocolsOf(options)) {
    const verification = await protocol.verifyDocument?.(file, normalizeText(text));
    if (verification) return verification;
  }
  throw new UsageError('NOT_VERIFIABLE', `${file} is not a document that can be verified alone.`, {
    next: 'Give a decision document, a run directory or the slug of an idea.',
  });
}
