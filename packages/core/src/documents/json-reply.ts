import { isObject } from '../engine/json.js';
import { rejected, type Checked, type Reply } from '../engine/turn-definition.js';
import { endOfValue, readJson, type JsonFault } from './json-value.js';
import { mayBeDraft, withoutAnyReasoning } from './reasoning.js';
import type { Schema } from './schema.js';

/** The search for JSON in a reply gives up after this many malformed values. */
const MOST_BROKEN = 20;
const QUOTED_CHARACTERS = 40;

/** An object, also one in JavaScript's notation, or a list of objects. */
const OPENING = /(?:\[\s{0,80})?\{\s*(?:["'“]|\w+\s*:|\/[/*])/g;
const KEY = /["'“](\w+)["'”]\s*:|\{\s*(\w+)\s*:/g;

type Span = { start: number; end: number } & ({ value: unknown } | JsonFault);

/**
 * Reads a JSON reply, after any reasoning that opens it. Inside a fence or chatter it counts when
 * exactly one value fits, and nothing else in the reply looks like another try at it.
 */
export function readJsonReply<TValue>(
  text: string,
  schema: Schema<TValue>,
  { recorded = false }: Pick<Reply, 'recorded'> = {},
): Checked<TValue> {
  if (recorded) {
    const read = onlyAnswer(text, schema);
    return read.ok ? read : (firstFitting(text, schema) ?? read);
  }
  const answer = withoutAnyReasoning(text);
  return answer.ok ? onlyAnswer(answer.value, schema) : answer;
}

/** The words that ask for what `readJsonReply` accepts. */
export function askForJson({ json }: Schema<unknown>, example?: string): string {
  if (example)
    return `Reply with one JSON object of this shape and nothing else:
${example}`;
  const fit = json
    ? ` It must fit this JSON Schema:
${JSON.stringify(json)}`
    : '';
  return `Reply with one JSON object and nothing else.${fit}`;
}

function onlyAnswer<TValue>(text: string, schema: Schema<TValue>): Checked<TValue> {
  const whole = readJson(text);
  if ('value' in whole) return schema.check(whole.value);

  const spans = spansOf(text);
  const asked = JSON.stringify(schema.json);
  const values = spans.flatMap((span) =>
    'value' in span ? { ...span, json: JSON.stringify(span.value) } : [],
  );
  const fitting = [...new Map(values.map(({ json, value }) => [json, value]))].filter(
    ([, value]) => schema.check(value).ok,
  );
  if (fitting.length > 1) {
    return rejected(`The reply holds ${fitting.length} different JSON answers. Give exactly one.`);
  }
  if (!fitting[0]) {
    const [longest] = spans.toSorted((a, b) => b.end - b.start - (a.end - a.start));
    if (!longest) return rejected('The reply holds no valid JSON object.');
    if ('value' in longest) return schema.check(longest.value);
    return rejected(`The reply holds no valid JSON object. ${describe(text, longest)}`);
  }

  const [answer, value] = fitting[0];
  // A model may repeat its answer, or the schema that it was shown.
  const known = values.filter(({ json }) => json === answer || json === asked);
  const keys = [...keysOf(value), ...keysOf(schema.json?.properties)];
  const at = rivalIn(blankOut(text, known), keys);
  if (at === undefined) {
    const { start = 0, end = 0 } = values.findLast(({ json }) => json === answer) ?? {};
    const after = text.slice(end);
    return mayBeDraft(text.slice(0, start), after) || overrules(after, value, schema)
      ? rejected('The JSON reads as a draft or a quotation. End the reply with your own answer.')
      : schema.check(value);
  }
  const broken = spans.find(({ start, end }) => start <= at && at < end);
  const fault = broken && 'reason' in broken ? broken : { at, reason: 'This is no part of it.' };
  return rejected(
    `The reply holds a JSON answer and what looks like another. Give exactly one. ${describe(text, fault)}`,
  );
}

/** The outermost values in a text. What stands inside a broken one is no value of its own. */
function spansOf(text: string): Span[] {
  const spans: Span[] = [];
  const opening = new RegExp(OPENING);
  let broken = 0;
  for (let match = opening.exec(text); match && broken <= MOST_BROKEN; match = opening.exec(text)) {
    const brace = text.indexOf('{', match.index);
    const braceEnd = endOfValue(text, brace) ?? text.length;
    // A `[` before the object starts a list only if `,` or `]` follows it. Otherwise it is prose.
    const start = /^\s*[,\]]/.test(text.slice(braceEnd, braceEnd + 80)) ? match.index : brace;
    const end = endOfValue(text, start) ?? text.length;
    const read = readJson(text.slice(start, end));
    spans.push({ start, end, ...('value' in read ? read : { ...read, at: start + read.at }) });
    if ('reason' in read) broken++;
    opening.lastIndex = end;
  }
  return spans;
}

/** Finds a second answer in the rest of a reply: one of the answer's keys, whole or cut off. */
function rivalIn(rest: string, keys: readonly string[]): number | undefined {
  const wanted = new Set(keys.map((key) => key.toLowerCase()));
  for (const { 1: quoted, 2: bare, index } of rest.matchAll(KEY)) {
    if (wanted.has((quoted ?? bare ?? '').toLowerCase())) return index;
  }
  const cut = /\{\s*"(\w+)"?$/.exec(rest.trimEnd());
  return cut && keys.some((key) => key.startsWith(cut[1] ?? '')) ? cut.index : undefined;
}

/** Whether the prose after the JSON contradicts one of its enum fields, as in "Verdict: REVISE". */
function overrules(after: string, value: unknown, { json }: Schema<unknown>): boolean {
  if (!isObject(value) || !isObject(json?.properties)) return false;
  const words = after.toLowerCase().match(/\w+/g) ?? [];
  return Object.entries(json.properties).some(([key, property]) => {
    const choices: unknown[] =
      isObject(property) && Array.isArray(property.enum) ? property.enum : [];
    const others = choices.filter((it) => it !== value[key]).map((it) => String(it).toLowerCase());
    return words.some((word, at) => words[at - 1] === key.toLowerCase() && others.includes(word));
  });
}

function keysOf(value: unknown): string[] {
  if (Array.isArray(value)) return value.filter(isObject).flatMap(Object.keys);
  return isObject(value) ? Object.keys(value) : [];
}

function blankOut(text: string, spans: readonly Span[]): string {
  const parts = spans.map(
    ({ start, end }, index) =>
      text.slice(spans[index - 1]?.end ?? 0, start) + ' '.repeat(end - start),
  );
  return parts.join('') + text.slice(spans.at(-1)?.end ?? 0);
}

function describe(text: string, { at, reason }: JsonFault): string {
  const lines = text.slice(0, at).split('\n');
  const column = (lines.at(-1)?.length ?? 0) + 1;
  const place = text.slice(Math.max(0, at - QUOTED_CHARACTERS), at + QUOTED_CHARACTERS);
  return `At line ${lines.length}, column ${column}, near \`${place.replace(/\s+/g, ' ')}\`: ${reason}`;
}

/** Version 0.1.0 took the one strict JSON object that fit, wherever it stood. */
function firstFitting<TValue>(text: string, schema: Schema<TValue>): Checked<TValue> | undefined {
  const check = (json: string): Checked<TValue> | undefined => {
    try {
      return schema.check(JSON.parse(json));
    } catch {
      return undefined;
    }
  };
  const whole = check(text);
  if (whole) return whole;
  const opening = /\{\s*"/g;
  let broken = 0;
  for (let match = opening.exec(text); match && broken <= MOST_BROKEN; match = opening.exec(text)) {
    const end = endOfValue(text, match.index) ?? match.index;
    const checked = check(text.slice(match.index, end));
    if (checked?.ok) return checked;
    if (checked) opening.lastIndex = end;
    else broken++;
  }
  return undefined;
}
