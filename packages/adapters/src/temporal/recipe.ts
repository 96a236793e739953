import { PlenumError, type AnyProtocol, type RunOptions } from '@plenum/core';
import { nodeHost } from '../node/host.js';

/** The workflow decides these. */
type Hosted = 'runId' | 'runDir' | 'signal';

/** Puts a run together from a workflow's input. Make one with `recipe`. */
export type Recipe = (input: unknown, hosted: RunOptions) => Promise<unknown>;

/**
 * Says how a worker runs a protocol, built in or your own. Agents and keys stay on the worker.
 * Every activity calls `optionsFor`, which must give the same run each time.
 *
 * ```ts
 * recipe(council, (topic: string) => ({ topic, agents: [claude(), codex()] }));
 * ```
 */
export function recipe<TOptions extends RunOptions>(
  protocol: (options: TOptions) => Promise<unknown>,
  optionsFor: (
    input: never,
  ) => NoInfer<Omit<TOptions, Hosted>> | Promise<NoInfer<Omit<TOptions, Hosted>>>,
): Recipe {
  return async (input, { cwd, ...hosted }) =>
    protocol({ cwd, ...(await optionsFor(input as never)), ...hosted } as TOptions);
}

/**
 * Finds the protocol and options that a recipe calls. The host intercepts the call, so a wrapped
 * protocol works too.
 */
export function callOf(
  given: Recipe,
  input: unknown,
  hosted: RunOptions,
): Promise<{ protocol: AnyProtocol; options: RunOptions }> {
  return new Promise((resolve, reject) => {
    const takeCall = (protocol: AnyProtocol, options: RunOptions) => {
      resolve({ protocol, options });
      return new Promise<never>(() => undefined);
    };
    const next = 'Pass a built-in protocol, such as council, or the result of defineProtocol.';
    given(input, { ...hosted, host: { ...nodeHost, takeCall } }).then(() => {
      reject(new PlenumError('NOT_A_PROTOCOL', 'The recipe called no protocol.', { next }));
    }, reject);
  });
}
