import { sha256 } from '../../../documents/hash.js';
import { normalizeText } from '../../../documents/text.js';
import { accepted, type Checked } from '../../../engine/turn-definition.js';
import { checkShape, type Shape, type ShapeCheck } from '../artifacts/shape.js';
import type { TurnKind, TurnValues } from '../machine/facts.js';

type Value<TKind extends TurnKind> = TurnValues[TKind] & { hash?: string };

/** What one artifact must be. Prompts show its shape, and replies and hand-written files meet it. */
export interface Validator<TKind extends TurnKind = TurnKind> extends Shape {
  /** Relative to the idea. */
  path: string;
  /** What the machine learns of a text that has the shape, or what else is wrong with it. */
  read(file: ShapeCheck & { text: string; lenient: boolean }): Checked<Value<TKind>>;
}

/** The hash is that of the whole text, unless the validator names the author's part. */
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
export function unless<TValue>(
  problems: readonly (string | false | undefined)[],
  value: TValue,
): Checked<TValue> {
  const found = problems.filter((problem) => typeof problem === 'string');
  // A long text can have more problems than a call can have arguments.
  return found.length > 0 ? { ok: false, problems: found } : accepted(value);
}
