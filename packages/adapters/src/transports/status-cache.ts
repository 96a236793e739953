import { readFileSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { DECK_DIR, type DeckFiles, type StatusCache } from '@plenum/core';
import { ideaDir, SHARED_FILES } from '../deck/deck-layout.js';
import { isOver, receiptsOnDisk } from '../deck/record-home.js';
import { orUndefined } from '../system/files.js';
import type { Repository } from '../system/git-repository.js';
import { replaceFile } from '../system/replace-file.js';
import { SCRATCH_DIR } from '../system/scratch.js';
import { stampOf, type Stamp } from '../system/stamp.js';
import { intentFile } from './intent.js';

interface Entry {
  stamp: string;
  /** Its last receipt ends the idea, so it is read from the checkout whatever a branch holds. */
  isOver: boolean;
  status: unknown;
}

interface Stored {
  /** The program's version, and the stamp of the files that all ideas share. */
  key: string;
  ideas: [slug: string, Entry][];
}

/**
 * Keeps each idea's status for as long as its files look the same, as git's index does. The file
 * lies beside that index, where neither a clone nor a checkout can put anything.
 */
export function openStatusCache(
  root: string,
  repository: Repository,
  version: string,
  isInCheckout: (slug: string) => Promise<boolean>,
): StatusCache | undefined {
  const shared = sharedStamp(root);
  if (!shared) return undefined;

  const { gitDir, prefix } = repository;
  const key = `${version}\n${shared.text}`;
  const file = join(gitDir, `plenum-status${encodeURIComponent(prefix && `-${prefix}`)}.json`);
  const kept = load(file, key);
  let now: number | undefined;
  let hasGrown = false;

  return {
    async get<TStatus>(slug: string, read: () => Promise<{ status: TStatus; files: DeckFiles }>) {
      const own = ideaStamp(root, slug);
      const last = kept.get(slug);
      const isSame = last !== undefined && last.stamp === own?.text;
      const canKeep = own && ((isSame && last.isOver) || (await isInCheckout(slug)));
      if (!canKeep) return (await read()).status;
      if (isSame) return last.status as TStatus;

      // A file written in this tick of the clock could be written again, and keep its stamp.
      now ??= fileTime(gitDir);
      const { status, files } = await read();
      const isEnded = isOver(receiptsOnDisk(repository, slug) ?? '');
      if (
        Math.max(own.newest, shared.newest) < now &&
        // A file that could not be read may be readable next time.
        files.unreadable.size === 0 &&
        // A file that came during the reading may go again, and leave the stamp as it was.
        ideaStamp(root, slug)?.text === own.text &&
        sharedStamp(root)?.text === shared.text &&
        (isEnded || (await isInCheckout(slug)))
      ) {
        kept.set(slug, { stamp: own.text, isOver: isEnded, status });
        hasGrown = true;
      }
      return status;
    },
    save(slugs) {
      const listed = new Set(slugs);
      const ideas = [...kept].filter(([slug]) => listed.has(slug));
      if (hasGrown || ideas.length < kept.size) store(file, { key, ideas });
    },
  };
}

function sharedStamp(root: string): Stamp | undefined {
  // A file's folder stands in for it, since that may have become a link.
  const names = [...SHARED_FILES, 'inbox'].map((path) => path.replace(/\/.*/, ''));
  return stampOf(
    names.map((name) => `${root}/${DECK_DIR}/${name}`),
    { isDeep: false },
  );
}

function ideaStamp(root: string, slug: string): Stamp | undefined {
  const run = `${root}/${SCRATCH_DIR}/ideas/${slug}`;
  const unpublished = [`${run}/journal.jsonl`, `${run}/offers`, intentFile(root, slug)];
  return stampOf([`${root}/${DECK_DIR}/${ideaDir(slug)}`, ...unpublished], { isDeep: true });
}

/** A cache that is missing, damaged or out of date is empty. */
function load(file: string, key: string): Map<string, Entry> {
  const kept = orUndefined(() => {
    const stored = JSON.parse(readFileSync(file, 'utf8')) as Stored;
    return stored.key === key ? new Map(stored.ideas) : undefined;
  });
  return kept ?? new Map<string, Entry>();
}

/** Errors are ignored: without its cache, the next call is only slower. */
function store(file: string, stored: Stored): void {
  // Private, because another user may not be allowed to read the same files.
  orUndefined(() => replaceFile(file, JSON.stringify(stored), `${file}.${process.pid}.tmp`, 0o600));
}

/** The time by the file system's clock, which may differ from ours. 0 if `dir` is not ours to touch. */
function fileTime(dir: string): number {
  const time = orUndefined(() => {
    utimesSync(dir, new Date(), new Date());
    return statSync(dir).ctimeMs;
  });
  return time ?? 0;
}
