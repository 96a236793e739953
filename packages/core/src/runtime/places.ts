import { timeOf } from '../engine/clock.js';
import { UsageError } from '../engine/errors.js';
import type { Manifest } from '../engine/journal.js';
import { hostOf, need } from './host.js';
import { memoryJournal } from './memory-journal.js';
import { invalidOption, type RunOptions } from './options.js';
import { isRunId, type RunPlace, type RunStore } from './store.js';

/** The manifest of a run that was opened, and may since have been deleted. */
export async function manifestOf({ journal, reference }: RunPlace): Promise<Manifest> {
  const manifest = await journal.readManifest();
  if (manifest) return manifest;
  const name = reference === null ? 'This run' : `The run "${reference}"`;
  throw new UsageError('RUN_NOT_FOUND', `${name} has been deleted.`, { next: 'Start a new one.' });
}

/** The caller's store, or else the project's directories. `neededBy` starts the error's message. */
export function storeOf(options: RunOptions, neededBy: string): RunStore {
  return givenStore(options) ?? need(hostOf(options), 'directories', neededBy).store(options);
}

/** Where a call keeps its run: `runDir`, else a store, else the caller's journal or memory. */
export function placeOf(protocol: string, options: RunOptions): RunPlace {
  const { cwd, runDir, runId, journal, store } = options;
  if (journal && store) {
    throw invalidOption('A run cannot be kept in both `journal` and `store`.', 'Pass one of them.');
  }
  if (cwd === undefined && runDir === undefined && !store) {
    if (runId === undefined || journal) return placeInMemory(options);
    throw invalidOption(
      'A runId names a directory in a project.',
      'Pass cwd too, a store, or a journal to resume from.',
    );
  }
  const place =
    runDir === undefined
      ? storeOf(options, '`cwd`').open(runId ?? newRunId(protocol, options))
      : need(hostOf(options), 'directories', '`runDir`').at(runDir, options);
  place.check?.();
  return place;
}

export function placeInMemory({ journal = memoryJournal() }: RunOptions): RunPlace {
  return { reference: null, dir: null, journal };
}

/**
 * With a store and no `cwd`, only the store is searched. So an id from a request opens no folder.
 */
export const isStoreAlone = ({ store, cwd }: RunOptions): boolean => !!store && cwd === undefined;

/** Where the run that a user names may be, best guess first. A text is a possible slug. */
export function candidatesFor(reference: string, options: RunOptions): (RunPlace | string)[] {
  const store = givenStore(options);
  const stored = store && isRunId(reference) ? [store.open(reference)] : [];
  if (isStoreAlone(options)) return stored;
  const directories = need(hostOf(options), 'directories', 'Opening a run by its name');
  return [...stored, ...directories.candidates(reference, options)];
}

/** The message leaves the value out, since it may be a URL with a password. */
function givenStore({ store }: RunOptions): RunStore | undefined {
  if (!store || typeof store.open === 'function') return store;
  throw invalidOption(
    '`store` is not a store.',
    'For a URL, pass postgresStore(url) from plenum/postgres. For a folder, directoryStore(dir).',
  );
}

/** An id in a caller's store gets a longer random part, as a service starts many runs a second. */
function newRunId(protocol: string, options: RunOptions): string {
  const time = timeOf(options).slice(0, 19).replace(/[-:]/g, '').replace('T', '-');
  const random = crypto.randomUUID().slice(options.store ? -12 : -4);
  return `${protocol}-${time}-${random}`;
}
