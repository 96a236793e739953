import { spentBudget, type SpentBudget } from './budget.js';
import { InterruptedError } from './errors.js';
import { factsAndOffers, type Journal } from './journal.js';
import type { Hold } from './pause.js';
import { perform } from './perform.js';
import type { Run } from './run.js';
import { Runner } from './runner.js';
import type { UsageTotals } from './usage.js';

/**
 * Takes one turn without the run's lock, for a host that spreads turns over processes. Its facts
 * are left on offer. A turn that is no longer owed, as after an earlier try, calls no agent.
 * `confirmTurn` is asked before each call and fact, and rejects if the turn has passed to another process.
 */
export async function takeDetachedTurn(
  run: Run,
  turnId: string,
  confirmTurn?: () => Promise<void>,
): Promise<Hold | undefined> {
  const runner = await Runner.open({
    ...run,
    journal: offering(run.journal, confirmTurn),
    reserveCall: (usage) => reserveCall(run, usage),
  });
  const task = runner.state.pending.find(({ type, id }) => type === 'turn' && id === turnId);
  if (!task) return undefined;
  const hold = await perform(runner, task);
  if (hold && run.signal?.aborted) throw new InterruptedError();
  return hold;
}

/** Takes the lowest number that no other call has. One that was lost with its process keeps its own. */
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

/** The journal for a process without its lock: it reads offers as facts, and leaves facts on offer. */
function offering(journal: Journal, confirmTurn?: () => Promise<void>): Journal {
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
