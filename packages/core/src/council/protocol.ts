import { pending } from '../engine/owing.js';
import type { Pause } from '../engine/pause.js';
import { defineProtocol, type Protocol } from '../engine/protocol.js';
import type { ReportTask } from './duties.js';
import { councilMachine, type CouncilSnapshot } from './machine.js';
import { latestSummary, writeMinutes } from './minutes.js';
import { readBrief, type CouncilPorts, type CouncilScope } from './record.js';
import { briefTurn } from './turns/brief.js';
import { mergeTurn } from './turns/merge.js';
import { positionTurn } from './turns/position.js';
import { voteTurn } from './turns/vote.js';

export const councilProtocol: Protocol<CouncilSnapshot, CouncilPorts> = defineProtocol<
  typeof councilMachine,
  CouncilPorts
>({
  name: 'council',
  machine: councilMachine,
  pending,
  phase: ({ tags, context }) => ({ phase: [...tags].join(), round: context.round }),
  turns: { brief: briefTurn, position: positionTurn, merge: mergeTurn, vote: voteTurn },
  load: ({ input }) => input,
  async publish(task, scope) {
    if ((task as ReportTask).report === 'outcome') await savePapers(scope);
    const summary = await latestSummary(scope);
    scope.emit({ event: 'round_completed', round: scope.context.round, summary });
  },
  onPause: (pause, scope) => savePapers(scope, pause),
});

async function savePapers(scope: CouncilScope, pause?: Pause): Promise<void> {
  await scope.ports.save?.({
    minutes: await writeMinutes(scope, pause),
    brief: await readBrief(scope),
  });
}
