import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { statOf } from './confined.js';

export const SCRATCH_DIR = '.plenum';

/** Creates the project's `.plenum/`, and returns its path. */
export function scratchDir(root: string): string {
  return ignoredDir(join(root, SCRATCH_DIR));
}

/** Creates a folder that ignores itself in git. */
export function ignoredDir(dir: string): string {
  const ignoreFile = join(dir, '.gitignore');
  // A crash or a full disk leaves an empty one.
  if (statOf(ignoreFile)?.size) return dir;
  mkdirSync(dir, { recursive: true });
  writeFileSync(ignoreFile, '*\n');
  return dir;
}
