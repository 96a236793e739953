import type { IdeaRequest } from '@plenum/adapters/library';

/** One `--checks` is written as a plain command, and several as a list named by their commands. */
export function namedChecks(commands: readonly string[]): IdeaRequest['checks'] {
  return commands.length === 1
    ? commands[0]
    : commands.map((command) => ({ name: command, command }));
}

/** What the user typed needs no confirming, now or on a resume. */
export function typedCommands(checks: readonly string[] = [], setup?: string) {
  const commands = setup === undefined ? checks : [...checks, setup];
  return commands.map((command) => ({ source: 'the command line', command, typed: true }));
}
