import path from 'node:path';
import { DECK_DIR, PlenumError, UsageError, type Journal } from '@plenum/core';
import fs from 'fs-extra';
import { namesIn } from '../stores/durable-files.js';
import { fileJournal } from '../stores/file-journal.js';
import type { Protocol } from './custom/define-protocol.js';
import type { DeckOptions } from './parley/options.js';
import type { RunKind, StoredRun } from './run-kind.js';
import { RUN_KINDS } from './run-kinds.js';
import type { RunOptions } from './run-options.js';
import { RUN_ID, runsDir, type RunPlace } from './run-place.js';

export interface FindOptions
  extends
    Omit<RunOptions, 'runId' | 'runDir'>,
    Pick<DeckOptions, 'transport' | 'codebase' | 'workspace'> {
  /** Your own protocols, from `defineProtocol`. */
  protocols?: readonly Protocol[];
  /** On a forge, fetch an idea that this clone does not have before giving up on it. */
  fetch?: boolean;
  /** @internal */
  kinds?: readonly RunKind[];
}

/** A run of a project, by the name that `openRun` takes. */
export interface ListedRun {
  reference: string;
  /** `null` if its manifest cannot be read. */
  protocol: string | null;
  /** When its journal last changed, if it has one. */
  updatedAt: string | null;
}

export interface FoundRun {
  kind: RunKind;
  stored: StoredRun;
}

/** Finds a run by its id, its slug, its directory or its journal, in that order. */
export async function findRun(
  reference: string | Journal,
  options: FindOptions,
): Promise<FoundRun> {
  const root = path.resolve(options.cwd ?? '.');
  const at = (dir: string, name: string): Promise<FoundRun | undefined> => {
    const journal = options.journal ?? fileJournal(dir);
    return withManifest(root, { reference: name, dir, journal }, options);
  };
  if (typeof reference !== 'string') {
    const found = await withManifest(
      root,
      { reference: null, dir: null, journal: reference },
      options,
    );
    if (found) return found;
    throw new UsageError('RUN_NOT_FOUND', 'That journal holds no run.', {
      next: 'Start one with it.',
    });
  }

  const dir = path.resolve(root, reference);
  const name = path.basename(dir);
  const isIn = (parent: string): boolean => RUN_ID.test(reference) || path.dirname(dir) === parent;
  const found =
    (isIn(runsDir(root)) && (await at(path.join(runsDir(root), name), name))) ||
    (isIn(path.join(root, DECK_DIR, 'ideas')) && (await byName(root, name, options))) ||
    (await at(dir, dir)) ||
    (await byName(root, reference, options));
  if (found) return found;

  const failures: string[] = [];
  if (options.fetch) {
    for (const kind of await allKinds(options)) {
      const failure = await kind.fetch?.(root, reference, options);
      if (failure !== undefined) failures.push(failure);
    }
    const fetched = await byName(root, reference, options);
    if (fetched) return fetched;
  }

  const known = (await listRuns(options)).slice(0, 5).map((run) => run.reference);
  const message = [`No idea or run "${reference}" is in ${root}.`, ...failures].join(' ');
  const next =
    known.length > 0 ? `The latest are: ${known.join(', ')}.` : 'Check the name, or --dir.';
  const { fetchHint } = await import('./parley/deck.js');
  throw new UsageError('RUN_NOT_FOUND', message, {
    next: next + fetchHint({ ...options, cwd: root }),
  });
}

/** The ideas of a project and its runs under `.plenum/runs/`, latest first. */
export async function listRuns(options: FindOptions = {}): Promise<ListedRun[]> {
  const root = path.resolve(options.cwd ?? '.');
  const runs: ListedRun[] = [];
  for (const reference of await namesIn(runsDir(root))) {
    const dir = path.join(runsDir(root), reference);
    const protocol = await fileJournal(dir)
      .readManifest()
      .then(
        (manifest) => manifest?.protocol,
        () => null,
      );
    if (protocol !== undefined)
      runs.push({ reference, protocol, updatedAt: await lastChange(dir) });
  }
  for (const kind of await allKinds(options)) {
    const { protocol } = kind;
    for (const { reference, dir } of (await kind.list?.(root, options)) ?? []) {
      if (reference !== null) runs.push({ reference, protocol, updatedAt: await lastChange(dir) });
    }
  }
  return runs.sort((a, b) => (b.updatedAt ?? '').localeCompare(a.updatedAt ?? ''));
}

export async function allKinds(options: FindOptions): Promise<RunKind[]> {
  const builtIn = await Promise.all(Object.values(RUN_KINDS).map((load) => load()));
  return [...givenKinds(options), ...builtIn];
}

function givenKinds({ kinds = [], protocols = [] }: FindOptions): RunKind[] {
  return [...kinds, ...protocols.map(({ kind }) => kind)];
}

async function withManifest(
  root: string,
  place: RunPlace,
  options: FindOptions,
): Promise<FoundRun | undefined> {
  const manifest = await place.journal.readManifest();
  if (!manifest) return undefined;
  const name = manifest.protocol;
  const builtIn = Object.hasOwn(RUN_KINDS, name) ? RUN_KINDS[name] : undefined;
  const kind = givenKinds(options).find(({ protocol }) => protocol === name) ?? (await builtIn?.());
  if (kind) return { kind, stored: { root, place, manifest } };
  throw new PlenumError('UNKNOWN_PROTOCOL', `This run is of the protocol "${name}".`, {
    next: 'Open it from the program that defines that protocol, and pass it to openRun among `protocols`.',
  });
}

async function byName(
  root: string,
  name: string,
  options: FindOptions,
): Promise<FoundRun | undefined> {
  for (const kind of await allKinds(options)) {
    const place = (await kind.list?.(root, options))?.find(({ reference }) => reference === name);
    if (place) return { kind, stored: { root, place } };
  }
  return undefined;
}

async function lastChange(dir: string | null): Promise<string | null> {
  if (dir === null) return null;
  for (const name of ['journal.jsonl', 'manifest.json']) {
    const stats = await fs.stat(path.join(dir, name)).catch(() => undefined);
    if (stats) return stats.mtime.toISOString();
  }
  return null;
}
