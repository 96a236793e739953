import path from 'node:path';
import type { Overview, OverviewSection } from '@plenum/adapters/library';
import { plural } from '@plenum/core/text';
import { shownPath, type Context } from '../shell/context.js';
import { fitRows, wrap } from './fit.js';
import { formatDollars } from './format.js';

/** What is being decided, a paragraph for each section. What models wrote is quoted. */
export function formatSections(context: Context, { sections }: Overview, columns: number) {
  const sourceOf = ({ file, command }: Partial<OverviewSection> = {}) =>
    file === undefined ? command : shownPath(context, path.join(context.root, file));
  return sections.map((section, at) => {
    const { title, lines, shortened } = section;
    const source = sourceOf(section);
    const isLastOfSource = source !== undefined && source !== sourceOf(sections[at + 1]);
    const whole = source ? `… all of it: ${source}` : '… and more';
    const ending = shortened ? [`  ${whole}`] : isLastOfSource ? [`  ${source}`] : [];
    return [wrap(title, columns), wrap(lines.join('\n'), columns, '  │ '), ...ending].join('\n');
  });
}

/** The row for the likely cost of the rest. */
export function estimateRow({ estimate }: Overview): string[] {
  const { calls, cost_usd: cost, cost_per_call_usd: each } = estimate;
  if (calls === 0) return ['To come:', 'no calls, unless you ask for more work'];
  const count = calls === null ? 'an unknown number of calls' : `at least ${plural(calls, 'call')}`;
  if (each === null) return ['To come:', `${count}, cost unknown`];
  const price = cost === null ? `${formatDollars(each)} each` : formatDollars(cost);
  return ['To come:', `${count}, ${price} (an estimate, from this run's average)`];
}

export function formatCommands({ commands }: Overview, columns: number) {
  const rows = commands.map(({ command, meaning }) => [`  ${command}`, meaning]);
  return rows.length > 0 ? [`Commands\n${fitRows(rows, columns)}`] : [];
}
