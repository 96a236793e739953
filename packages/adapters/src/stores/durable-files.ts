import path from 'node:path';
import { isObject } from '@plenum/core';
import fs from 'fs-extra';
import writeFileAtomic from 'write-file-atomic';

/** Writes all of a file or none of it, and resolves once it would survive a crash. */
export async function writeDurably(file: string, text: string): Promise<void> {
  await fs.ensureDir(path.dirname(file));
  await writeFileAtomic(file, text);
  await syncDirectory(path.dirname(file));
}

/** A new file's name lasts only once its directory is synced. */
export async function syncDirectory(dir: string): Promise<void> {
  const handle = await fs.promises.open(dir, 'r').catch(() => undefined);
  // Windows and some network file systems cannot sync a directory.
  await handle?.sync().catch(() => undefined);
  await handle?.close();
}

export function readIfPresent(file: string): Promise<string | undefined> {
  return fs.readFile(file, 'utf8').catch(ignoreAbsence);
}

/** The names in a directory, sorted. A missing directory has none. */
export async function namesIn(dir: string): Promise<string[]> {
  return ((await fs.readdir(dir).catch(ignoreAbsence)) ?? []).sort();
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return isObject(error) && codes.includes(String(error.code));
}

function ignoreAbsence(error: unknown): undefined {
  if (hasCode(error, 'ENOENT', 'ENOTDIR')) return undefined;
  throw error;
}
