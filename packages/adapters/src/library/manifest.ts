import { sha256, UsageError } from '@plenum/core';
import type { Agent, AgentRecord, Json, Manifest, ProtocolSnapshot, Run } from '@plenum/core';

/** What a run is started with. It is written once; a later sitting must bring the same. */
export interface Binding {
  /** Becomes the manifest's `input`. */
  input: Json;
  /** What must not change between sittings, if that is not all of `input`. */
  identity?: Json;
  /** Long texts that `input` refers to by their SHA-256. */
  texts?: readonly string[];
}

export function recordOf({ id, launcher: { adapter, model, effort } }: Agent): AgentRecord {
  return { id, adapter, model, effort };
}

/** Writes a new run's manifest, or holds a known run to its own. Needs the lock. */
export async function bindManifest<TSnapshot extends ProtocolSnapshot, TPorts>(
  { protocol, journal, agents }: Run<TSnapshot, TPorts>,
  binding: Binding | undefined,
  now: string,
): Promise<void> {
  const stored = await journal.readManifest();
  const records = agents.map(recordOf);
  if (binding) {
    const inputHash = sha256(JSON.stringify(binding.identity ?? binding.input));
    if (stored && (stored.protocol !== protocol.name || stored.inputHash !== inputHash)) {
      const other = stored.protocol === protocol.name ? 'other inputs' : stored.protocol;
      throw new UsageError('RUN_MISMATCH', `This run was started with ${other}.`, {
        next: 'Continue it as it is with `plenum resume`, or choose another run directory.',
      });
    }
    for (const text of binding.texts ?? []) await journal.texts.put(text);
    const start = { protocol: protocol.name, createdAt: now, inputHash, input: binding.input };
    if (!stored) await journal.writeManifest({ version: 1, ...start, agents: records });
  }
  const rebound = stored && rebind(stored, records, now);
  if (rebound) await journal.writeManifest(rebound);
}

/** The manifest with these agents in their places, if that changes any. */
function rebind(stored: Manifest, records: AgentRecord[], until: string): Manifest | undefined {
  const current = (old: AgentRecord): AgentRecord => records.find(({ id }) => id === old.id) ?? old;
  const former = stored.agents.filter((old) => {
    const { adapter, model, effort } = current(old);
    return adapter !== old.adapter || model !== old.model || effort !== old.effort;
  });
  if (former.length === 0) return undefined;
  const formerAgents = [
    ...(stored.formerAgents ?? []),
    ...former.map((old) => ({ ...old, until })),
  ];
  return { ...stored, agents: stored.agents.map(current), formerAgents };
}
