import { appendFileSync, closeSync, fdatasync, fstatSync, mkdirSync, openSync } from 'node:fs';
import { readFileSync, readSync, truncateSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import type { Fact } from '@plenum/core';
import { parseJson, readIfPresent } from '../system/files.js';
import { syncDirectory } from '../system/replace-file.js';
import { readFact, writeFact } from './stored-format.js';

const NEWLINE = 0x0a;

/** Reads one fact per line. A last line that a crash cut short was never accepted. */
export async function readFacts(file: string): Promise<Fact[]> {
  const lines = ((await readIfPresent(file)) ?? '').split('\n');
  if (isTorn(lines.at(-1) ?? '')) lines.pop();
  return lines.flatMap((line, index) =>
    line.trim() === '' ? [] : [readFact(line, `Line ${index + 1} of ${file}`)],
  );
}

/** Appends one fact and syncs it. The caller holds the run's lock. */
export async function appendFact(file: string, fact: Fact): Promise<void> {
  const line = writeFact(fact);
  // A line that could not be read back would lock the user out of the whole run.
  readFact(line, `The new fact for ${fact.task}`);
  // Only the syncs wait for the disk. The rest is faster without a trip to the thread pool.
  mkdirSync(path.dirname(file), { recursive: true });
  const descriptor = openSync(file, 'a+');
  try {
    const { size } = fstatSync(descriptor);
    if (size > 0) repairLastLine(file, descriptor, size);
    appendFileSync(file, line);
    await promisify(fdatasync)(descriptor);
    if (size === 0) await syncDirectory(path.dirname(file));
  } finally {
    closeSync(descriptor);
  }
}

function repairLastLine(file: string, descriptor: number, size: number): void {
  const last = Buffer.alloc(1);
  readSync(descriptor, last, 0, 1, size - 1);
  if (last[0] === NEWLINE) return;
  const bytes = readFileSync(file);
  const start = bytes.lastIndexOf(NEWLINE) + 1;
  if (isTorn(bytes.toString('utf8', start))) truncateSync(file, start);
  else appendFileSync(file, '\n');
}

function isTorn(unterminatedLine: string): boolean {
  return parseJson(unterminatedLine) === undefined;
}
