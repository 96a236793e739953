import { randomBytes } from 'node:crypto';
import { chmodSync, closeSync, fsync, mkdirSync, openSync, readdirSync } from 'node:fs';
import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { statOf } from './confined.js';
import { followLinks, orUndefined } from './files.js';
import { isAlive } from './owner.js';

const OWN_DRAFT = /^\.plenum-(\d+)-[\da-f]+\.tmp$/;

/**
 * Writes a file so that a crash leaves its old content or its new one. The default draft is for
 * a file with one writer at a time, whose next write removes what a crash left.
 */
export function replaceFile(
  file: string,
  content: Buffer | string,
  draft = join(dirname(file), `.${basename(file)}.tmp`),
  modeIfNew?: number,
): void {
  const stats = statOf(file);
  const mode = stats?.isFile() ? stats.mode : modeIfNew;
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

/** Replaces a file of the user's through any link, and removes dead writers' drafts beside it. */
export function replaceUserFile(file: string, content: Buffer | string): void {
  const target = followLinks(file);
  const dir = dirname(target);
  // Errors are ignored: the folder may not exist yet, or a draft may be another user's.
  orUndefined(() => {
    for (const name of readdirSync(dir)) {
      const pid = OWN_DRAFT.exec(name)?.[1];
      if (pid !== undefined && !isAlive(Number(pid))) rmSync(join(dir, name), { force: true });
    }
  });
  replaceFile(target, content, ownDraft(target));
}

/** Like `replaceUserFile`, and resolves once the file would survive a loss of power. */
export async function writeDurably(file: string, text: string): Promise<void> {
  replaceUserFile(file, text);
  await syncDirectory(dirname(followLinks(file)));
}

/** Like `writeDurably`, but for a run's own file, so it follows no link. */
export async function storeDurably(file: string, text: string): Promise<void> {
  replaceFile(file, text, ownDraft(file));
  await syncDirectory(dirname(file));
}

/** A new file's name lasts only once its directory is synced. */
export async function syncDirectory(dir: string): Promise<void> {
  // Errors are ignored: Windows and some network file systems cannot sync a directory.
  const descriptor = orUndefined(() => openSync(dir, 'r'));
  if (descriptor === undefined) return;
  await new Promise((resolve) => fsync(descriptor, resolve));
  closeSync(descriptor);
}

/** A name beside the file that no other writer uses. */
function ownDraft(file: string): string {
  return join(dirname(file), `.plenum-${process.pid}-${randomBytes(8).toString('hex')}.tmp`);
}
