import type { DecidePlan } from '@plenum/adapters/library';
import type { Context } from '../shell/context.js';
import { formatTable } from '../views/format.js';

/** The `--dry-run` of a decision. */
export function showPlan(context: Context, plan: DecidePlan): void {
  if (context.json) {
    context.printJson({ protocol: 'decide', ...plan });
    return;
  }
  const { agents, peers, synthesizer, callsPerRound, fewestCalls, mostTurns, mostCalls } = plan;
  const named = (id: string): string => {
    const agent = agents.find((candidate) => candidate.id === id);
    const choices = [agent?.model, agent?.effort].filter(Boolean).join(', ');
    return choices ? `${id} (${choices})` : id;
  };
  const retried = mostCalls > mostTurns ? `, or ${mostCalls} with every repair and retry` : '';
  for (const warning of plan.warnings) context.note(`Warning: ${warning}`);
  context.print(
    formatTable([
      ['Peers:', peers.map(named).join(', ')],
      ...(synthesizer === null ? [] : [['Synthesizer:', named(synthesizer)]]),
      ['Iteration:', plan.iteration],
      ['Options and context:', `${plan.sharedBytes.toLocaleString('en-US')} bytes in every prompt`],
      ['Rounds:', `at most ${plan.maxRounds}`],
      ['Calls per round:', String(callsPerRound)],
      ['Fewest calls to agree:', String(fewestCalls)],
      ['Most calls:', `${Math.min(mostTurns, mostCalls)}${retried}`],
    ]),
  );
  context.print('\nThis was a dry run. No agent was called.');
}
