import { schemaOf, type Schema } from '@plenum/core';

/** Compiles a schema that is only known at run time. Throws if it is not a JSON Schema. */
export async function compileSchema(json: Record<string, unknown>): Promise<Schema<unknown>> {
  const Compiler = String(json.$schema).includes('2020-12')
    ? (await import('ajv/dist/2020.js')).default.Ajv2020
    : (await import('ajv')).default.Ajv;
  const ajv = new Compiler({
    allErrors: true,
    strict: false,
    validateFormats: false,
    logger: false,
  });
  return schemaOf({ json, validate: ajv.compile(json) });
}
