import { MOST_ATTEMPTS } from '../engine/take-turn.js';
import type { DecideSettings } from './settings.js';

/** What a decision will cost in calls, known before the first. */
export interface DecideForecast {
  callsPerRound: number;
  /** If the peers endorse the first text that they review. That takes two rounds. */
  fewestCalls: number;
  /** Up to `maxRounds`, if every reply is valid. */
  mostTurns: number;
  /** The same if every turn uses up its repairs and retries, within `maxCalls`. */
  mostCalls: number;
}

export function forecastDecision(
  { peers, iteration, maxRounds }: DecideSettings,
  maxCalls = Infinity,
): DecideForecast {
  const callsPerRound = peers.length + Number(iteration === 'parallel_synthesized');
  const mostTurns = callsPerRound * maxRounds;
  return {
    callsPerRound,
    fewestCalls: callsPerRound + (iteration === 'alternating' ? 1 : peers.length),
    mostTurns,
    mostCalls: Math.min(mostTurns * MOST_ATTEMPTS, maxCalls),
  };
}
