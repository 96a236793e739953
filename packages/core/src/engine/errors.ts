import { isObject } from './json.js';

export interface PlenumErrorOptions {
  /** What the user should do about it, as one sentence. */
  next?: string;
  cause?: unknown;
}

/** A failure with a stable `code`, a cause in plain words and a next step. Nothing was lost. */
export class PlenumError extends Error {
  override readonly name: string = 'PlenumError';
  readonly exitCode: number = 1;
  readonly code: string;
  readonly next: string | undefined;

  constructor(code: string, message: string, options: PlenumErrorOptions = {}) {
    super(message, { cause: options.cause });
    this.code = code;
    this.next = options.next;
  }
}

/** Wrong usage or bad input, found before any agent was called. */
export class UsageError extends PlenumError {
  override readonly name = 'UsageError';
  override readonly exitCode = 2;
}

/** A port cannot go on until the user does something. A run that meets this pauses. */
export class PausedError extends PlenumError {
  override readonly name = 'PausedError';
  override readonly exitCode = 3;
}

/** The run's signal was aborted. Its agents have stopped, and it can be resumed. */
export class InterruptedError extends PlenumError {
  override readonly name = 'InterruptedError';
  override readonly exitCode = 130;

  constructor(options: PlenumErrorOptions = {}) {
    super('INTERRUPTED', 'The run was interrupted. Every accepted turn is saved.', options);
  }
}

/**
 * Makes `instanceof` hold across copies of Plenum. The bin bundles one, and a module that it loads
 * imports another.
 */
function brand(type: { prototype: object }, name: string): void {
  const mark = Symbol.for(`plenum.${name}`);
  Object.defineProperty(type.prototype, mark, { value: true });
  Object.defineProperty(type, Symbol.hasInstance, {
    value(this: unknown, value: unknown): boolean {
      // A subclass inherits this method, and has no mark of its own.
      if (this !== type) return Function.prototype[Symbol.hasInstance].call(this, value);
      return mark in Object(value);
    },
  });
}

brand(PlenumError, 'PlenumError');
brand(UsageError, 'UsageError');
brand(PausedError, 'PausedError');
brand(InterruptedError, 'InterruptedError');

export function messageOf(error: unknown): string {
  return isObject(error) && typeof error.message === 'string' ? error.message : String(error);
}

/** Rethrows a store's failure, so that the caller does not mistake it for a damaged run. */
export function rethrowOutage(error: unknown): void {
  if (hasCode(error, 'STORE_UNAVAILABLE', 'STORE_REFUSED', 'STORE_TOO_NEW')) throw error;
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return isObject(error) && codes.includes(String(error.code));
}
