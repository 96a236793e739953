import { defaultsOf, type Roster } from '@plenum/core';

export function isPingOff(roster: Roster): boolean {
  return /^(?:none|off)$/i.test(defaultsOf(roster).pingTier ?? '');
}
