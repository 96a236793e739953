import type { ParleyPlan } from '@plenum/adapters/library';
import { MOST_ATTEMPTS } from '@plenum/core';
import type { Context } from '../shell/context.js';
import { formatTable } from '../views/format.js';

/** What `run --dry-run` says: who would be called, and how often. */
export function showPlan(context: Context, planned: ParleyPlan): void {
  const { slug, track, fewestCalls: least, mostTurns: most } = planned;
  const agents = planned.agents.map(({ id, adapter, model }) => ({ id, adapter, model }));
  if (context.json) {
    const calls = { calls_per_round: agents.length, least_calls: least, most_calls: most };
    const plan = { protocol: 'parley', slug, track, agents, ...calls };
    context.printJson({ schemaVersion: 1, ...plan, most_attempts_per_call: MOST_ATTEMPTS });
    return;
  }
  const rows = [
    ['Idea:', `${slug}, on the ${track} track`],
    ...agents.map(({ id, adapter, model }) => [
      'Agent:',
      `${id} (${adapter}${model ? `, ${model}` : ''})`,
    ]),
    [
      'Calls:',
      `${agents.length} a round; ${least} in all if nobody objects, ${most} at this track's caps`,
    ],
    ['Retries:', `a call that fails is made up to ${MOST_ATTEMPTS} times; --max-calls counts each`],
  ];
  context.print(`${formatTable(rows)}\n\nNothing was called or changed.`);
}
