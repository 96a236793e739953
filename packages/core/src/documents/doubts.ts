import { isObject } from '../engine/json.js';
import type { Reply } from '../engine/turn-definition.js';
import { firstFew } from './text.js';

const DISSENT = /objection|concern|dissent|disagree|block|veto|reservation|amend/i;
const RULING = /vote|verdict|agree|approve/i;

/** What a reply that fits its schema may still leave in doubt. */
export interface Doubt {
  problem: string;
  /** The author may mean it: it goes back once, and if it comes again it is a warning. */
  warning?: string;
}

/** The doubts that keep a reply from counting, and the warnings of those that do not. */
export function weighDoubts(doubts: readonly Doubt[], { sentBack, recorded }: Reply) {
  const asked = new Set(sentBack.flat());
  const standing = doubts.filter(({ problem, warning }) => !warning || !asked.has(problem));
  return {
    problems: recorded ? [] : standing.map(({ problem }) => problem),
    warnings: doubts.flatMap(({ warning }) => warning ?? []),
  };
}

/** Keys that the schema lacks are never read, so an objection under one would vanish. */
export function unreadKeys(value: unknown, schema: unknown, properPlace: string): Doubt[] {
  const extras = extrasOf(value, schema);
  const dissent = extras.filter(([key, held]) => DISSENT.test(key) && holds(held, /\S/));
  const remarks = extras.filter(
    ([key, held]) => holds(held, /\S\s+\S|[^\0-\x7f]/) || (RULING.test(key) && held !== null),
  );
  const found = dissent.length > 0 ? dissent : remarks;
  if (found.length === 0) return [];
  const keys = firstFew([...new Set(found.map(([key]) => JSON.stringify(key.slice(0, 60))))], 5);
  const problem = `Nobody reads these keys: ${keys}. Take them out, and put any objection in ${properPlace}.`;
  if (found === dissent) return [{ problem }];
  return [{ problem, warning: `A reply kept keys that nobody reads: ${keys}.` }];
}

function extrasOf(value: unknown, schema: unknown): [string, unknown][] {
  if (!isObject(schema)) return [];
  if (Array.isArray(value)) return value.flatMap((entry) => extrasOf(entry, schema.items));
  const { properties } = schema;
  if (!isObject(value) || !isObject(properties)) return [];
  return Object.entries(value).flatMap(([key, held]) =>
    Object.hasOwn(properties, key) ? extrasOf(held, properties[key]) : [[key, held]],
  );
}

/** Whether a value, or any inside it, reads as `words`. */
function holds(value: unknown, words: RegExp): boolean {
  if (typeof value !== 'object' || value === null)
    return Boolean(value) && words.test(String(value));
  return Object.values(value).some((inner) => holds(inner, words));
}
