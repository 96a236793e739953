import fs from 'node:fs';
import path from 'node:path';
import { addAbortSignal } from 'node:stream';
import { UsageError } from '@plenum/adapters/library';
import { byteLength, decodeText, LIMITS, messageOf, normalizeText } from '@plenum/core/text';
import type { Context } from './context.js';

/** The limit holds for the text as UTF-8, and UTF-16 with CRLF can take four times its room. */
const MOST_BYTES = 4 * LIMITS.inputBytes + 2;
const MOST_DIFF_BYTES = 64 * 1024 * 1024;

/** The text of a `TEXT|-` argument. `what` names it in an error: `task`, `topic`. */
export async function readTextArgument(
  context: Context,
  argument: string | undefined,
  what: string,
): Promise<string> {
  if (argument === '-') return readFileArgument(context, argument, what);
  return checkedText(argument ?? '', `The ${what}`);
}

/** The text of a `FILE|-` argument, with LF line endings. */
export async function readFileArgument(
  context: Context,
  file: string,
  what: string,
): Promise<string> {
  return checkedText(await readAsItIs(context, file, what, MOST_BYTES), nameOf(file, what));
}

/** A diff keeps its line endings, or it would not apply. The review has the limit for it. */
export function readDiffArgument(context: Context, file: string): Promise<string> {
  return readAsItIs(context, file, 'diff', MOST_DIFF_BYTES);
}

function nameOf(file: string, what: string): string {
  return file === '-' ? `The ${what} on standard input` : `The ${what} ${file}`;
}

async function readAsItIs(context: Context, file: string, what: string, most: number) {
  const name = nameOf(file, what);
  if (file === '-' && context.stdin.isTTY) context.note(`Type the ${what}, then Ctrl-D.`);
  const stream =
    file === '-' ? context.stdin : fs.createReadStream(path.resolve(context.cwd, file));
  const chunks: Buffer[] = [];
  let length = 0;
  try {
    for await (const chunk of addAbortSignal(context.signal, stream) as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      length += chunk.length;
      // An endless stream must be refused, not swallowed.
      if (length > most) break;
    }
  } catch (error) {
    throw unreadable(name, error);
  }
  if (length > most) throw tooLarge(name, most === MOST_BYTES ? undefined : most);
  const text = decodeText(Buffer.concat(chunks));
  if (text !== undefined) return text;
  throw new UsageError('INPUT_NOT_TEXT', `${name} is not text.`, {
    next: 'Save it as UTF-8, or as UTF-16 with a byte order mark.',
  });
}

/** `name` starts the sentence of an error. */
export function checkedText(given: string, name: string): string {
  const text = normalizeText(given);
  if (byteLength(text) > LIMITS.inputBytes) throw tooLarge(name);
  if (text.trim() !== '') return text;
  throw new UsageError('INPUT_EMPTY', `${name} is empty.`, {
    next: 'Give it some text, and try again.',
  });
}

function tooLarge(name: string, bytes: number = LIMITS.inputBytes): UsageError {
  return new UsageError('INPUT_TOO_LARGE', `${name} is larger than ${bytes / 2 ** 20} MiB.`, {
    next: 'Shorten it. Nothing is ever cut to fit.',
  });
}

function unreadable(name: string, cause: unknown): UsageError {
  const { code } = cause as NodeJS.ErrnoException;
  const options = { next: 'Check the path.', cause };
  if (code === 'ENOENT') return new UsageError('INPUT_MISSING', `${name} does not exist.`, options);
  const why = code === 'EISDIR' ? 'is a directory' : `cannot be read: ${messageOf(cause)}`;
  return new UsageError('INPUT_UNREADABLE', `${name} ${why}.`, options);
}
