import { MOST_ATTEMPTS } from '../engine/take-turn.js';
import type { CouncilInput } from './context.js';

/** What a council will cost in calls, known before the first. */
export interface CouncilForecast {
  callsPerRound: number;
  /** Two rounds, the second of which needs no merge. */
  fewestCalls: number;
  /** Up to the pause at `maxRounds`, if every reply is valid. `null` without that cap. */
  mostTurns: number | null;
  /** The same if every turn uses up its repairs and retries, within `maxCalls`. */
  mostCalls: number | null;
}

export function forecastCouncil(
  { seats, research, maxRounds }: Pick<CouncilInput, 'seats' | 'research' | 'maxRounds'>,
  maxCalls = Infinity,
): CouncilForecast {
  const once = research ? 1 : 0;
  const callsPerRound = seats.length + 1;
  const turns = once + callsPerRound * (maxRounds ?? Infinity);
  const finite = (count: number) => (Number.isFinite(count) ? count : null);
  return {
    callsPerRound,
    fewestCalls: once + callsPerRound + seats.length,
    mostTurns: finite(turns),
    mostCalls: finite(Math.min(turns * MOST_ATTEMPTS, maxCalls)),
  };
}
