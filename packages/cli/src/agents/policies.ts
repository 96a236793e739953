import {
  deckTransport,
  defaultsOf,
  gitRoot,
  loadRoster,
  type Roster,
} from '@plenum/adapters/internal';
import type { Budget } from '@plenum/adapters/library';
import type { Context } from '../shell/context.js';

export { deckTransport };

export function isPingOff(roster: Roster): boolean {
  return /^(?:none|off)$/i.test(defaultsOf(roster).pingTier ?? '');
}

/**
 * The configured `record` default. It may be machine-wide, so it is ignored outside git and on a
 * forge.
 */
export function defaultRecord(context: Context, roster: Roster) {
  const { record, transport = 'local-dir' } = defaultsOf(roster);
  const applies = gitRoot(context.root) && (deckTransport(context) ?? transport) === 'local-dir';
  return applies ? record : undefined;
}

/** `[defaults.loop]`, where zero is unlimited. */
export async function loopBudget(context: Context): Promise<Budget> {
  const { maxCalls, maxCostUsd, maxTokens, maxWallClockMs } = defaultsOf(await loadRoster(context));
  const limits = Object.entries({ maxCalls, maxCostUsd, maxTokens, maxWallClockMs });
  return Object.fromEntries(limits.filter(([, limit]) => limit));
}

/**
 * The commit settings, for commands that launch no agent. A broken configuration is ignored, so
 * that the run stays usable.
 */
export async function commitSettingsOf(context: Context) {
  const defaults = await loadRoster(context).then(defaultsOf, () => undefined);
  return { commitTemplate: defaults?.commitTemplate, commitAuthor: defaults?.commitAuthor };
}
