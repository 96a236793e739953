import { schemaOf } from '../../../authoring.js';

/** Asks for the schema's shape, but lets `tidy` mend a reply whose meaning is plain. */
export function forgiving<TJson>(
  compiled: Parameters<typeof schemaOf>[0],
  tidy: (reply: Record<string, unknown>) => unknown,
) {
  const schema = schemaOf<TJson>(compiled);
  return {
    ...schema,
    check: (reply: unknown) => schema.check(isRecord(reply) ? tidy(reply) : reply),
  };
}

/** Models write `null` for an empty list, and leave out the brackets around a single entry. */
export const listOf = (held: unknown): unknown[] => [held ?? []].flat();

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
