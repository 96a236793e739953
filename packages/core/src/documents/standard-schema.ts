import { accepted, rejected, type Checked } from '../engine/turn-definition.js';
import type { Schema } from './schema.js';

/** The part of https://standardschema.dev that Plenum uses. zod, valibot and arktype have it. */
export interface StandardSchema<TValue> {
  readonly '~standard': {
    readonly validate: (value: unknown) => Validation<TValue> | Promise<Validation<TValue>>;
    readonly jsonSchema?: { input(options: { target: string }): Record<string, unknown> };
  };
}

type Validation<TValue> =
  { readonly value: TValue; readonly issues?: undefined } | { readonly issues: readonly Issue[] };

interface Issue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
}

/**
 * Adapts a Standard Schema. If it validates asynchronously, `check` accepts every value with a
 * promise of the real verdict, which the caller must await.
 */
export function fromStandardSchema<TValue>(given: StandardSchema<TValue>): Schema<unknown> {
  const standard = given['~standard'];
  const checked = (result: Validation<TValue>): Checked<TValue> =>
    result.issues ? rejected(...result.issues.map(describe)) : accepted(result.value);
  return {
    json: standard.jsonSchema?.input({ target: 'draft-07' }),
    check(value) {
      const result = standard.validate(value);
      if (!(result instanceof Promise)) return checked(result);
      const later = result.then(checked);
      // The caller awaits only the value that it picks. Avoid unhandled rejections from the others.
      later.catch(() => undefined);
      return accepted(later);
    },
  };
}

function describe({ message, path = [] }: Issue): string {
  const keys = path.map((step) => String(typeof step === 'object' ? step.key : step));
  return keys.length > 0 ? `"${keys.join('.')}": ${message}` : message;
}
