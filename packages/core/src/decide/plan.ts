import type { DecideSettings } from './settings.js';

/** What a run will cost in calls, before repairs and retries. */
export interface DecidePlan {
  callsPerRound: number;
  /** If the peers endorse the first text that they review. */
  fewestCalls: number;
  mostCalls: number;
}

export function planDecision({ peers, iteration, maxRounds }: DecideSettings): DecidePlan {
  const callsPerRound = peers.length + Number(iteration === 'parallel_synthesized');
  const mostCalls = callsPerRound * maxRounds;
  const toAgree = iteration === 'alternating' ? peers.length + 1 : callsPerRound + peers.length;
  return { callsPerRound, fewestCalls: Math.min(toAgree, mostCalls), mostCalls };
}
