import { isObject } from '../engine/json.js';
import type { Reply } from '../engine/turn-definition.js';
import { firstFew } from './text.js';

const DISSENT = /objection|concern|dissent|disagree|block|veto|reservation|amend/i;
const RULING = /vote|verdict|agree|approve/i;
/** Extra keys that only explain a reply, and do not change its meaning. */
const COMMENTARY =
  /^(?:confidence|thoughts?|thinking|reasoning|rationale|explanation|analysis|summary|notes?|comments?|remarks?|model|meta(?:data)?)$/i;
/** Matches any text except an empty one, "none", "no" or "n/a". */
const NOT_EMPTY = /^(?!\W{0,4}(?:none|no|n\/a)?\W{0,4}$)/i;

const CONSENT = '(?:accept|sign|approve|agree)';
const REFUSAL = new RegExp(
  `\\bI (?:(?:cannot|can['’]t|do not|don['’]t|will not|won['’]t|refuse to) ${CONSENT}|(?:must |am )?(?:block|reject|object)(?:ing)?)` +
    '(?: off)?(?: on| with| to)?(?: (?:it|this|(?:this|the) (?:draft|consensus|plan|design|item)))?(?:[.,;:!]|$| (?:until|unless|as|because|while)\\b)',
  'i',
);
const CONDITION = new RegExp(
  `(?:^|^notes:|\\b${CONSENT}\\w{0,4})\\W{0,4}(?:but )?(?:only (?:if|once|after)|provided(?! by| in| for)|on (?:the )?condition|as long as|(?:is )?(?:conditional|contingent) on)\\b|\\bbefore I (?:can|will) ${CONSENT}`,
  'i',
);

/** Something suspicious in a reply that fits its schema. */
export interface Doubt {
  /** Sends the reply back to its agent. Without a problem, the reply is accepted. */
  problem?: string;
  /** For the user. With this, the problem is sent back only once, since the agent may mean it. */
  warning?: string;
}

/** Sorts doubts into problems, which reject the reply, and warnings, which do not. */
export function weighDoubts(doubts: readonly Doubt[], { sentBack, recorded }: Reply) {
  const asked = new Set(sentBack.flat());
  const problems = doubts.flatMap(({ problem, warning }) =>
    problem === undefined || (warning && asked.has(problem)) ? [] : problem,
  );
  return {
    problems: recorded ? [] : problems,
    warnings: doubts.flatMap(({ warning }) => warning ?? []),
  };
}

/** Whether the remark beside a yes refuses after all, or makes the yes depend on something. */
export function withholdsConsent(remark: string, maySetConditions = false): boolean {
  return REFUSAL.test(remark) || (!maySetConditions && CONDITION.test(remark));
}

/** Finds keys that the schema lacks. Nobody reads them, so an objection under one would be lost. */
export function unreadKeys(value: unknown, schema: unknown, properPlace: string): Doubt[] {
  const extras = extrasOf(value, schema);
  const dissent = extras.filter(([key, held]) => DISSENT.test(key) && holds(held, NOT_EMPTY));
  const remarks = extras.filter(
    ([key, held]) =>
      holds(held, /\S\s+\S|[^\0-\x7f]/) || (RULING.test(key) && held !== null && held !== true),
  );
  const found = dissent.length > 0 ? dissent : remarks;
  if (found.length === 0) return [];
  const keys = firstFew([...new Set(found.map(([key]) => JSON.stringify(key.slice(0, 60))))], 5);
  const problem = `Nobody reads these keys: ${keys}. Take them out, and put any objection in ${properPlace}.`;
  if (found === dissent) return [{ problem }];
  const warning = `A reply kept keys that nobody reads: ${keys}.`;
  const isPlain = found.every(
    ([key, held]) => COMMENTARY.test(key) && !holds(held, REFUSAL) && !holds(held, CONDITION),
  );
  return [isPlain ? { warning } : { problem, warning }];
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

/** Whether a value, or any value inside it, matches `words`. */
function holds(value: unknown, words: RegExp): boolean {
  if (typeof value !== 'object' || value === null)
    return Boolean(value) && words.test(String(value));
  return Object.values(value).some((inner) => holds(inner, words));
}
