import type { RunOptions } from '../library/run-options.js';

/** The workflow decides these. */
type Hosted = 'runId' | 'runDir' | 'signal';

/** Puts a run together from a workflow's input. Make one with `recipe`. */
export type Recipe = (input: unknown, hosted: RunOptions) => Promise<unknown>;

/**
 * Says how a worker runs `parley`, `council`, `decide` or a protocol of your own. Agents and keys
 * stay on the worker. Every activity calls `optionsFor`, which must give the same run each time.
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
