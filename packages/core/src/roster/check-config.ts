import { schemaOf, type CompiledSchema } from '../documents/schema.js';
import { UsageError } from '../engine/errors.js';
import { isObject } from '../engine/json.js';

/** Keys of the upstream Parley Deck tools. Plenum ignores them without a warning. */
const UPSTREAM_ONLY =
  /^(?:interactive_\w+|isolated?_home\w*|\w+_(?:timeout|heartbeat)_ms|heartbeat_ms|wait_ms|model_label|sandbox_mode|approval_policy|headless_mode|telemetry|buffers_stdout|quota_auto_exclude|capture_zcode_failures|\$schema)$/;

/** Checks a parsed file against its schema. Returns a note for each key that has no effect. */
export function checkConfig(schema: CompiledSchema, value: unknown, file: string): string[] {
  const checked = schemaOf(schema).check(value);
  if (!checked.ok) throw invalidConfig(file, checked.problems.join(' '));
  return unknownKeys(schema.json, value, '').map((key) => `${file}: unknown key "${key}" ignored.`);
}

export function invalidConfig(file: string, problem: string): UsageError {
  return new UsageError('INVALID_CONFIG', `${file}: ${problem}`, {
    next: 'Correct the value. docs/configuration.md lists every key.',
  });
}

function unknownKeys(schema: unknown, value: unknown, path: string): string[] {
  if (!isObject(schema) || !isObject(value)) return [];
  const { properties, additionalProperties } = schema;
  const known = new Map(isObject(properties) ? Object.entries(properties) : []);
  return Object.entries(value).flatMap(([key, entry]) => {
    const inner = known.get(key) ?? additionalProperties;
    if (inner) return unknownKeys(inner, entry, `${path}${key}.`);
    return UPSTREAM_ONLY.test(key) ? [] : [path + key];
  });
}
