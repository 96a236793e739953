import { loadRoster } from '@plenum/adapters/roster';
import { defaultsOf, type Roster } from '@plenum/core';
import type { Context } from '../shell/context.js';
import type { RunFlags } from '../shell/run-flags.js';

export function isPingOff(roster: Roster): boolean {
  return /^(?:none|off)$/i.test(defaultsOf(roster).pingTier ?? '');
}

/** The flags, with `[defaults.loop]` for each budget that they leave open. Zero is unlimited. */
export function withLoopBudgets(roster: Roster, flags: RunFlags): RunFlags {
  const { maxCalls, maxCostUsd, maxWallClockMs } = defaultsOf(roster);
  return {
    ...flags,
    maxCalls: flags.maxCalls ?? (maxCalls || undefined),
    maxCost: flags.maxCost ?? (maxCostUsd || undefined),
    maxWallClock: flags.maxWallClock ?? (maxWallClockMs || undefined),
  };
}

/** For commands that launch nobody. A broken file must not stand between the user and a run. */
export function commitTemplateOf(context: Context): Promise<string | undefined> {
  return loadRoster(context).then(
    (roster) => defaultsOf(roster).commitTemplate,
    () => undefined,
  );
}
