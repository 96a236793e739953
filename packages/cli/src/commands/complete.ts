import { listRuns } from '@plenum/adapters/library';
import type { Argument, Command, Option } from 'commander';
import { PROTOCOLS } from '../protocols/index.js';
import { openOptions } from '../runs/pick-run.js';
import { createContext, type Context, type LoadProgram } from '../shell/context.js';

type Candidate = readonly [word: string, help?: string];

/** A shell would run or expand anything else, and a repository chooses its ideas' names. */
const PLAIN_WORD = /^[\p{L}\p{N}_.:+-]+$/u;

/** Prints what the last of the words may become. The shells' completion scripts call it. */
export function register(command: Command, context: Context, load: LoadProgram): void {
  command.argument('[words...]').action(async (words: string[]) => {
    // Bash splits `--track=fast` at the sign.
    const before = words.slice(0, -1).filter((word) => word !== '=');
    const typed = words.at(-1)?.replace(/^=$/, '') ?? '';
    const dir = before.includes('--dir') ? before[before.indexOf('--dir') + 1] : undefined;
    const project = dir === undefined ? context : createContext(context, { dir });
    for (const [word, help = ''] of await candidates(project, before, typed, load)) {
      if (word.startsWith(typed) && PLAIN_WORD.test(word)) context.print(`${word}\t${help}`);
    }
  });
}

async function candidates(
  context: Context,
  before: readonly string[],
  typed: string,
  load: LoadProgram,
): Promise<Candidate[]> {
  let command = await load();
  let awaitsValue: Option | undefined;
  let position = 0;
  for (const word of before) {
    const sub = command.commands.find((it) => it.name() === word);
    if (awaitsValue) awaitsValue = undefined;
    else if (word.startsWith('-')) {
      awaitsValue = optionsOf(command).find(({ long, required }) => required && long === word);
    } else if (!sub) position++;
    else if (command.parent) command = sub;
    else command = (await load(word)).commands.find((it) => it.name() === word) ?? sub;
  }

  if (awaitsValue)
    return valuesOf(context, awaitsValue, /<(\w{1,20})>/.exec(awaitsValue.flags)?.[1]);
  if (typed.startsWith('-')) return optionsOf(command).map((it) => [it.long ?? '', it.description]);
  const subs = command.createHelp().visibleCommands(command);
  if (subs.length > 0) return subs.map((it) => [it.name(), it.description()]);
  const argument = command.registeredArguments[position];
  return argument ? valuesOf(context, argument, argument.name()) : [];
}

function optionsOf(command: Command): Option[] {
  const help = command.createHelp();
  return [...help.visibleOptions(command), ...help.visibleGlobalOptions(command)];
}

async function valuesOf(context: Context, { argChoices }: Option | Argument, name = '') {
  if (argChoices) return argChoices.map((choice): Candidate => [choice]);
  if (name === 'protocol') return Object.keys(PROTOCOLS).map((protocol): Candidate => [protocol]);
  if (name !== 'run' && name !== 'slug') return [];
  const runs = await listRuns(openOptions(context));
  return runs.map(({ reference, protocol }): Candidate => [reference, protocol ?? '']);
}
