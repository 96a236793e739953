import { existsSync } from 'node:fs';
import path from 'node:path';
import { nodeHost } from '@plenum/adapters';
import { need, UsageError } from '@plenum/adapters/library';
import { messageOf } from '@plenum/core/text';
import { Command, type Option } from 'commander';
import { z } from 'zod';
import { commaList, optionOf, pairs, repeated, withFlags } from '../shell/run-flags.js';
import type { Flag, FlagDetails } from '../shell/run-flags.js';

// A tool takes its command's flags, with `--max-cost` as `max_cost`.

const LIST_PARSERS: unknown[] = [commaList, repeated, pairs];
const AGENTS =
  'Roster ids or adapters, such as claude or codex. Each "manual" is an agent whose turns you take with next and submit';

interface Argument extends FlagDetails {
  name: string;
  option: Option;
}

/** The flags that a tool offers. One that takes a path must be marked as `input` or `output`. */
function argumentsOf(flags: readonly Flag[]): Argument[] {
  return flags.flatMap((flag) => {
    const [usage, , details = {}] = flag;
    const option = optionOf(flag);
    const isOffered = details.tool ?? !/<(?:file|path|dir)>/.test(usage);
    return isOffered ? { ...details, option, name: option.name().replaceAll('-', '_') } : [];
  });
}

/**
 * The schema of a tool's arguments. The key of each list of flags is its protocol, or `''` for all.
 */
export function shapeOf(flagsByProtocol: Record<string, readonly Flag[]>) {
  const shape: Record<string, z.ZodType> = {};
  for (const [protocol, flags] of Object.entries(flagsByProtocol)) {
    for (const argument of argumentsOf(flags)) {
      const { name, option } = argument;
      const said = option.description.replace(', or - for stdin', '');
      const help = said && (protocol && `${protocol}: `) + said;
      const earlier = shape[name]?.description ?? noteOn(argument);
      const description = [earlier, help].filter(Boolean).join('. ');
      shape[name] = schemaOf(argument).optional().describe(description);
    }
  }
  return shape;
}

function schemaOf({ name, option, parse, tool }: Argument): z.ZodType {
  if (!option.required) return z.boolean();
  if (option.argChoices) return z.enum(option.argChoices);
  if (/<(?:n|usd)>/.test(option.flags))
    return takesNone(option) ? z.number().or(z.literal('none')) : z.number();
  if (!LIST_PARSERS.includes(parse)) return z.string();
  const mayBeEmpty = name === 'agents' || tool === 'input';
  const list = z.array(z.string());
  return (mayBeEmpty ? list : list.min(1)).or(z.string());
}

function takesNone({ parseArg }: Option): boolean {
  try {
    return parseArg?.<unknown>('none', undefined) === Infinity;
  } catch {
    return false;
  }
}

function noteOn({ name, tool, parse }: Argument): string | undefined {
  if (name === 'agents') return AGENTS;
  if (tool === 'input') return 'A path in the project';
  if (tool === 'output') return `A new ${extensionOf(name)} file in the project`;
  return parse === pairs ? 'Each as KEY=VALUE' : undefined;
}

/** A tool's arguments, as the command parses its flags. `owner` is named in an error. */
export function flagsOf(owner: string, flags: readonly Flag[], input: object, root: string) {
  const offered = argumentsOf(flags);
  const words = Object.entries(input).flatMap(([name, given]: [string, unknown]) => {
    const argument = offered.find((it) => it.name === name);
    if (!argument)
      throw unknownArgument(
        owner,
        name,
        offered.map((it) => it.name),
      );
    const { option, tool } = argument;
    const flag = `--${option.name()}`;
    if (!option.required) return given ? [flag] : [];
    const isPath = tool === 'input' || tool === 'output';
    const values = [given].flat().map(String);
    return values.map((value) => `${flag}=${isPath ? checkedPath(root, value, argument) : value}`);
  });
  const command = new Command().exitOverride().configureOutput({ outputError: () => undefined });
  try {
    return withFlags(command, flags).parse(words, { from: 'user' }).opts<Record<string, unknown>>();
  } catch (cause) {
    const message = messageOf(cause)
      .replace(/^error: /, '')
      .replace(/option '--([\w-]{1,40})[^']{0,40}'/g, (_, name: string) =>
        name.replaceAll('-', '_'),
      );
    throw new UsageError('USAGE', message, { next: 'Mend it, and call again.', cause });
  }
}

export function unknownArgument(owner: string, name: string, known: readonly string[]): UsageError {
  const letters = (text: string): string => text.toLowerCase().replace(/[-_]/g, '');
  const meant = known.find((it) => letters(it) === letters(name));
  return new UsageError('USAGE', `${owner} takes no ${name}.`, {
    next: meant ? `Call it ${meant}.` : `Leave it out. It takes ${known.join(', ')}.`,
  });
}

/** The caller is a model, which may be misled into naming any file. */
function checkedPath(root: string, given: string, { name, tool }: Argument): string {
  // This also keeps `-` from meaning standard input, which carries the client's messages.
  const file = path.resolve(root, given);
  need(nodeHost, 'files', 'MCP').checkConfined(root, file, tool === 'input' ? 'read' : 'write');
  const extension = extensionOf(name);
  if (tool === 'input' || (file.endsWith(extension) && !existsSync(file))) return file;
  throw new UsageError('USAGE', `The output ${file} exists, or does not end in ${extension}.`, {
    next: `Name a new ${extension} file.`,
  });
}

const extensionOf = (name: string): string => (name === 'sarif' ? '.sarif' : '.md');
