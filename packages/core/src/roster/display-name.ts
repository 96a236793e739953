import type { AgentRecord } from '../engine/journal.js';

/**
 * What an agent runs as, such as `claude_opus_high`. It is for people to read: files and commands
 * use the id. An agent with neither a model nor an effort has none.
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

/** By id, of the agents that have one. */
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
