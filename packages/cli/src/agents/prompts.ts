import { InterruptedError } from '@plenum/adapters/library';
import type { Context } from '../shell/context.js';

/** Clack's prompts draw on stderr, which leaves stdout to results. */
export function terminalOf({ stdin, stderr, signal }: Context) {
  return { input: stdin, output: stderr, signal };
}

/** The user's answer. Esc and Ctrl-C end the command. */
export async function answered<TValue>(prompt: Promise<TValue>): Promise<Exclude<TValue, symbol>> {
  const value = await prompt;
  if (typeof value !== 'symbol') return value as Exclude<TValue, symbol>;
  throw Object.assign(new InterruptedError(), { message: 'Cancelled before anything was done.' });
}

/** A question to which a bare Enter says no. */
export async function confirmed(context: Context, message: string): Promise<boolean> {
  const { confirm } = await import('@clack/prompts');
  return answered(confirm({ ...terminalOf(context), message, initialValue: false }));
}
