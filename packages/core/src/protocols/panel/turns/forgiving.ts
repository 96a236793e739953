import { isObject, schemaOf } from '../../../authoring.js';

/** A schema that lets `tidy` correct small mistakes of form in a reply before it is checked. */
export function forgiving<TJson>(
  compiled: Parameters<typeof schemaOf>[0],
  tidy: (reply: Record<string, unknown>) => unknown,
) {
  const schema = schemaOf<TJson>(compiled);
  return {
    ...schema,
    check: (reply: unknown) => schema.check(isObject(reply) ? tidy(reply) : reply),
  };
}

/** Models write `null` for an empty list, and leave out the brackets around a single entry. */
export const listOf = (value: unknown): unknown[] => [value ?? []].flat();
