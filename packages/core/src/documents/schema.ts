import type { ErrorObject } from 'ajv';
import { accepted, rejected, type Checked } from '../engine/turn-definition.js';

const MOST_PROBLEMS = 20;

/** The default export of a `*.generated.ts` module, or a schema with ajv's function for it. */
export interface CompiledSchema {
  json: Record<string, unknown>;
  validate: ((value: unknown) => boolean) & { errors?: ErrorObject[] | null };
}

export interface Schema<TValue> {
  json: Record<string, unknown>;
  check(value: unknown): Checked<TValue>;
}

/** Pairs a compiled schema with the type that it describes, and puts its errors in plain words. */
export function schemaOf<TValue>({ json, validate }: CompiledSchema): Schema<TValue> {
  return {
    json,
    check: (value) =>
      validate(value)
        ? accepted(value as TValue)
        : rejected(...new Set((validate.errors ?? []).slice(0, MOST_PROBLEMS).map(describe))),
  };
}

function describe({ instancePath, keyword, message, params }: ErrorObject): string {
  const where = instancePath ? `"${instancePath.slice(1).replaceAll('/', '.')}"` : 'The value';
  const { allowedValues, additionalProperty } = params as Record<string, unknown>;
  if (keyword === 'enum') return `${where} must be one of ${JSON.stringify(allowedValues)}.`;
  if (keyword === 'additionalProperties') {
    return `${where} has the unknown key ${JSON.stringify(additionalProperty)}.`;
  }
  return `${where} ${message ?? 'is invalid'}.`;
}
