import type { Command } from 'commander';
import { pickRun, refuseInsideTurn } from '../runs/pick-run.js';
import type { Context } from '../shell/context.js';
import { readTextArgument } from '../shell/input.js';
import { showStanding } from '../views/standing.js';

export function register(command: Command, context: Context): void {
  command
    .argument('<run>', "an idea's slug, a run id or a run directory")
    .option('--note <text>', 'a note for later turns, which asks for no rework, or - for stdin')
    .action(async (name: string, flags: { note?: string }) => {
      refuseInsideTurn(context, 'approve');
      const run = await pickRun(context, name);
      const note =
        flags.note === undefined ? undefined : await readTextArgument(context, flags.note, 'note');
      const done = note === undefined ? 'Approved.' : 'Approved, with your note on record.';
      showStanding(context, await run.approve({ note }), done);
    });
}
