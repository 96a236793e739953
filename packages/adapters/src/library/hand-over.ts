import { PlenumError } from '@plenum/core';
import type { RunPlan } from './conduct.js';
import type { RunOptions } from './run-options.js';

/** A run that is put together, with the options that its call would have conducted it with. */
export interface Prepared {
  plan: RunPlan;
  options: RunOptions;
}

// A symbol survives the spreading of options, and is no part of their public type.
const HAND_OVER = Symbol('hand over');

class HandOver extends Error {
  readonly prepared: Prepared;

  constructor(prepared: Prepared) {
    super('The run was handed to another host.');
    this.prepared = prepared;
  }
}

/** Takes the call of any protocol up to where it would be conducted, for a host that does so itself. */
export async function prepareOnly(
  call: (options: RunOptions) => Promise<unknown>,
  options: RunOptions,
): Promise<Prepared> {
  const marked = { ...options, [HAND_OVER]: true };
  try {
    await call(marked);
  } catch (error) {
    if (error instanceof HandOver) return error.prepared;
    throw error;
  }
  throw new PlenumError('NOT_A_PROTOCOL', 'The call returned without handing over a run.', {
    next: 'Pass parley, council, decide or the result of defineProtocol.',
  });
}

/** Leaves the call here, if it is one of `prepareOnly`. */
export function handOverIfAsked(plan: unknown, options: RunOptions): void {
  const { [HAND_OVER]: isAsked, ...rest } = options as RunOptions & { [HAND_OVER]?: true };
  if (isAsked) throw new HandOver({ plan: plan as RunPlan, options: rest });
}
