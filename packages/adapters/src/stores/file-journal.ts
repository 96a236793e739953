import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { hasCode, leaseLost, PlenumError, sha256 } from '@plenum/core';
import type { Journal, Manifest, Offer, TextStore } from '@plenum/core';
import { fsExtra, namesIn, readIfPresent } from '../system/files.js';
import { holdsLock, lockOwner, takeLock } from '../system/lock.js';
import { storeDurably } from '../system/replace-file.js';
import { appendFact, readFacts } from './fact-log.js';
import { readFact, readManifest, writeFact } from './stored-format.js';

/** What Plenum keeps in a run's directory. */
export const RUN_FILES = ['manifest.json', 'journal.jsonl', 'lock', 'offers', 'texts', 'logs'];

export async function manifestAt(file: string): Promise<Manifest | undefined> {
  const text = await readIfPresent(file);
  return text === undefined ? undefined : readManifest(text, file);
}

/** A journal in a directory, which the first write creates. Reading it changes nothing. */
export function fileJournal(dir: string): Journal {
  const inside = (name: string): string => path.resolve(dir, name);
  const facts = inside('journal.jsonl');
  const manifest = inside('manifest.json');
  const offers = inside('offers');
  const lock = inside('lock');
  let taken: { token: string; onLost?: () => void } | undefined;

  return {
    texts: fileTexts(inside('texts')),
    readManifest: () => manifestAt(manifest),
    writeManifest: (written) => storeDurably(manifest, `${JSON.stringify(written, null, 2)}\n`),
    read: () => readFacts(facts),
    append: (fact) => appendFact(facts, fact),
    async lock(onLost) {
      const token = randomUUID();
      const free = await takeLock(lock, token);
      taken = { token, onLost };
      return () => {
        taken = undefined;
        return free();
      };
    },
    confirmLock() {
      // A Parley idea has no manifest. It carries on from its deck even if `git clean` removed its
      // lock.
      if (!taken || holdsLock(lock, taken.token) || !existsSync(manifest)) return Promise.resolve();
      taken.onLost?.();
      return Promise.reject(leaseLost());
    },
    async offer(fact) {
      // Names sort by age. The counter orders the offers of one millisecond.
      const age = `${Date.now()}-${String(process.hrtime.bigint()).padStart(20, '0')}`;
      await storeDurably(path.join(offers, `${age}-${randomUUID()}.json`), writeFact(fact));
    },
    offers: () => readOffers(offers),
    reserveCall: (number) => createOnce(inside(`reserved-calls/${number}`)),
  };
}

/** The pid of the process that is running the run in this directory, if one is. */
export async function runnerOf(dir: string): Promise<number | undefined> {
  return (await lockOwner(path.join(dir, 'lock')))?.pid;
}

async function createOnce(file: string): Promise<boolean> {
  try {
    await (await fsExtra()).outputFile(file, '', { flag: 'wx' });
    return true;
  } catch (error) {
    if (hasCode(error, 'EEXIST')) return false;
    throw error;
  }
}

function fileTexts(dir: string): TextStore {
  return {
    async put(text) {
      const hash = sha256(text);
      await storeDurably(path.join(dir, hash), text);
      return hash;
    },
    async get(hash) {
      const file = path.join(dir, path.basename(hash));
      const text = await readIfPresent(file);
      if (text !== undefined && sha256(text) === hash) return text;
      const state = text === undefined ? 'is missing' : 'was altered after it was stored';
      throw new PlenumError('TEXT_MISSING', `${file} ${state}.`, {
        next: 'Restore it from a copy, or start a new run.',
      });
    },
  };
}

async function readOffers(dir: string): Promise<Offer[]> {
  const offers: Offer[] = [];
  for (const name of await namesIn(dir)) {
    const file = path.join(dir, name);
    // Skip an offer that is still being written, and one that has just moved to the journal.
    const text = name.endsWith('.json') ? await readIfPresent(file) : undefined;
    const remove = async () => (await fsExtra()).remove(file);
    if (text !== undefined) offers.push({ fact: readFact(text, file), remove });
  }
  return offers;
}
