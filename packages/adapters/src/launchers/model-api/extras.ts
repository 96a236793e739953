import { apiFailureOf, isObject, readApiError } from '@plenum/core';

/**
 * The extras are the optional parts of a request. Each has the words by which an error names it.
 * Leaving out `capName` means sending the output limit under its other name.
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
/** An error about a schema may mention thinking too, so this word is tried last. */
const THINKING = /\bthink(?:ing)?\b/i;

export type Extra = keyof typeof NAMED_BY;

/** The extras that the user set. An invalid value in one is reported, and not silently dropped. */
const SET_BY_USER: readonly Extra[] = ['capName', 'effort', 'temperature'];
const WRONG_VALUE =
  /supported values|invalid.{0,12}value|(?:must|should) be|one of|range|too (?:large|small|big)|[<>]|at most|(?:greater|less) than|exceed|maximum/i;

/** Which of the extras that were sent the next request should leave out, if that may help. */
export function refusedExtra(error: unknown, sent: readonly Extra[]): Extra | undefined {
  const read = readApiError(error);
  const { params, words, status = 0 } = read;
  const named = (text: string) =>
    (Object.keys(NAMED_BY) as Extra[]).find((it) => sent.includes(it) && NAMED_BY[it].test(text));
  const kind = apiFailureOf(read);
  // Local servers answer 500 to a schema they cannot compile. OpenRouter answers 404 if none of its
  // providers supports one.
  if (status === 500 && kind === 'unavailable' && named(words) === 'schema') return 'schema';
  if (status === 404 && /requested parameters/.test(words)) return named('schema');
  if (kind !== 'refused' || (status >= 300 && status < 400)) return undefined;

  const blamed = params.length > 0 ? params.join(' ') : words;
  const extra = named(blamed) ?? (THINKING.test(blamed) ? named('effort') : undefined);
  if (extra) return SET_BY_USER.includes(extra) && WRONG_VALUE.test(words) ? undefined : extra;
  // The error names no extra. A refused request is free, so try without the likeliest ones.
  if (params.some((param) => !/^(?:messages|tools)/.test(param))) return undefined;
  return named('schema') ?? (params.length === 0 ? named('stream_options') : undefined);
}

const BOUNDS =
  /^(?:(?:min|max)(?:Length|Items|Properties|Contains|imum)|exclusiveM(?:in|ax)imum|multipleOf|pattern)$/;
const NAMES_TO_SCHEMAS = /^(?:properties|patternProperties|\$defs|definitions|dependentSchemas)$/;
const LITERALS = /^(?:const|enum|default|examples)$/;

/**
 * The schema without its bounds on length, size and pattern. Local servers expand each bound into
 * their grammar, and crash on a large one. A grammar also enforces a bound by cutting the reply
 * short, whereas our own check asks for a repair.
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
