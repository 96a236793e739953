import type { OpenOptions } from '@plenum/adapters/library';
import type { Command } from 'commander';
import { trustCommands } from '../agents/index.js';
import { pickRun, rememberVisit } from '../runs/pick-run.js';
import type { Context } from '../shell/context.js';
import { withModules } from '../shell/protocol-modules.js';
import { routineApproval } from '../shell/watch-run.js';
import { formatPhase } from '../views/format.js';
import { showStanding } from '../views/standing.js';

export function register(command: Command, context: Context): void {
  command
    .argument('[run]', 'a slug, a run id or a run directory (default: the one unfinished run)')
    .option('--agent <id>', "only this agent's turns")
    .action(async (name: string | undefined, { agent }: { agent?: string }) => {
      const options: OpenOptions = {
        trust: (commands) => trustCommands(context, commands),
        onQuestion: (question) => routineApproval(context, question),
      };
      const run = await pickRun(context, name, ({ finished }) => !finished, options);
      rememberVisit(context, run);
      const status = await run.next({ takeOver: context.yes });
      const turns = status.turns.filter((turn) => agent === undefined || turn.agent === agent);
      const shown = { ...status, turns };
      if (context.json || turns.length === 0) {
        showStanding(context, shown);
        return;
      }

      for (const { id, agent, kind, round, prompt } of turns) {
        context.print(
          `===== Turn ${id} (${agent}: ${formatPhase({ phase: kind, round })}) =====\n`,
        );
        context.print(`${prompt.trimEnd()}\n`);
      }
      const next =
        'Hand each reply in with `plenum submit --turn ID FILE`; add --run if several wait.';
      context.note(withModules(context, { next }).next);
    });
}
