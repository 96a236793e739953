import { apiFailureOf, isObject, readApiError } from '@plenum/core';

/**
 * The parts of a request that a turn can do without, each with the words that name it in a refusal.
 * To do without `capName` is to send the cap on output under its other name.
 */
const NAMED_BY = {
  streamOptions: /stream_?options|include_usage/i,
  capName: /max_(?:completion_)?tokens/i,
  temperature: /temperature/i,
  effort: /effort/i,
  schema:
    /response_?format|schema|output_(?:config|format)|structured output|grammar|json mode|tool_choice|for format/i,
  stream: /\bstream(?:ing)?\b/i,
};
/** A model that thinks may refuse a schema for that reason, so this word is tried last. */
const THINKING = /\bthink(?:ing)?\b/i;

export type Extra = keyof typeof NAMED_BY;

/** A wrong value is the user's to correct, and must not be dropped in silence. */
const CHOSEN: readonly Extra[] = ['capName', 'effort', 'temperature'];
const WRONG_VALUE =
  /supported values|invalid.{0,12}value|(?:must|should) be|one of|range|too (?:large|small|big)|[<>]|at most|(?:greater|less) than|exceed|maximum/i;

/** Which of the extras that were sent the next request should leave out, if that may help. */
export function refusedExtra(error: unknown, sent: readonly Extra[]): Extra | undefined {
  const read = readApiError(error);
  const { params, words, status = 0 } = read;
  const named = (text: string) =>
    (Object.keys(NAMED_BY) as Extra[]).find((it) => sent.includes(it) && NAMED_BY[it].test(text));
  const kind = apiFailureOf(read);
  // Local servers crash on a grammar with a 500, and OpenRouter has a 404 for what no host takes.
  if (status === 500 && kind === 'unavailable' && named(words) === 'schema') return 'schema';
  if (status === 404 && /requested parameters/.test(words)) return named('schema');
  if (kind !== 'refused' || (status >= 300 && status < 400)) return undefined;

  const blamed = params.length > 0 ? params.join(' ') : words;
  const extra = named(blamed) ?? (THINKING.test(blamed) ? named('effort') : undefined);
  if (extra) return CHOSEN.includes(extra) && WRONG_VALUE.test(words) ? undefined : extra;
  // It does not say what it refuses. A refusal costs nothing, so the likeliest are tried.
  if (params.some((param) => !/^(?:messages|tools)/.test(param))) return undefined;
  return named('schema') ?? (params.length === 0 ? named('stream_options') : undefined);
}

const BOUNDS =
  /^(?:(?:min|max)(?:Length|Items|Properties|Contains|imum)|exclusiveM(?:in|ax)imum|multipleOf|pattern)$/;
const NAMES_TO_SCHEMAS = /^(?:properties|patternProperties|\$defs|definitions|dependentSchemas)$/;
const LITERALS = /^(?:const|enum|default|examples)$/;

/**
 * The shape that a schema asks for. Local servers unroll each bound into their grammar, and crash on
 * a large one. A grammar also meets a bound by cutting the reply short, where our check asks again.
 */
export function withoutBounds(schema: unknown): unknown {
  if (Array.isArray(schema)) return schema.map(withoutBounds);
  if (!isObject(schema)) return schema;
  const entries = Object.entries(schema).filter(([key]) => !BOUNDS.test(key));
  return Object.fromEntries(
    entries.map(([key, value]) => {
      if (LITERALS.test(key)) return [key, value];
      if (!NAMES_TO_SCHEMAS.test(key) || !isObject(value)) return [key, withoutBounds(value)];
      const named = Object.entries(value).map(([name, inner]) => [name, withoutBounds(inner)]);
      return [key, Object.fromEntries(named)];
    }),
  );
}
