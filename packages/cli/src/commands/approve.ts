import type { Command } from 'commander';
import { pickRun, refuseInsideTurn } from '../runs/pick-run.js';
import type { Context } from '../shell/context.js';
import { showStanding } from '../views/standing.js';

export function register(command: Command, context: Context): void {
  command
    .argument('<run>', "an idea's slug, a run id or a run directory")
    .action(async (name: string) => {
      refuseInsideTurn(context, 'approve');
      const run = await pickRun(context, name);
      showStanding(context, await run.approve(), 'Approved.');
    });
}
