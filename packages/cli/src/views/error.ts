import os from 'node:os';
import { inspect } from 'node:util';
import { InterruptedError, PlenumError } from '@plenum/adapters/library';
import { messageOf } from '@plenum/core/text';
import { noteColumnsOf, type Context } from '../shell/context.js';
import { withModules } from '../shell/protocol-modules.js';
import { wrap } from './fit.js';

/** Tells the user the cause, the code and the next step. Returns the exit code. */
export function reportError(context: Context, thrown: unknown): number {
  const error = explained(thrown, context.signal.aborted);
  const { code, message } = error;
  const { next } = withModules(context, { next: error.next });
  const exitCode = error instanceof InterruptedError ? exitCodeOf(context.signal) : error.exitCode;
  if (context.json && !context.ended) {
    const at = new Date().toISOString();
    context.printJson({ event: 'error', code, exit_code: exitCode, message, next, at });
  }
  const text = `${message.trimEnd().replace(/\.$/, '')} (${code}).${next ? `\n${next}` : ''}`;
  context.note(wrap(text, noteColumnsOf(context)));
  if (context.debug) context.note(inspect(thrown));
  return exitCode;
}

/** Any thrown value as a `PlenumError`, with a code and a next step. */
export function explained(thrown: unknown, interrupted: boolean): PlenumError {
  if (thrown instanceof InterruptedError) return thrown;
  if (interrupted) return new InterruptedError();
  if (thrown instanceof PlenumError) return thrown;
  const isSystemError = (thrown as NodeJS.ErrnoException | undefined)?.syscall !== undefined;
  return isSystemError
    ? new PlenumError('SYSTEM_ERROR', messageOf(thrown), {
        next: 'Check that path, its permissions and the free space, then try again.',
      })
    : new PlenumError('UNEXPECTED_ERROR', messageOf(thrown), {
        next: 'Run it again with --debug, and report what it prints. Accepted turns are saved.',
      });
}

export function exitCodeOf({ reason }: AbortSignal): number {
  const signals: Partial<Record<string, number>> = os.constants.signals;
  return 128 + (signals[String(reason)] ?? os.constants.signals.SIGINT);
}
