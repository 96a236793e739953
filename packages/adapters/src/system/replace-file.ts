import { randomBytes } from 'node:crypto';
import { chmodSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { statOf } from './confined.js';
import { isAlive } from './is-alive.js';

const OWN_DRAFT = /^\.plenum-(\d+)-[\da-f]+\.tmp$/;

/** A name beside the file that no other writer uses. */
export function ownDraft(file: string): string {
  return join(dirname(file), `.plenum-${process.pid}-${randomBytes(8).toString('hex')}.tmp`);
}

/** Removes from a folder the drafts of writers that have died. */
export function sweepDrafts(dir: string): void {
  try {
    for (const name of readdirSync(dir)) {
      const pid = OWN_DRAFT.exec(name)?.[1];
      if (pid !== undefined && !isAlive(Number(pid))) rmSync(join(dir, name), { force: true });
    }
  } catch {
    // The folder is new, or the draft is another user's.
  }
}

/**
 * Writes a file so that a crash leaves its old content or its new one. The default draft is for
 * a file with one writer at a time, whose next write removes what a crash left.
 */
export function replaceFile(
  file: string,
  content: Buffer | string,
  draft = join(dirname(file), `.${basename(file)}.tmp`),
): void {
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
