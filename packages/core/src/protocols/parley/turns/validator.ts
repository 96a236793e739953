import { sha256 } from '../../../documents/hash.js';
import { normalizeText } from '../../../documents/text.js';
import { accepted, type Checked } from '../../../engine/turn-definition.js';
import { checkShape, type Shape, type ShapeCheck } from '../artifacts/shape.js';
import type { TurnKind, TurnValues } from '../machine/facts.js';

type Value<TKind extends TurnKind> = TurnValues[TKind] & { hash?: string };

/**
 * The rules for one artifact. Prompts show its shape, and replies and hand-written files must meet
 * it.
 */
export interface Validator<TKind extends TurnKind = TurnKind> extends Shape {
  /** Relative to the idea. */
  path: string;
  /** Returns the value for the machine, or the problems that the shape alone does not catch. */
  read(file: ShapeCheck & { text: string; lenient: boolean }): Checked<Value<TKind>>;
}

/**
 * Validates a text. The hash is of the whole text, unless `read` returns one of the author's part.
 */
export function validate<TKind extends TurnKind>(
  validator: Validator<TKind>,
  source: string,
  lenient = false,
): Checked<TurnValues[TKind] & { hash: string }> {
  const text = normalizeText(source);
  const file = checkShape(validator, text, lenient);
  const read = validator.read({ ...file, text, lenient });
  // Both kinds of problem go back at once, so that one repair can mend them all.
  if (!read.ok) return { ok: false, problems: [...file.problems, ...read.problems] };
  if (file.problems.length > 0) return { ok: false, problems: file.problems };
  return accepted({ hash: sha256(text), ...read.value }, read.warnings);
}

/** Accepts the value unless any of the problems applies. */
export function acceptUnless<TValue>(
  problems: readonly (string | false | undefined)[],
  value: TValue,
): Checked<TValue> {
  const found = problems.filter((problem) => typeof problem === 'string');
  // Not `rejected(...found)`: spreading a very long list would overflow the stack.
  return found.length > 0 ? { ok: false, problems: found } : accepted(value);
}
