import { PROTOCOLS, summaryOf } from '../protocols/index.js';
import type { Context } from '../shell/context.js';
import { formatTable } from './format.js';

export interface DryRun {
  json: object;
  /** Rows become a table. */
  paragraphs: (string | string[][])[];
  warnings?: readonly string[];
}

export function withWarnings(dryRun: DryRun, more: readonly string[] = []): DryRun {
  const warnings = [...new Set([...(dryRun.warnings ?? []), ...more])];
  return more.length > 0 ? { ...dryRun, json: { ...dryRun.json, warnings }, warnings } : dryRun;
}

/**
 * Prints a dry run. For a new run, give `protocol`: it is marked in a list of all the protocols.
 */
export function showDryRun(context: Context, dryRun: DryRun, protocol?: string): void {
  const { json, paragraphs, warnings = [] } = dryRun;
  const choices = Object.entries(PROTOCOLS).map(([name, listed]) => {
    return [`${name === protocol ? '>' : ' '} ${listed.verb ?? name}`, summaryOf(listed)];
  });
  const text = [
    ...(protocol === undefined ? [] : ['The protocols, with this one marked:', choices]),
    ...paragraphs,
  ]
    .map((it) => (Array.isArray(it) ? formatTable(it) : it))
    .join('\n\n');
  for (const warning of context.json ? [] : warnings) context.note(`Warning: ${warning}`);
  if (context.json) context.printJson(json);
  else context.print(text);
}
