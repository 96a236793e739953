import type { AgentRecord } from '../engine/journal.js';

/**
 * An agent's adapter, model and effort as one name, such as `claude_opus_high`. It is only for
 * people to read: files and commands use the id. `undefined` if it has neither model nor effort.
 */
export function displayName({
  adapter,
  model,
  effort,
}: Omit<AgentRecord, 'id'>): string | undefined {
  if (!model && !effort) return undefined;
  const family = wordOf(adapter);
  const name = wordOf(model?.split('/').at(-1)) || 'default';
  const short = name.startsWith(`${family}-`) ? name.slice(family.length + 1) : name;
  return [family, short, wordOf(effort)].filter(Boolean).join('_');
}

/** The display names by agent id, or `undefined` if no agent has one. */
export function displayNames(agents: readonly AgentRecord[]): Record<string, string> | undefined {
  const entries = agents.flatMap((agent) => {
    const name = displayName(agent);
    return name ? [[agent.id, name] as const] : [];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function wordOf(text = ''): string {
  return (text.toLowerCase().match(/[\p{L}\p{N}.]+/gu) ?? []).join('-');
}
