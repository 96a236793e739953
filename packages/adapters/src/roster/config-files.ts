import { isObject, LIMITS, messageOf, normalizeText, UsageError } from '@plenum/core';
import { compileSchema, type Schema } from '@plenum/core';
import { readText } from '../system/confined.js';
import { followLinks } from '../system/files.js';

/** A configuration file's text with LF line endings, or `undefined` if there is no such file. */
export function readConfigText(file: string): string | undefined {
  const reading = readText(followLinks(file), LIMITS.inputBytes);
  if (reading.status === 'missing') return undefined;
  if (reading.status === 'read') return normalizeText(reading.text);
  throw new UsageError('INVALID_CONFIG', `${file} ${reading.reason}.`, {
    next: 'Make it a UTF-8 text file, or remove it.',
  });
}

export async function parseToml(text: string, file: string): Promise<Record<string, unknown>> {
  const { parse } = await import('smol-toml');
  try {
    return parse(text);
  } catch (error) {
    // The rest of the message quotes the file, which may hold a key.
    const [first = ''] = messageOf(error).split('\n');
    throw syntaxError('TOML', file, error, first.replace(/^Invalid TOML document: /, ''));
  }
}

/** Comments and trailing commas are accepted. */
export async function parseJson5(text: string, file: string): Promise<unknown> {
  if (text.trim() === '') return {};
  const { default: json5 } = await import('json5');
  try {
    return json5.parse(text);
  } catch (error) {
    throw syntaxError('JSON', file, error, messageOf(error).replace(/^JSON5: | at \d+:\d+$/g, ''));
  }
}

function syntaxError(format: string, file: string, cause: unknown, problem: string): UsageError {
  const line = isObject(cause) ? Number(cause.line ?? cause.lineNumber) : NaN;
  const where = Number.isNaN(line) ? file : `${file}:${line}`;
  return new UsageError('INVALID_CONFIG', `${where}: this is not valid ${format}: ${problem}.`, {
    next: Number.isNaN(line) ? 'Correct the file.' : `Correct line ${line}.`,
    cause,
  });
}

/** Compiles the caller's JSON Schema: draft-07 or 2020-12. It fetches nothing. */
export async function loadSchema(file: string): Promise<Schema<unknown>> {
  try {
    const text = readConfigText(file);
    if (!text?.trim()) throw new Error(text === undefined ? 'it does not exist' : 'it is empty');
    const json = await parseJson5(text, file);
    if (!isObject(json) || json.$async) throw new Error('it is not a JSON Schema object');
    return await compileSchema(json);
  } catch (cause) {
    const message = `The schema ${file} cannot be used: ${messageOf(cause).replace(/\.?$/, '.')}`;
    throw new UsageError('SCHEMA_READ_FAILED', message, { cause });
  }
}
