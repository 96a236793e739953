import type { Command } from 'commander';
import type { AnyTable } from '../protocols/table.js';
import { startRun } from '../runs/start-run.js';
import type { Context } from '../shell/context.js';
import { readTextArgument } from '../shell/input.js';
import { START_FLAGS, withFlags } from '../shell/run-flags.js';

/** The command that starts a run of this protocol. */
export function startCommand(table: AnyTable) {
  function register(command: Command, context: Context): void {
    if (table.argument) command.argument(...table.argument);
    withFlags(command, table.flags);
    if (table.jsonInPipes) {
      const askedForJson = context.json;
      // Set before the flags are parsed, so that a script gets their errors as JSON too.
      context.json ||= !context.stdout.isTTY;
      command.option('--text', 'print for people, although stdout is not a terminal');
      command.on('option:text', () => (context.json = askedForJson));
    }
    withFlags(command, START_FLAGS).action(async () => {
      const name = command.registeredArguments[0]?.name();
      const [given] = command.args;
      const isGiven = name !== undefined && given !== undefined;
      const text = isGiven ? await readTextArgument(context, given, name) : undefined;
      await startRun(context, table, command.opts(), text);
    });
  }
  return { register };
}
