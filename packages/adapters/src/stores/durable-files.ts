import path from 'node:path';
import { hasCode } from '@plenum/core';
import fs from 'fs-extra';
import { ownDraft, sweepDrafts } from '../system/replace-file.js';

/**
 * Writes all of one of the user's files or none of it, through any link and with its permissions.
 * It also removes the drafts that dead processes left beside it.
 */
export async function writeDurably(file: string, text: string): Promise<void> {
  const target = await fs.promises.realpath(file).catch(() => file);
  sweepDrafts(path.dirname(target));
  await storeDurably(target, text, (await fs.stat(target).catch(ignoreAbsence))?.mode);
}

/** Writes all of a file or none of it, and resolves once it would survive a crash. */
export async function storeDurably(file: string, text: string, mode?: number): Promise<void> {
  const dir = path.dirname(file);
  const draft = ownDraft(file);
  await fs.ensureDir(dir);
  try {
    // A single `write` may stop short on a disk that is nearly full. This one goes on, or fails.
    await fs.promises.writeFile(draft, text, { flag: 'wx', flush: true, mode });
    if (mode !== undefined) await fs.chmod(draft, mode);
    await fs.rename(draft, file);
  } catch (error) {
    await fs.remove(draft);
    throw error;
  }
  await syncDirectory(dir);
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

export function ignoreAbsence(error: unknown): undefined {
  if (hasCode(error, 'ENOENT', 'ENOTDIR')) return undefined;
  throw error;
}
