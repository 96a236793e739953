import type { CouncilPlan } from '@plenum/adapters/library';
import { plural, type Agent } from '@plenum/core';
import type { Context } from '../shell/context.js';
import { formatTable } from '../views/format.js';

/** The `--dry-run` of a council. */
export function showPlan(context: Context, plan: CouncilPlan, cast: readonly Agent[]): void {
  const { seats, facilitator, research, maxRounds, stallRounds, mostTurns, mostCalls } = plan;
  const agents = cast.map(({ id, launcher: { adapter, model } }) => ({ id, adapter, model }));
  if (context.json) {
    context.printJson({ protocol: 'council', agents, ...plan });
    return;
  }

  const named = (id: string): string => {
    const model = agents.find((agent) => agent.id === id)?.model;
    return model === undefined || id.includes(model) ? id : `${id} (${model})`;
  };
  const stall =
    stallRounds > 0 ? `; it pauses after ${plural(stallRounds, 'round')} without progress` : '';
  const most =
    mostTurns === null
      ? (mostCalls ?? 'no limit; set one with --max-rounds or --max-calls')
      : `${Math.min(mostTurns, mostCalls ?? mostTurns)}, or ${mostCalls ?? ''} if every turn needs all its repairs and retries`;
  for (const warning of plan.warnings) context.note(`Warning: ${warning}`);
  context.print(
    [
      formatTable([
        ...seats.map(({ title, agent }) => [title, named(agent)]),
        ['Facilitator', named(facilitator) + (research ? ', after reading the project' : '')],
      ]),
      formatTable([
        [
          'Topic and brief:',
          `${plan.sharedBytes.toLocaleString('en-US')} bytes in every seat's prompt`,
        ],
        ['Rounds:', `${maxRounds === null ? 'no cap' : `at most ${maxRounds}`}${stall}`],
        ['Calls per round:', `${plan.callsPerRound} (${seats.length} seats and a merge)`],
        ['Fewest calls:', `${plan.fewestCalls}, for consensus in round 2`],
        ['Most calls:', String(most)],
      ]),
      'This was a dry run. No agent was called.',
    ].join('\n\n'),
  );
}
