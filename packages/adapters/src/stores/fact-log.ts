import { open, readFile, truncate, type FileHandle } from 'node:fs/promises';
import path from 'node:path';
import type { Fact } from '@plenum/core';
import { fsExtra, parseJson, readIfPresent } from '../system/files.js';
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
  await (await fsExtra()).ensureDir(path.dirname(file));
  const handle = await open(file, 'a+');
  try {
    const { size } = await handle.stat();
    if (size > 0) await repairLastLine(file, handle, size);
    await handle.appendFile(line);
    await handle.datasync();
    if (size === 0) await syncDirectory(path.dirname(file));
  } finally {
    await handle.close();
  }
}

async function repairLastLine(file: string, handle: FileHandle, size: number): Promise<void> {
  const { buffer } = await handle.read(Buffer.alloc(1), 0, 1, size - 1);
  if (buffer[0] === NEWLINE) return;
  const bytes = await readFile(file);
  const start = bytes.lastIndexOf(NEWLINE) + 1;
  if (isTorn(bytes.toString('utf8', start))) await truncate(file, start);
  else await handle.appendFile('\n');
}

function isTorn(unterminatedLine: string): boolean {
  return parseJson(unterminatedLine) === undefined;
}
