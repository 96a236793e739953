import { chmodSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { statOf } from './confined.js';

/**
 * Writes a file so that a crash leaves its old content or its new one. It is for a file with one
 * writer at a time, whose next write then removes the draft that a crash left.
 */
export function replaceFile(file: string, content: Buffer | string): void {
  const draft = join(dirname(file), `.${basename(file)}.tmp`);
  const mode = statOf(file)?.mode;
  mkdirSync(dirname(file), { recursive: true });
  rmSync(draft, { force: true });
  try {
    writeFileSync(draft, content, { flag: 'wx', flush: true, mode });
    if (mode !== undefined) chmodSync(draft, mode);
    renameSync(draft, file);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}
