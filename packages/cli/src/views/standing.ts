import type { RunNeeds, RunStatus } from '@plenum/adapters/library';
import { columnsOf, PAUSED, show, type Context } from '../shell/context.js';
import { withModules } from '../shell/protocol-modules.js';
import { showEnding } from './ending.js';
import { wrap } from './fit.js';
import { capRows, formatParent, formatPhase, formatUsage } from './format.js';
import { estimateRow, formatCommands, formatSections } from './overview.js';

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
  const { usage, overview, questions } = status;
  const columns = columnsOf(context);
  const say = (text: string): void => context.print(wrap(text, columns));
  const isAsked = overview !== undefined && questions.length > 0;
  if (isAsked)
    for (const it of formatSections(context, overview, columns)) context.print(`\n${it}\n`);
  if (usage.input_tokens !== null || usage.cost_usd !== null) say(`So far: ${formatUsage(usage)}`);
  if (overview) say(estimateRow(overview).join(' '));
  for (const row of capRows(status.budget)) context.print(row.join(' '));
  for (const { text, choices } of questions) {
    const lines = choices.map(({ id, meaning }) => `  ${id}: ${meaning}`);
    say(`\n${text.trim()}\n${lines.join('\n')}\n`);
  }
  const [commands] = isAsked ? formatCommands(overview, columns) : [];
  if (commands) context.print(commands);
  else if (status.next !== null) say(status.next);
}
