import { isObject, readJsonReply, accepted } from '@plenum/core';
import { parseJson } from '../../system/files.js';
import { entriesAt, listAt, valueAt } from './json-output.js';

type JsonSchema = Record<string, unknown>;

/**
 * Keywords that OpenAI's strict mode cannot express. Dropping them could rule out every valid
 * reply.
 */
const BEYOND_STRICT = ['$ref', 'allOf', 'if', 'patternProperties', 'prefixItems', 'dependencies'];

/** The schema as a tool's parameters, which must be one plain object. */
export function toolSchema(schema: JsonSchema | null): string | undefined {
  if (schema?.type !== 'object' || ['oneOf', 'anyOf', 'allOf'].some((key) => key in schema)) {
    return undefined;
  }
  return JSON.stringify({ ...schema, $schema: undefined, $id: undefined });
}

/**
 * The schema as OpenAI's strict mode takes it, if it has such a form. Objects are closed, an
 * optional field is required and may be null, and bounds are left to our own check.
 */
export function strictSchema(schema: JsonSchema | null): string | undefined {
  const strict = toolSchema(schema) === undefined ? undefined : strictForm(schema);
  return strict && JSON.stringify(strict);
}

/** The reply without the nulls that stand for absent fields. Any other reply stays as written. */
export function withoutAddedNulls(text: string, schema: JsonSchema): string {
  if (parseJson(text) === undefined || strictSchema(schema) === undefined) return text;
  // Unlike `parseJson`, this refuses a duplicate key.
  const read = readJsonReply(text, { check: accepted });
  if (!read.ok) return text;
  const restored = JSON.stringify(dropNulls(read.value, [schema]));
  return restored === JSON.stringify(read.value) ? text : restored;
}

function strictForm(schema: unknown): JsonSchema | undefined {
  if (!isObject(schema) || BEYOND_STRICT.some((key) => key in schema)) return undefined;
  const { description } = schema;
  if (branchesOf(schema).length > 0) {
    const anyOf = branchesOf(schema).map(strictForm);
    return anyOf.includes(undefined) || 'properties' in schema ? undefined : { description, anyOf };
  }
  const types = typesOf(schema);
  const items = types.includes('array') ? { items: strictForm(schema.items) } : {};
  const fields = types.includes('object') ? strictFields(schema) : {};
  if (types.length === 0 || !fields || Object.values(items).includes(undefined)) return undefined;
  const type = types.length === 1 ? types[0] : types;
  return { type, description, enum: choicesOf(schema), ...items, ...fields };
}

function strictFields(schema: JsonSchema): JsonSchema | undefined {
  const given = entriesAt(schema, 'properties');
  const names = given.map(([name]) => name);
  const required = listAt(schema, 'required');
  // Strict mode has no maps. An empty `additionalProperties` is not one: zod writes it for a loose
  // object.
  const isMap = given.length === 0 || entriesAt(schema, 'additionalProperties').length > 0;
  if (isMap || required.some((name) => !names.includes(String(name)))) return undefined;
  const fields = given.map(([name, field]) => {
    const form = strictForm(field);
    if (!form || required.includes(name) || takesNull(field)) return [name, form] as const;
    return [name, { anyOf: [form, { type: 'null' }] }] as const;
  });
  if (fields.some(([, form]) => !form)) return undefined;
  return { properties: Object.fromEntries(fields), required: names, additionalProperties: false };
}

function dropNulls(value: unknown, schemas: readonly unknown[]): unknown {
  const forms = schemas.flatMap(alternativesOf);
  if (Array.isArray(value)) {
    const items = forms.map((form) => valueAt(form, 'items'));
    return value.map((item) => dropNulls(item, items));
  }
  if (!isObject(value)) return value;
  const known = forms.flatMap((form) => entriesAt(form, 'properties'));
  return Object.fromEntries(
    Object.entries(value).flatMap(([name, inner]) => {
      const fields = known.flatMap(([key, field]) => (key === name ? [field] : []));
      const isAdded = inner === null && fields.length > 0 && !fields.some(takesNull);
      return isAdded ? [] : [[name, dropNulls(inner, fields)]];
    }),
  );
}

function takesNull(schema: unknown): boolean {
  return alternativesOf(schema).some((form) => typesOf(form).includes('null'));
}

function alternativesOf(schema: unknown): unknown[] {
  const branches = branchesOf(schema);
  return branches.length > 0 ? branches.flatMap(alternativesOf) : [schema];
}

function branchesOf(schema: unknown): unknown[] {
  return [...listAt(schema, 'anyOf'), ...listAt(schema, 'oneOf')];
}

function choicesOf(schema: unknown): unknown[] | undefined {
  if (!isObject(schema)) return undefined;
  if ('const' in schema) return [schema.const];
  return 'enum' in schema ? listAt(schema, 'enum') : undefined;
}

function typesOf(schema: unknown): unknown[] {
  const type = valueAt(schema, 'type');
  if (type !== undefined) return [type].flat();
  return [...new Set(choicesOf(schema)?.map((it) => (it === null ? 'null' : typeof it)))];
}
