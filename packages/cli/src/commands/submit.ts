import type { RunStatus } from '@plenum/adapters/library';
import type { Command } from 'commander';
import { pickRun } from '../runs/pick-run.js';
import { isAboutTheReply, isInTurn, submitInTurn } from '../runs/submit-in-turn.js';
import type { Context } from '../shell/context.js';
import { readFileArgument } from '../shell/input.js';
import { showStanding, statusJson } from '../views/standing.js';

type Flags = Partial<Record<'turn' | 'run' | 'verdictFile' | 'schema' | 'out', string>>;

export function register(command: Command, context: Context): void {
  command
    .argument('[file]', 'the reply, or - for standard input', '-')
    .option('--turn <id>', 'the turn, as `next` names it (default: the only one)')
    .option('--run <run>', 'a slug, a run id or a run directory (default: the one that waits)')
    .optionsGroup("During an agent's own turn:")
    .option('--verdict-file <file>', 'the same as the argument')
    .option('--schema <file>', 'the JSON Schema to check (default: $CONSENSUS_SUBMIT_SCHEMA)')
    .option('--out <file>', 'where to leave the reply (default: $CONSENSUS_SUBMIT_FILE)')
    .action(async (argument: string, flags: Flags) => {
      const file = flags.verdictFile ?? argument;
      await (isInTurn(context, flags) ? submitInTurn : submitFromOutside)(context, file, flags);
    });
}

async function submitFromOutside(context: Context, file: string, flags: Flags): Promise<void> {
  const waits = ({ owed }: RunStatus): boolean =>
    owed.some(({ id, manual }) => manual && id === (flags.turn ?? id));
  const run = await pickRun(context, flags.run, waits);
  const submission = await readFileArgument(context, file, 'reply').then(
    (reply) => run.submit(reply, flags.turn),
    async (error: unknown) => {
      if (!isAboutTheReply(error)) throw error;
      const refusal = { turn: flags.turn ?? null, accepted: false, problems: [error.message] };
      return { ...(await run.status()), ...refusal };
    },
  );
  if (submission.accepted) {
    showStanding(context, submission, `Accepted: ${submission.turn ?? ''}`);
    return;
  }

  context.exitCode = 1;
  if (context.json) context.printJson(statusJson(context, submission));
  const problems = submission.problems.map((problem) => `- ${problem}`).join('\n');
  context.note(
    `The reply was not accepted (INVALID_REPLY):\n${problems}\nMend it and submit it again.`,
  );
}
