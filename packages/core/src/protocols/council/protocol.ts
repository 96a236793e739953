import { defineProtocol, type DefinedProtocol } from '../../runtime/define-protocol.js';
import type { RunPorts } from '../../runtime/definition.js';
import type { CouncilInput } from './context.js';
import { digest } from './digest.js';
import { councilMachine, phaseOf } from './machine.js';
import { latestSummary } from './minutes.js';
import { OPTIONS, type CouncilOptions } from './options.js';
import { prepare, type CouncilPlan } from './prepare.js';
import type { CouncilScope } from './record.js';
import { documents, result, type CouncilResult } from './result.js';
import type { SeatTask } from './tasks.js';
import { briefTurn } from './turns/brief.js';
import { mergeTurn } from './turns/merge.js';
import { positionTurn } from './turns/position.js';
import { voteTurn } from './turns/vote.js';
import { verify } from './verify.js';

/** Holds a Delphi council on a topic, until every seat agrees or the run pauses. */
export const council: DefinedProtocol<
  typeof councilMachine,
  CouncilOptions,
  CouncilResult,
  Awaited<ReturnType<typeof prepare>>,
  RunPorts<CouncilInput>,
  SeatTask<'position'> | SeatTask<'vote'>
> = defineProtocol({
  name: 'council',
  version: 1,
  machine: councilMachine,
  turns: { brief: briefTurn, position: positionTurn, merge: mergeTurn, vote: voteTurn },
  options: OPTIONS,
  prepare,
  phase: phaseOf,
  async publish(_task, scope: CouncilScope) {
    if (scope.hasListener === false) return;
    const summary = await latestSummary(scope);
    scope.emit({ event: 'round_completed', round: scope.context.round, summary });
  },
  documents,
  result,
  subject: ({ context, texts }) => texts.get(context.topic),
  digest,
  verify,
});

/** What `council` would do with these options. It checks them, calls nobody and writes nothing. */
export async function planCouncil(options: CouncilOptions): Promise<CouncilPlan> {
  const { forecast, warnings } = await council.prepare(options);
  return { ...forecast, warnings };
}
