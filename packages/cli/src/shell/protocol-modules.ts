import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { UsageError, type Overview } from '@plenum/adapters/library';
import { messageOf, shellWord } from '@plenum/core/text';
import type { Command } from 'commander';
import { TAKE_PROTOCOLS } from '../verbs.js';
import type { Context, NamedProtocol } from './context.js';
import { repeated } from './run-flags.js';

/** A module is code, so only this flag loads one. No stored run or configuration file can. */
export function withProtocolFlag(command: Command, context: Context): void {
  command
    .option('--protocol <module>', 'load your own protocols from this file; repeatable', repeated)
    .hook('preAction', async () => {
      context.modules = command.opts<{ protocol?: string[] }>().protocol ?? [];
      for (const file of context.modules) {
        context.protocols.push(...(await load(path.resolve(context.cwd, file))));
      }
    });
}

/** Repeats the user's `--protocol` in each command that is suggested, which would fail without it. */
export function withModules<TValue extends object>(context: Context, value: TValue): TValue {
  const flags = context.modules.map((file) => ` --protocol ${shellWord(file)}`).join('');
  const flagged = (text: string): string =>
    text.replace(/(?:^|`)plenum (\w+)/g, (command, verb: string) =>
      TAKE_PROTOCOLS.includes(verb) ? command + flags : command,
    );
  const { next, overview } = value as { next?: unknown; overview?: Overview };
  const commands = overview?.commands.map((it) => ({ ...it, command: flagged(it.command) }));
  return {
    ...value,
    ...(typeof next === 'string' && { next: flagged(next) }),
    ...(overview && { overview: { ...overview, commands } }),
  };
}

async function load(file: string): Promise<NamedProtocol[]> {
  try {
    const exported = (await import(pathToFileURL(file).href)) as { default?: object };
    // What a CommonJS module exports is its default.
    const values = [exported, exported.default ?? {}].flatMap((it) =>
      Object.values<unknown>({ ...it }),
    );
    if (values.some(isProtocol)) return values.filter(isProtocol);
    throw new Error('it exports no protocol');
  } catch (cause) {
    throw new UsageError('INVALID_PROTOCOL_MODULE', `${file} cannot be used: ${messageOf(cause)}`, {
      next: 'Name a JavaScript file that exports what `defineProtocol` or `with` returned.',
      cause,
    });
  }
}

/** By its shape, because the module has its own copies of Plenum and XState. */
function isProtocol(value: unknown): value is NamedProtocol {
  return typeof value === 'function' && 'protocol' in value && 'machine' in value;
}
