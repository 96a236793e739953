import { existsSync } from 'node:fs';
import path from 'node:path';
import { nodeHost } from '@plenum/adapters';
import { need, UsageError } from '@plenum/adapters/library';
import { messageOf } from '@plenum/core/text';
import { Command } from 'commander';
import { z } from 'zod';
import { optionOf, withFlags, type Flag } from '../shell/run-flags.js';

const TYPES = {
  agents: z.array(z.string()),
  names: z.array(z.string()).min(1),
  inputs: z.array(z.string()),
  text: z.string(),
  output: z.string(),
  count: z.number().int().positive(),
  amount: z.number().positive(),
  switch: z.boolean(),
};

const NOTES: Partial<Record<keyof typeof TYPES, string>> = {
  agents:
    'Roster ids or adapters, such as claude or codex. Each "manual" is an agent whose turns you take with next and submit',
  inputs: 'Files or folders of the project',
  output: 'A new .md file in the project',
};

/** The flags that a tool offers, each with the name of its argument. */
function offered(flags: readonly Flag[]) {
  return flags.flatMap((flag) => {
    const [option, type] = [optionOf(flag), flag[2]?.tool];
    const name = type === 'agents' ? type : option.name().replaceAll('-', '_');
    return type ? { name, type, option } : [];
  });
}

/** The schema of a tool's arguments, from flags by their protocol. Those of every run have none. */
export function shapeOf(flagsByProtocol: Record<string, readonly Flag[]>) {
  const shape: Record<string, z.ZodType> = {};
  for (const [protocol, flags] of Object.entries(flagsByProtocol)) {
    for (const { name, type, option } of offered(flags)) {
      const schema: z.ZodType = option.argChoices ? z.enum(option.argChoices) : TYPES[type];
      const help = (protocol && `${protocol}: `) + option.description;
      const earlier = shape[name]?.description ?? NOTES[type];
      shape[name] = schema.optional().describe(earlier ? `${earlier}. ${help}` : help);
    }
  }
  return shape;
}

/** A tool's arguments, as the command would have parsed its flags. `owner` is named in an error. */
export function flagsOf(owner: string, flags: readonly Flag[], input: object, root: string) {
  const parsed: Record<string, unknown> = withFlags(new Command(), flags).opts();
  for (const [name, given] of Object.entries(input) as [string, unknown][]) {
    const { option, type } = offered(flags).find((it) => it.name === name) ?? {};
    if (!option)
      throw new UsageError('USAGE', `${owner} takes no ${name}.`, { next: 'Leave it out.' });
    const key = option.attributeName();
    for (const value of [given].flat()) {
      if (type === 'inputs' || type === 'output') checkPath(root, String(value), type);
      try {
        parsed[key] = option.parseArg ? option.parseArg(String(value), parsed[key]) : value;
      } catch (cause) {
        throw new UsageError('USAGE', `${name} is invalid.`, { next: messageOf(cause) });
      }
    }
  }
  return parsed;
}

/** The caller is a model, which may be misled into naming any file. */
function checkPath(root: string, given: string, type: 'inputs' | 'output'): void {
  const file = path.resolve(root, given);
  need(nodeHost, 'files', 'MCP').checkConfined(root, file, type === 'inputs' ? 'read' : 'write');
  if (type === 'inputs' || (file.endsWith('.md') && !existsSync(file))) return;
  throw new UsageError('USAGE', `The output ${file} exists, or is not markdown.`, {
    next: 'Name a new .md file.',
  });
}
