import { UsageError } from '@plenum/adapters/library';
import { Command, CommanderError } from 'commander';
import { TAKE_PROTOCOLS, VERBS } from '../verbs.js';
import { VERSION } from '../version.js';
import { reportError } from '../views/error.js';
import { createContext, type Context, type GlobalFlags, type Host } from './context.js';
import { withProtocolFlag } from './protocol-modules.js';

/** Runs one command line, and resolves to its exit code. */
export async function main(args: readonly string[], host: Host): Promise<number> {
  let context = createContext(host, { json: args.includes('--json'), dir: '.' });
  let verb: string | undefined;
  try {
    const firstLook = withGlobalFlags(new Command());
    const { operands } = firstLook.parseOptions([...args]);
    verb = operands[0] === 'help' ? operands[1] : operands[0];
    context = createContext(host, { ...firstLook.opts<GlobalFlags>(), args });

    const program = await loadProgram(context, verb);
    if (args.length === 0) program.outputHelp();
    else await program.parseAsync(args, { from: 'user' });
    return context.exitCode;
  } catch (error) {
    if (!(error instanceof CommanderError)) return reportError(context, error);
    return error.exitCode === 0 ? 0 : reportError(context, usageError(error, verb));
  }
}

async function loadProgram(context: Context, verb?: string): Promise<Command> {
  const program = programFor(context);
  for (const [name, entry] of Object.entries(VERBS)) {
    const command = program.command(name, { hidden: !entry.summary });
    command.description(entry.summary ?? '');
    if (name !== verb) continue;
    await (await entry.load()).register(command, context, (other) => loadProgram(context, other));
    if (TAKE_PROTOCOLS.includes(name)) withProtocolFlag(command, context);
  }
  return program;
}

function programFor({ stdout, stderr }: Host): Command {
  return withGlobalFlags(new Command('plenum'))
    .description('Make several AI agents really deliberate.')
    .version(VERSION)
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      writeOut: (text) => stdout.write(text),
      writeErr: (text) => stderr.write(text),
    });
}

function withGlobalFlags(command: Command): Command {
  return command
    .exitOverride()
    .configureOutput({ outputError: () => undefined })
    .option('--dir <path>', 'the project (default: the nearest deck, else the git root)')
    .option('--json', 'print JSON: one value for a query, a line per event for a run')
    .option('-y, --yes', "accept defaults, trust the project's commands, approve routine gates")
    .option('--debug', 'show stack traces');
}

function usageError({ code, message }: CommanderError, verb = ''): UsageError {
  const problem = code === 'commander.help' ? 'a command is missing' : message;
  const sentence = problem.replace(/^error: /, '').replace(/(?<!\s)\s*\n/g, ' ');
  const help = Object.hasOwn(VERBS, verb) ? `plenum ${verb} --help` : 'plenum --help';
  return new UsageError('USAGE', sentence.charAt(0).toUpperCase() + sentence.slice(1), {
    next: `Run \`${help}\`.`,
  });
}
