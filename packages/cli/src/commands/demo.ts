import { UsageError } from '@plenum/adapters/library';
import type { Command } from 'commander';
import { SCENARIOS } from '../demo/scenario.js';
import { buildStage } from '../demo/stage.js';
import type { Context } from '../shell/context.js';
import { main } from '../shell/main.js';
import { RUN_FLAGS, withFlags } from '../shell/run-flags.js';

export function register(command: Command, context: Context): void {
  const protocols = Object.keys(SCENARIOS).join(', ');
  command.argument('[protocol]', protocols, 'parley');
  // The viewer's own flags go on to the command that the demo runs.
  const passedOn = [...(context.json ? ['--json'] : []), ...(context.debug ? ['--debug'] : [])];
  for (const name of withFlags(command, RUN_FLAGS).options.map((option) => option.name())) {
    command.on(`option:${name}`, (value?: string) =>
      passedOn.push(`--${name}`, ...(value ? [value] : [])),
    );
  }
  command.action(async (protocol: string) => {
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

    const args = [...scenario.args, '--dir', stage.cwd, ...passedOn];
    context.exitCode = await main(args, { ...context, ...stage });

    const tell = context.json ? context.note : context.print;
    tell(`\nThe agents were scripted; everything else was real. The files are in ${stage.cwd}`);
    tell(`With real agents, in your own project:\n\n  ${scenario.tryIt}`);
  });
}
