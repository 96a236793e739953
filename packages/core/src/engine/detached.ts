import { spentBudget, type SpentBudget } from './budget.js';
import { InterruptedError } from './errors.js';
import { factsAndOffers, type Journal } from './journal.js';
import type { Hold } from './pause.js';
import { perform } from './perform.js';
import type { Run } from './run.js';
import { Runner } from './runner.js';
import type { UsageTotals } from './usage.js';

/**
 * Takes one turn without the run's lock, for a host such as Temporal that spreads turns over
 * processes. Its facts become offers, which the lock's holder appends later. If the turn is no
 * longer pending, no agent is called. `confirmTurn` runs before each call and each fact, and
 * rejects if another process has taken the turn over.
 */
export async function takeDetachedTurn(
  run: Run,
  turnId: string,
  confirmTurn?: () => Promise<void>,
): Promise<Hold | undefined> {
  const runner = await Runner.open({
    ...run,
    journal: withoutLock(run.journal, confirmTurn),
    reserveCall: (usage) => reserveCall(run, usage),
  });
  const task = runner.state.pending.find(({ type, id }) => type === 'turn' && id === turnId);
  if (!task) return undefined;
  const hold = await perform(runner, task);
  if (hold && run.signal?.aborted) throw new InterruptedError();
  return hold;
}

/**
 * Counts a call against `maxCalls` by reserving the lowest free call number. A number is never
 * given back, even if its process dies.
 */
async function reserveCall(
  { journal, budget }: Run,
  usage: UsageTotals,
): Promise<SpentBudget | undefined> {
  const maxCalls = budget?.maxCalls ?? Infinity;
  if (maxCalls === Infinity || !journal.reserveCall) return undefined;
  for (let number = usage.calls + 1; number <= maxCalls; number++) {
    if (await journal.reserveCall(number)) return undefined;
  }
  return spentBudget({ maxCalls }, { usage, callsInFlight: maxCalls, elapsedMs: 0 });
}

/**
 * Wraps a journal for a process without the lock: `append` makes an offer, and `read` includes
 * offers.
 */
function withoutLock(journal: Journal, confirmTurn?: () => Promise<void>): Journal {
  return {
    texts: journal.texts,
    read: () => factsAndOffers(journal),
    append: (fact) => journal.offer(fact),
    confirmLock: async () => confirmTurn?.(),
    offer: (fact) => journal.offer(fact),
    offers: () => Promise.resolve([]),
    readManifest: () => journal.readManifest(),
    writeManifest: (manifest) => journal.writeManifest(manifest),
    lock: () => journal.lock(),
  };
}
