import type { AnswerTo } from '@plenum/adapters/library';
import type { Command } from 'commander';
import { allTables } from '../protocols/index.js';
import { pickRun, refuseInsideTurn } from '../runs/pick-run.js';
import type { Context } from '../shell/context.js';
import { readTextArgument } from '../shell/input.js';
import { optionOf } from '../shell/run-flags.js';
import { showStanding } from '../views/standing.js';

type Flags = Pick<AnswerTo, 'choice' | 'question'>;

export async function register(command: Command, context: Context): Promise<void> {
  const special = (await allTables()).flatMap(({ protocol, answers = [] }) =>
    answers.map((it) => ({ ...it, protocol: protocol.protocol, option: optionOf(it.flag) })),
  );
  for (const { option } of special) command.addOption(option.conflicts(['choice', 'question']));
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
      let answer: AnswerTo = { text, choice, question };
      for (const own of special) {
        const value = command.getOptionValue(own.option.attributeName()) as string | undefined;
        if (value === undefined) continue;
        if (own.protocol !== run.protocol)
          command.error(`--${own.option.name()} does not apply to a ${run.protocol} run.`);
        answer = own.answer(value, text);
      }
      const status = await run.answer(answer);
      const done =
        status.choice === null
          ? 'No question was open, so your words are direction for the turns to come.'
          : `Answered: ${status.choice}.`;
      showStanding(context, status, done);
    });
}
