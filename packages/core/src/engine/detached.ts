import { assertHeard } from './drive.js';
import { InterruptedError } from './errors.js';
import type { Fact } from './fact.js';
import type { Journal } from './journal.js';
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
  if (!hold) assertHeard(runner.state.pending, task);
  else if (run.signal?.aborted) throw new InterruptedError();
  return hold;
}

/** The journal as it will be once its offers are taken. */
function offering(journal: Journal): Journal {
  const keyOf = ({ type, task, at }: Fact): string => JSON.stringify([type, task, at]);
  return {
    texts: journal.texts,
    async read() {
      // In this order, an offer that is journaled meanwhile is seen at least once.
      const offered = (await journal.offers()).map(({ fact }) => fact);
      const facts = await journal.read();
      const known = new Set(facts.map(keyOf));
      return [...facts, ...offered.filter((fact) => !known.has(keyOf(fact)))];
    },
    append: (fact) => journal.offer(fact),
    offer: (fact) => journal.offer(fact),
    offers: () => Promise.resolve([]),
    readManifest: () => journal.readManifest(),
    writeManifest: (manifest) => journal.writeManifest(manifest),
    lock: () => journal.lock(),
  };
}
