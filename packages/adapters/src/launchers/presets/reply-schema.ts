import { isObject } from '@plenum/core';

type JsonSchema = Record<string, unknown>;

const STRICT_KEYWORDS = new Set(
  'type title description enum properties required additionalProperties items'.split(' '),
);

/** The schema as a tool's parameters, which must be one plain object. */
export function toolSchema(schema: JsonSchema | null): string | undefined {
  if (schema?.type !== 'object' || ['oneOf', 'anyOf', 'allOf'].some((key) => key in schema)) {
    return undefined;
  }
  return JSON.stringify({ ...schema, $schema: undefined, $id: undefined });
}

/** The schema if OpenAI's strict mode takes it: closed objects without optional fields. */
export function strictSchema(schema: JsonSchema | null): string | undefined {
  const text = toolSchema(schema);
  return text !== undefined && isStrict(JSON.parse(text)) ? text : undefined;
}

function isStrict(schema: unknown): boolean {
  if (!isObject(schema) || typeof schema.type !== 'string') return false;
  if (!Object.keys(schema).every((key) => STRICT_KEYWORDS.has(key))) return false;
  if (schema.type === 'array') return isStrict(schema.items);
  if (schema.type !== 'object') return true;
  const { properties, required, additionalProperties } = schema;
  if (!isObject(properties) || !Array.isArray(required) || additionalProperties !== false)
    return false;
  return Object.entries(properties).every(
    ([name, field]) => required.includes(name) && isStrict(field),
  );
}
