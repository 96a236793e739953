import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { PlenumError, type Publication } from '@plenum/core';
import type { Change } from '../deck/deck-changes.js';
import { withLock } from '../system/exclusive.js';
import { namesIn, orUndefined } from '../system/files.js';
import { replaceFile } from '../system/replace-file.js';
import { SCRATCH_DIR, scratchDir } from '../system/scratch.js';

/** A publication, saved before its first file is touched and removed after its commit. */
export interface Intent extends Omit<Publication, 'moves' | 'writes'> {
  changes: Change[];
}

type StoredChange = Pick<Change, 'path' | 'movedTo'> & { before?: string; after?: string };
type StoredIntent = Omit<Intent, 'changes'> & { changes: StoredChange[] };

/** Runs `work` while no other process or run commits for this deck. */
export function asOnlyPublisher<T>(root: string, work: () => Promise<T>): Promise<T> {
  return withLock(join(scratchDir(root), 'publishing.lock'), work);
}

export function saveIntent(root: string, intent: Intent): void {
  const changes = intent.changes.map(({ before, after, ...place }) => ({
    ...place,
    before: before?.toString('base64'),
    after: after?.toString('base64'),
  }));
  replaceFile(intentFile(root, intent.slug), JSON.stringify({ ...intent, changes }));
}

export function loadIntent(root: string, slug: string): Intent | undefined {
  const file = intentFile(root, slug);
  if (!existsSync(file)) return undefined;
  const decode = (text?: string) => (text === undefined ? undefined : Buffer.from(text, 'base64'));
  try {
    const stored = JSON.parse(readFileSync(file, 'utf8')) as StoredIntent;
    const changes = stored.changes.map(({ before, after, ...place }) => ({
      ...place,
      before: decode(before),
      after: decode(after),
    }));
    return { ...stored, changes };
  } catch (cause) {
    // The runner may have finished it since the look above.
    if (!existsSync(file)) return undefined;
    const next = 'Delete it. The journal still holds every accepted turn.';
    throw new PlenumError('INTENT_DAMAGED', `${file} is damaged.`, { next, cause });
  }
}

/** The ideas whose kickoff is saved, although their folder may not be there yet. */
export async function ideasBeingOpened(root: string): Promise<string[]> {
  const names = await namesIn(join(root, SCRATCH_DIR, 'publishing'));
  const slugs = names.flatMap((name) => /^([^.].*)\.json$/.exec(name)?.[1] ?? []);
  // A damaged one must hide no other idea.
  return slugs.filter((slug) => orUndefined(() => loadIntent(root, slug)?.opening));
}

export function dropIntent(root: string, slug: string): void {
  rmSync(intentFile(root, slug), { force: true });
}

export function intentFile(root: string, slug: string): string {
  return join(root, SCRATCH_DIR, 'publishing', `${slug}.json`);
}
