import type { RunOptions } from '@plenum/adapters/library';
import type { AnyTable } from '../protocols/table.js';
import type { Context } from '../shell/context.js';
import { limitsOf, type RunFlags } from '../shell/run-flags.js';
import { watchRun } from '../shell/watch-run.js';
import { showDryRun } from '../views/dry-run.js';

/** Starts a run of any protocol, for its command and for MCP. */
export async function startRun(
  context: Context,
  table: AnyTable,
  flags: RunFlags,
  text: string | undefined,
  watch = watchRun,
): Promise<void> {
  const call = await table.prepare(context, flags, text);
  const limits = limitsOf(flags, await table.budget?.(context));
  const { root: cwd, env } = context;
  const run = (options: RunOptions) =>
    watch(context, (shared) => table.protocol({ ...shared, ...limits, ...options }), table, flags);
  if (flags.dryRun) showDryRun(context, await call.dryRun({ cwd, env, ...limits }));
  else await (call.start ? call.start(run) : run(call.options));
}
