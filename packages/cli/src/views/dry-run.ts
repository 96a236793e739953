import type { Context } from '../shell/context.js';
import { formatTable } from './format.js';

export interface DryRun {
  json: object;
  /** Rows become a table. */
  paragraphs: (string | string[][])[];
  warnings?: readonly string[];
}

export function showDryRun(context: Context, { json, paragraphs, warnings = [] }: DryRun): void {
  if (context.json) return context.printJson(json);
  for (const warning of warnings) context.note(`Warning: ${warning}`);
  context.print(paragraphs.map((it) => (Array.isArray(it) ? formatTable(it) : it)).join('\n\n'));
}
