import { InterruptedError } from '@plenum/adapters/library';
import type { Context } from '../shell/context.js';

/** Clack's prompts draw on stderr, which leaves stdout to results. */
export function terminalOf({ stdin, stderr, signal }: Context) {
  return { input: stdin, output: stderr, signal };
}

/** The user's answer to one of Clack's prompts. Esc and Ctrl-C end the command. */
export async function ask<TOptions, TValue>(
  context: Context,
  prompt: (options: TOptions) => Promise<TValue>,
  options: NoInfer<TOptions>,
): Promise<Exclude<TValue, symbol>> {
  const value = await prompt({ ...terminalOf(context), ...options });
  if (typeof value !== 'symbol') return value as Exclude<TValue, symbol>;
  throw Object.assign(new InterruptedError(), { message: 'Cancelled before anything was done.' });
}

/** A question to which a bare Enter says no. */
export async function confirmed(context: Context, message: string): Promise<boolean> {
  const { confirm } = await import('@clack/prompts');
  return ask(context, confirm, { message, initialValue: false });
}
