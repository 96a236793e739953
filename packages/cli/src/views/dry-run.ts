import type { Context } from '../shell/context.js';
import { formatTable } from './format.js';

export interface DryRun {
  json: object;
  /** Rows become a table. */
  paragraphs: (string | string[][])[];
  warnings?: readonly string[];
}

export function showDryRun(context: Context, { json, paragraphs, warnings = [] }: DryRun): void {
  const text = paragraphs.map((it) => (Array.isArray(it) ? formatTable(it) : it)).join('\n\n');
  for (const warning of context.json ? [] : warnings) context.note(`Warning: ${warning}`);
  if (context.json) context.printJson(json);
  else context.print(text);
}
