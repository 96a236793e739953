import { accessSync, existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { hasCode } from '@plenum/core';

/** Loaded on first use, because importing fs-extra patches `fs` and `process`. */
export async function fsExtra() {
  return (await import('fs-extra')).default;
}

/** A file's text, or `undefined`. */
export function readIfPresent(file: string): Promise<string | undefined> {
  return ifPresent(file, () => readFileSync(file, 'utf8'));
}

/** The names in a directory, sorted. A missing directory has none. */
export async function namesIn(dir: string): Promise<string[]> {
  return ((await ifPresent(dir, () => readdirSync(dir))) ?? []).sort();
}

/** A small read is ten times faster if it is synchronous, and a `stat` is cheaper than an error. */
function ifPresent<TRead>(file: string, read: () => TRead): Promise<TRead | undefined> {
  return new Promise<TRead | undefined>((resolve) =>
    resolve(statSync(file, { throwIfNoEntry: false }) && read()),
  ).catch(ignoreAbsence);
}

export function ignoreAbsence(error: unknown): undefined {
  if (hasCode(error, 'ENOENT', 'ENOTDIR')) return undefined;
  throw error;
}

/**
 * A file's real path, or the given one if it has none. Settings are often links into a dotfiles
 * repository.
 */
export function followLinks(file: string): string {
  return orUndefined(() => realpathSync(file)) ?? file;
}

export function isWithin(dir: string, file: string): boolean {
  const relative = path.relative(dir, file);
  return relative.split(path.sep)[0] !== '..' && !path.isAbsolute(relative);
}

/** The path with every link followed, as far as the path exists. */
export function realPath(file: string): string {
  const parent = path.dirname(file);
  if (existsSync(file) || parent === file) return realpathSync(file);
  return path.join(realPath(parent), path.basename(file));
}

export function isAllowed(file: string, mode: number): boolean {
  try {
    accessSync(file, mode);
    return true;
  } catch {
    return false;
  }
}

/** The parsed value, or `undefined` if the text is not JSON. */
export function parseJson(text: string): unknown {
  return orUndefined((): unknown => JSON.parse(text.trim()));
}

/** `undefined` if the action throws. */
export function orUndefined<TResult>(action: () => TResult): TResult | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
