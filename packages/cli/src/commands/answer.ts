import type { Command } from 'commander';
import { pickRun, refuseInsideTurn } from '../runs/pick-run.js';
import type { Context } from '../shell/context.js';
import { readTextArgument } from '../shell/input.js';
import { showStanding } from '../views/standing.js';

interface Flags {
  choice?: string;
  question?: string;
}

export function register(command: Command, context: Context): void {
  command
    .argument('<run>', "an idea's slug, a run id or a run directory")
    .argument('[text]', 'your words, or - to read them from standard input')
    .option('--choice <id>', "one of the open question's choices (default: the first)")
    .option('--question <id>', 'which question, where several are open')
    .action(async (name: string, argument: string | undefined, { choice, question }: Flags) => {
      refuseInsideTurn(context, 'answer');
      const run = await pickRun(context, name);
      const text =
        argument === undefined ? undefined : await readTextArgument(context, argument, 'answer');
      const status = await run.answer({ text, choice, question });
      const done =
        status.choice === null
          ? 'No question was open, so your words are direction for the turns to come.'
          : `Answered: ${status.choice}.`;
      showStanding(context, status, done);
    });
}
