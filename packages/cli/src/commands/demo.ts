import { UsageError } from '@plenum/core';
import type { Command } from 'commander';
import { SCENARIOS } from '../demo/scenario.js';
import { buildStage } from '../demo/stage.js';
import type { Context } from '../shell/context.js';
import { main } from '../shell/main.js';
import { withRunFlags, type RunFlags } from '../shell/run-flags.js';

export function register(command: Command, context: Context): void {
  const protocols = Object.keys(SCENARIOS).join(', ');
  command.argument('[protocol]', protocols, 'parley');
  withRunFlags(command).action(async (protocol: string, flags: RunFlags) => {
    const scenario = Object.hasOwn(SCENARIOS, protocol) ? await SCENARIOS[protocol]?.() : undefined;
    if (!scenario) {
      throw new UsageError('UNKNOWN_PROTOCOL', `There is no demo of "${protocol}".`, {
        next: `Choose one of: ${protocols}.`,
      });
    }
    const stage = await buildStage(context, protocol, scenario);
    const typed = scenario.args.map((arg) =>
      /^[\w./,=:-]+$/.test(arg) ? arg : JSON.stringify(arg),
    );
    context.note('The agents in this demo are scripted subprocesses. No model is called.');
    context.note(`${scenario.intro}\n\n$ plenum ${typed.join(' ')}\n`);

    context.exitCode = await main(
      [...scenario.args, '--dir', stage.cwd, ...passedOn(context, flags)],
      {
        ...context,
        ...stage,
      },
    );

    const tell = context.json ? context.note : context.print;
    tell(`\nThe agents were scripted; everything else was real. The files are in ${stage.cwd}`);
    tell(`With real agents, in your own project:\n\n  ${scenario.tryIt}`);
  });
}

/** The viewer's own flags, for the command that the demo runs. */
function passedOn({ json, debug }: Context, flags: RunFlags): string[] {
  const { timeout, maxCalls, maxCost, maxWallClock, dryRun } = flags;
  return [
    json && '--json',
    debug && '--debug',
    dryRun && '--dry-run',
    timeout && `--timeout=${timeout}ms`,
    maxCalls && `--max-calls=${maxCalls}`,
    maxCost && `--max-cost=${maxCost}`,
    maxWallClock && `--max-wall-clock=${maxWallClock}ms`,
  ].filter((flag) => typeof flag === 'string');
}
