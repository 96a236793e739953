import { pending } from '../engine/owing.js';
import { defineProtocol, type Protocol } from '../engine/protocol.js';
import type { ReportTask } from './duties.js';
import { councilMachine, type CouncilSnapshot } from './machine.js';
import { latestSummary, writeMinutes } from './minutes.js';
import type { CouncilPorts } from './record.js';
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
    if ((task as ReportTask).report === 'outcome') {
      await scope.ports.saveMinutes?.(await writeMinutes(scope));
    }
    const summary = await latestSummary(scope);
    scope.emit({ event: 'round_completed', round: scope.context.round, summary });
  },
  async onPause(pause, scope) {
    await scope.ports.saveMinutes?.(await writeMinutes(scope, pause));
  },
});
