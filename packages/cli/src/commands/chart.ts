import { UsageError } from '@plenum/adapters/library';
import type { Command } from 'commander';
import { PROTOCOLS, tableOf } from '../protocols/index.js';
import { show, type Context } from '../shell/context.js';
import { mermaidChart } from '../views/chart.js';

export function register(command: Command, context: Context): void {
  const builtIn = Object.keys(PROTOCOLS);
  command.argument('<protocol>', builtIn.join(', ')).action(async (protocol: string) => {
    const own = context.protocols.find((it) => it.protocol === protocol);
    const machine = (own ?? (await tableOf(protocol))?.protocol)?.machine;
    if (!machine) {
      const names = new Set([...builtIn, ...context.protocols.map((it) => it.protocol)]);
      throw new UsageError('UNKNOWN_PROTOCOL', `There is no protocol "${protocol}".`, {
        next: `Choose one of: ${[...names].join(', ')}. Name the module of your own with --protocol.`,
      });
    }
    const mermaid = mermaidChart(machine);
    show(context, { schemaVersion: 1, protocol, mermaid }, mermaid);
  });
}
