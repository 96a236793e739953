import { UsageError } from '../engine/errors.js';
import type { AgentRecord } from '../engine/journal.js';
import type { Agent, Failure } from '../engine/launcher.js';
import type { FoundRun } from './find-run.js';
import type { RunChanges } from './run-handle.js';

/** Each change that a resume can bring, with its flag. */
export const CHANGES: Record<keyof RunChanges, string> = {
  exclude: '--exclude',
  participants: '--participants',
  replace: '--replace',
  models: '--model',
  track: '--track',
  checks: '--checks',
  setup: '--setup',
  merge: '--merge',
  noVerify: '--no-verify',
  until: '--until',
};

/** A placeholder for a stored agent, so that a run can be read without its agents installed. */
export function standIn({ id, adapter, model, effort }: AgentRecord): Agent {
  const delivery = adapter === 'manual' ? 'outside' : 'reply';
  const failure: Failure =
    delivery === 'outside'
      ? { code: 'PROVIDER_UNSUPPORTED', message: 'it is manual, and its turns are handed in' }
      : { code: 'PROVIDER_MISSING', message: 'it was not passed to this run' };
  const launch = () => Promise.resolve({ text: '', failure });
  return { id, launcher: { adapter, model, effort, delivery, launch } };
}

/** An agent that is never launched: a person or a host agent takes its turns with `submit`. */
export function manualAgent(id: string, { model }: { model?: string } = {}): Agent {
  return standIn({ id, adapter: 'manual', model });
}

/** The recorded agents that are still needed after these changes, with their new models. */
export function agentsAfter(
  { protocol }: FoundRun,
  records: readonly AgentRecord[],
  changes: RunChanges,
): AgentRecord[] {
  const supported: readonly string[] = protocol.record?.changes ?? [
    'replace',
    'models',
    ...Object.keys(protocol.amendments ?? {}),
  ];
  for (const [name, flag] of Object.entries(CHANGES)) {
    if (isGiven(changes[name as keyof RunChanges]) && !supported.includes(name)) {
      const message = `${flag} does not apply to a ${protocol.name} run.`;
      throw new UsageError('UNSUPPORTED_CHANGE', message, { next: 'Resume without it.' });
    }
  }

  const ids = records.map(({ id }) => id);
  const models = new Map(Object.entries(changes.models ?? {}));
  const leaving = [...(changes.exclude ?? []), ...Object.keys(changes.replace ?? {})];
  const stranger = [...leaving, ...models.keys()].find((id) => !ids.includes(id));
  if (stranger !== undefined) {
    throw new UsageError('UNKNOWN_AGENT', `"${stranger}" takes no part in this run.`, {
      next: `Its agents are: ${ids.join(', ')}.`,
    });
  }
  return records
    .filter(({ id }) => !leaving.includes(id))
    .map((record) => ({ ...record, model: models.get(record.id) ?? record.model }));
}

/** The agents of a resumed run. Under a manifest, a replacement takes over the id it replaces. */
export function castAgents(
  { manifest }: FoundRun,
  needed: readonly AgentRecord[],
  { agents = [], replace = {} }: Pick<RunChanges, 'replace'> & { agents?: readonly Agent[] },
  callsAgents: boolean,
): Agent[] {
  const staying = needed.map((record) => {
    const agent = agents.find(({ id }) => id === record.id);
    if (agent) return agent;
    if (record.adapter === 'manual' || !callsAgents) return standIn(record);
    throw new UsageError('AGENT_REQUIRED', `This run needs the agent "${record.id}".`, {
      next: 'Pass it among the agents, or replace it.',
    });
  });
  const joining = Object.entries(replace).map(([id, agent]) =>
    manifest ? { ...agent, id } : agent,
  );
  const order = manifest?.agents.map(({ id }) => id) ?? [];
  return [...staying, ...joining].sort((a, b) => order.indexOf(a.id) - order.indexOf(b.id));
}

function isGiven(change: RunChanges[keyof RunChanges]): boolean {
  return typeof change === 'object' ? Object.keys(change).length > 0 : Boolean(change);
}
