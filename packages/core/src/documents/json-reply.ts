import { rejected, type Checked } from '../engine/turn-definition.js';
import type { Schema } from './schema.js';

/** How often a stray brace in the chatter may make the search start again. */
const MOST_RESTARTS = 20;

/** Reads a JSON reply. Inside a fence or chatter it counts when exactly one value fits. */
export function readJsonReply<TValue>(text: string, schema: Schema<TValue>): Checked<TValue> {
  const whole = parse(text);
  const candidates = whole.length > 0 ? whole : embeddedObjects(text);
  const distinct = new Map(candidates.map((value) => [JSON.stringify(value), value]));
  const checked = [...distinct]
    .sort(([a], [b]) => b.length - a.length)
    .map(([, value]) => schema.check(value));
  const fitting = checked.filter(({ ok }) => ok);
  if (fitting.length > 1) {
    return rejected(`The reply holds ${fitting.length} different JSON answers. Give exactly one.`);
  }
  return fitting[0] ?? checked[0] ?? rejected('The reply holds no valid JSON object.');
}

/** The words that ask for what `readJsonReply` accepts. */
export function askForJson(schema: Schema<unknown>): string {
  const json = JSON.stringify(schema.json);
  return `Reply with one JSON object and nothing else. It must fit this JSON Schema:\n${json}`;
}

function parse(text: string): unknown[] {
  try {
    const value: unknown = JSON.parse(text);
    // Nesting too deep to print is no answer, and must not throw later.
    JSON.stringify(value);
    return [value];
  } catch {
    return [];
  }
}

/** The outermost objects in a text. */
function embeddedObjects(text: string): unknown[] {
  const found: unknown[] = [];
  const opening = /\{\s*"/g;
  let restarts = 0;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const end = endOfObject(text, match.index);
    const values = end === undefined ? [] : parse(text.slice(match.index, end));
    found.push(...values);
    if (end !== undefined && values.length > 0) opening.lastIndex = end;
    else if (++restarts > MOST_RESTARTS) break;
  }
  return found;
}

function endOfObject(text: string, start: number): number | undefined {
  let depth = 0;
  let inString = false;
  for (let index = start; index < text.length; index++) {
    const character = text[index];
    if (inString && character === '\\') index++;
    else if (character === '"') inString = !inString;
    else if (!inString && character === '{') depth++;
    else if (!inString && character === '}' && --depth === 0) return index + 1;
  }
  return undefined;
}
