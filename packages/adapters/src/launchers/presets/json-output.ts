import { isObject, type Usage } from '@plenum/core';
import { parseJson } from '../../system/files.js';

/** The objects of JSON Lines output. Other lines are passed over. */
export function jsonLines(text: string): unknown[] {
  return text.split('\n').flatMap((line) => (line.startsWith('{') ? [parseJson(line)] : []));
}

/** The value at a dotted path. A CLI's output has no promised shape, so nothing is assumed. */
export function valueAt(value: unknown, path: string): unknown {
  return path.split('.').reduce((inner, key) => (isObject(inner) ? inner[key] : undefined), value);
}

export function textAt(value: unknown, path: string): string | undefined {
  const found = valueAt(value, path);
  return typeof found === 'string' ? found : undefined;
}

export function numberAt(value: unknown, path: string): number | undefined {
  const found = valueAt(value, path);
  return typeof found === 'number' && Number.isFinite(found) && found >= 0 ? found : undefined;
}

export function listAt(value: unknown, path: string): unknown[] {
  const found = valueAt(value, path);
  return Array.isArray(found) ? found : [];
}

export function entriesAt(value: unknown, path: string): [string, unknown][] {
  const found = valueAt(value, path);
  return isObject(found) ? Object.entries(found) : [];
}

export function ofType(events: readonly unknown[], type: string): unknown[] {
  return events.filter((event) => textAt(event, 'type') === type);
}

/** The sum of some fields over some values, or nothing if none has any of them. */
export function sum(values: readonly unknown[], ...paths: string[]): number | undefined {
  const amounts = values.flatMap((value) => paths.flatMap((path) => numberAt(value, path) ?? []));
  return amounts.length > 0 ? amounts.reduce((a, b) => a + b) : undefined;
}

/** CLIs print zero for what they do not know, such as the price of a custom model. */
export function knownUsage(usage: Usage): Usage | undefined {
  const known = Object.entries(usage).filter(([, amount]) => amount);
  return known.length > 0 ? Object.fromEntries(known) : undefined;
}
