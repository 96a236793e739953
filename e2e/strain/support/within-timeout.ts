import vm from 'node:vm';

/** Linear work on 1 MiB takes a small part of this, and quadratic work many times as long. */
export const TIMEOUT_MS = 60_000;
const call = new vm.Script('work()');
const context = vm.createContext({});

/** Runs code that never yields, which jest's own timeout could not stop. Throws what it throws. */
export function withinTimeout<TResult>(what: string, work: () => TResult): TResult {
  context.work = work;
  try {
    return call.runInContext(context, { timeout: TIMEOUT_MS }) as TResult;
  } catch (cause) {
    throw new Error(`${what}: ${String(cause).slice(0, 300)}`, { cause });
  }
}
