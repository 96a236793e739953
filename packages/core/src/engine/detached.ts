import { InterruptedError } from './errors.js';
import { factsAndOffers, type Journal } from './journal.js';
import type { Hold } from './pause.js';
import { perform } from './perform.js';
import type { Run } from './run.js';
import { Runner } from './runner.js';

/**
 * Takes one turn without the run's lock, for a host that spreads turns over processes. Its facts
 * are left on offer. A turn that is no longer owed, as after an earlier try, calls no agent.
 */
export async function takeDetachedTurn(run: Run, turnId: string): Promise<Hold | undefined> {
  const runner = await Runner.open({ ...run, journal: offering(run.journal) });
  const task = runner.state.pending.find(({ type, id }) => type === 'turn' && id === turnId);
  if (!task) return undefined;
  const hold = await perform(runner, task);
  if (hold && run.signal?.aborted) throw new InterruptedError();
  return hold;
}

/** The journal for a process without its lock: it reads offers as facts, and leaves facts on offer. */
function offering(journal: Journal): Journal {
  return {
    texts: journal.texts,
    read: () => factsAndOffers(journal),
    append: (fact) => journal.offer(fact),
    offer: (fact) => journal.offer(fact),
    offers: () => Promise.resolve([]),
    readManifest: () => journal.readManifest(),
    writeManifest: (manifest) => journal.writeManifest(manifest),
    lock: () => journal.lock(),
  };
}
