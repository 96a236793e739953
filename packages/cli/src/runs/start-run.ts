import type { Plan, RunOptions } from '@plenum/adapters/library';
import { byteLength } from '@plenum/core/text';
import type { AnyTable } from '../protocols/table.js';
import type { Context } from '../shell/context.js';
import { capsUsage, limitsOf, type RunFlags } from '../shell/run-flags.js';
import { watchRun } from '../shell/watch-run.js';
import { showDryRun, withWarnings, type DryRun } from '../views/dry-run.js';
import { formatParent } from '../views/format.js';
import { referenceOf } from './pick-run.js';
import { storeOf } from './store.js';

/** Starts a run of any protocol, for its command and for MCP. */
export async function startRun(
  context: Context,
  table: AnyTable,
  flags: RunFlags,
  text: string | undefined,
  watch = watchRun,
): Promise<void> {
  const call = await table.prepare(context, flags, text);
  const { root: cwd, env, protocols } = context;
  const from = flags.from === undefined ? undefined : referenceOf(context, flags.from);
  // An idea stays in its deck, and needs the store only to find its parent.
  const store =
    table.protocol.protocol === 'parley' && from === undefined ? undefined : storeOf(context);
  const limits = limitsOf(flags, await table.budget?.(context));
  const common = { cwd, env, protocols, store, from, ...limits };
  // What comes before a run may ping the agents, so a bad parent must be found first.
  const checksParent = from !== undefined && (flags.dryRun === true || call.start !== undefined);
  const needsPlan = checksParent || (flags.dryRun === true && capsUsage(common));
  const plan: Partial<Plan> = needsPlan
    ? await table.protocol.prepare({ ...common, ...call.options })
    : {};
  const run = (options: RunOptions) =>
    watch(context, (shared) => table.protocol({ ...shared, ...common, ...options }), table, flags);
  if (flags.dryRun) {
    const dryRun = withWarnings(withParent(await call.dryRun(common), plan), plan.warnings);
    showDryRun(context, dryRun, table.protocol.protocol);
  } else if (call.start) await call.start(run);
  else {
    const validate = (agents: RunOptions) =>
      table.protocol.prepare({ ...common, ...call.options, ...agents });
    const settled = await call.selection?.settle('found', validate);
    await run({ ...call.options, ...settled?.chosen });
  }
}

function withParent(dryRun: DryRun, { parent }: Partial<Plan>): DryRun {
  if (!parent) return dryRun;
  const { protocol, reference, text = null } = parent;
  const size = text === null ? '' : ` Its outcome adds ${byteLength(text)} bytes to each prompt.`;
  return {
    ...dryRun,
    json: { ...dryRun.json, parent: { protocol, reference, text } },
    paragraphs: [`Follows on from ${formatParent(parent)}.${size}`, ...dryRun.paragraphs],
  };
}
