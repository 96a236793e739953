import type { RunNeeds, RunStatus } from '@plenum/adapters/library';
import { PAUSED, show, type Context } from '../shell/context.js';
import { withModules } from '../shell/protocol-modules.js';
import { showEnding } from './ending.js';
import { capRows, formatParent, formatPhase, formatUsage } from './format.js';

type Standing = RunStatus & Pick<RunNeeds, 'budget'>;

/** A run's status with the version that scripts can check, and a next step that works as typed. */
export function statusJson<TStatus extends RunStatus>(context: Context, status: TStatus) {
  const outcome = status.outcome && withModules(context, status.outcome);
  return withModules(context, { schemaVersion: 1, ...status, outcome });
}

/** Says what was done, where the run stands now, and what to do next. */
export function showStanding(context: Context, given: Standing, done?: string): void {
  const status = statusJson(context, given);
  if (status.refused !== undefined) context.exitCode = PAUSED;
  show(context, status, done);
  if (context.json) return;
  if (status.outcome) {
    showEnding(context, status.outcome);
    return;
  }

  const agents = [...new Set(status.owed.map(({ agent }) => agent))];
  const waiting = agents.length > 0 ? `; waiting for ${agents.join(', ')}` : '';
  context.print(`${status.reference ?? status.protocol}: ${formatPhase(status)}${waiting}.`);
  if (status.parent) context.print(`Follows on from ${formatParent(status.parent)}.`);
  const { usage } = status;
  if (usage.input_tokens !== null || usage.cost_usd !== null)
    context.print(`So far: ${formatUsage(usage)}`);
  for (const row of capRows(status.budget)) context.print(row.join(' '));
  for (const { text, choices } of status.questions) {
    const lines = choices.map(({ id, meaning }) => `  ${id}: ${meaning}`);
    context.print(`\n${text.trim()}\n${lines.join('\n')}\n`);
  }
  if (status.next !== null) context.print(status.next);
}
