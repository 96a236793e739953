import { mkdirSync, mkdtempSync, rmdirSync, rmSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { LIMITS, sha256, type LaunchRequest } from '@plenum/core';
import { readText } from '../../system/confined.js';
import { orUndefined } from '../../system/files.js';

/**
 * Starts a turn folder's name. The pid comes next, so `plenum clean` can spot a killed run's
 * folders.
 */
export const TURN_PREFIX = 'plenum-turn-';
/** Linux refuses one argument of 128 KiB. */
const LONGEST_ARGUMENT_BYTES = 120 * 1024;

/** One launch's private folder, outside the workspace: the turn, settings and a large prompt. */
export interface TurnFolder {
  cwd: string;
  /** Fills `{root}`, `{deck}`, `{tempdir}`, `{prompt}` and `{prompt_path}`. */
  fill: (text: string) => string;
  write(name: string, text: string): string;
  read: (name: string) => string;
}

export async function withTurnFolder<TResult>(
  request: LaunchRequest,
  use: (folder: TurnFolder) => Promise<TResult>,
): Promise<TResult> {
  const dir = mkdtempSync(path.join(tmpdir(), `${TURN_PREFIX}${process.pid}-`));
  const written = new Set<string>();
  try {
    const write = (name: string, text: string) => {
      const file = path.join(dir, name);
      writeFileSync(file, text);
      written.add(file);
      return file;
    };
    const read = (name: string) => {
      const reading = readText(path.join(dir, name), LIMITS.replyBytes);
      return reading.status === 'read' ? reading.text : '';
    };
    const cwd = request.cwd ?? path.join(dir, 'workspace');
    if (request.cwd === undefined) mkdirSync(cwd);
    const { prompt } = request;
    const promptPath = () => write('prompt.md', prompt);
    const values = new Map([
      ['root', () => cwd],
      ['deck', () => path.join(cwd, 'parley-deck')],
      ['tempdir', () => dir],
      ['prompt_path', promptPath],
      ['prompt', () => (fitsArgument(prompt) ? prompt : pointerTo(promptPath(), prompt))],
    ]);
    // In one pass, so that a value which looks like a placeholder stays as it is.
    const fill = (text: string) =>
      text.replace(/\{(\w+)\}/g, (whole, name: string) => values.get(name)?.() ?? whole);
    return await use({ cwd, fill, write, read });
  } finally {
    remove(dir, written);
  }
}

/**
 * Most turns leave only our own files, and removing those by name is much faster than a recursive
 * delete.
 */
function remove(dir: string, written: ReadonlySet<string>): void {
  try {
    written.forEach((file) => unlinkSync(file));
    rmdirSync(dir);
  } catch {
    // A file that cannot be removed must not lose us the agent's reply.
    orUndefined(() => rmSync(dir, { recursive: true, force: true }));
  }
}

/** A leading dash would be read as a flag. */
function fitsArgument(prompt: string): boolean {
  const small = Buffer.byteLength(prompt) < LONGEST_ARGUMENT_BYTES;
  return small && !prompt.startsWith('-') && !prompt.includes('\0');
}

function pointerTo(file: string, prompt: string): string {
  return [
    'Your instructions are in the file below. Read all of it, then follow it.',
    `File: ${file}`,
    `SHA-256: ${sha256(prompt)}`,
  ].join('\n');
}
