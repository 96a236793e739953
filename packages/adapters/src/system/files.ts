import { realpathSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { hasCode } from '@plenum/core';

/** Loading fs-extra patches `fs` and `process`, so that waits until a run is kept on disk. */
export async function fsExtra() {
  return (await import('fs-extra')).default;
}

export function readIfPresent(file: string): Promise<string | undefined> {
  return readFile(file, 'utf8').catch(ignoreAbsence);
}

/** The names in a directory, sorted. A missing directory has none. */
export async function namesIn(dir: string): Promise<string[]> {
  return ((await readdir(dir).catch(ignoreAbsence)) ?? []).sort();
}

export function ignoreAbsence(error: unknown): undefined {
  if (hasCode(error, 'ENOENT', 'ENOTDIR')) return undefined;
  throw error;
}

/** People keep their settings in a repository of dotfiles, and link to them. */
export function followLinks(file: string): string {
  return attempt(() => realpathSync(file)) ?? file;
}

export function parseJson(text: string): unknown {
  return attempt((): unknown => JSON.parse(text.trim()));
}

/** `undefined` if the action throws. */
export function attempt<TResult>(action: () => TResult): TResult | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
