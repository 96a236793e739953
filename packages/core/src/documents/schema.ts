import { accepted, rejected, type Checked } from '../engine/turn-definition.js';
import { fromStandardSchema, type StandardSchema } from './standard-schema.js';

const MOST_PROBLEMS = 20;

/** The part of ajv's error that is read. A public type cannot name ajv, which is bundled. */
interface SchemaError {
  instancePath: string;
  keyword: string;
  message?: string;
  params: object;
}

/** The default export of a `*.generated.ts` module, or a schema with ajv's function for it. */
export interface CompiledSchema {
  json: Record<string, unknown>;
  validate: ((value: unknown) => boolean) & { errors?: SchemaError[] | null };
}

/** What an agent is told of a JSON reply, and the check of one. */
export interface Schema<TValue> {
  /** A JSON Schema, if there is one to show. */
  json?: Record<string, unknown>;
  check(value: unknown): Checked<TValue>;
}

/** Pairs a compiled schema with the type that it describes, and puts its errors in plain words. */
export function schemaOf<TValue>({ json, validate }: CompiledSchema): Required<Schema<TValue>> {
  return {
    json,
    check: (value) =>
      validate(value)
        ? accepted(value as TValue)
        : rejected(...new Set((validate.errors ?? []).slice(0, MOST_PROBLEMS).map(describe))),
  };
}

/** Compiles a schema that is only known at run time. Throws if it is not a JSON Schema. */
export async function compileSchema(
  json: Record<string, unknown>,
): Promise<Required<Schema<unknown>>> {
  const Compiler = String(json.$schema).includes('2020-12')
    ? (await import('ajv/dist/2020.js')).default.Ajv2020
    : (await import('ajv')).default.Ajv;
  const options = {
    allErrors: true,
    strict: false,
    validateFormats: false,
    logger: false,
  } as const;
  return schemaOf({ json, validate: new Compiler(options).compile(json) });
}

export type ReplySchema<TValue> = StandardSchema<TValue> | Schema<TValue> | Record<string, unknown>;

/** Takes a Standard Schema, a JSON Schema or a `Schema`, and gives a `Schema`. */
export async function toSchema(given: ReplySchema<unknown>): Promise<Schema<unknown>> {
  if ('~standard' in given) return fromStandardSchema(given as StandardSchema<unknown>);
  return typeof given.check === 'function'
    ? (given as Schema<unknown>)
    : compileSchema({ ...given });
}

function describe({ instancePath, keyword, message, params }: SchemaError): string {
  const where = instancePath ? `"${instancePath.slice(1).replaceAll('/', '.')}"` : 'The value';
  const { allowedValues, additionalProperty } = params as Record<string, unknown>;
  if (keyword === 'enum') return `${where} must be one of ${JSON.stringify(allowedValues)}.`;
  if (keyword === 'additionalProperties') {
    return `${where} has the unknown key ${JSON.stringify(additionalProperty)}.`;
  }
  return `${where} ${message ?? 'is invalid'}.`;
}
