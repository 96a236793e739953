import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const SCRATCH_DIR = '.plenum';

/** Creates the project's `.plenum/`, which ignores itself in git, and returns its path. */
export function scratchDir(root: string): string {
  const dir = join(root, SCRATCH_DIR);
  const ignoreFile = join(dir, '.gitignore');
  if (existsSync(ignoreFile)) return dir;
  mkdirSync(dir, { recursive: true });
  writeFileSync(ignoreFile, '*\n');
  return dir;
}
