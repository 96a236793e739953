import { UsageError } from '@plenum/core';
import * as exported from '@plenum/core/machines';
import type { Command } from 'commander';
import { StateMachine, type AnyStateMachine } from 'xstate';
import type { Context } from '../shell/context.js';
import { mermaidChart } from '../views/chart.js';

export function register(command: Command, context: Context): void {
  const machines = Object.values<unknown>(exported).filter(
    (value): value is AnyStateMachine => value instanceof StateMachine,
  );
  const names = machines.map(({ id }) => id).join(', ');
  command.argument('<protocol>', names).action((protocol: string) => {
    const machine = machines.find(({ id }) => id === protocol);
    if (!machine) {
      throw new UsageError('UNKNOWN_PROTOCOL', `There is no protocol "${protocol}".`, {
        next: `Choose one of: ${names}.`,
      });
    }
    const mermaid = mermaidChart(machine);
    if (context.json) context.printJson({ schemaVersion: 1, protocol, mermaid });
    else context.print(mermaid);
  });
}
