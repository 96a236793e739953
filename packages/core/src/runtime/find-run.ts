import { UsageError } from '../engine/errors.js';
import type { Journal, Manifest, RunSettings } from '../engine/journal.js';
import * as builtIn from '../protocols/index.js';
import { definitionOf, type AnyProtocol } from './define-protocol.js';
import type { AnyDefinition } from './definition.js';
import { hostOf } from './host.js';
import type { RunOptions } from './options.js';
import { candidatesFor, isStoreAlone, placeInMemory, storeOf } from './places.js';
import { madeBy, otherProtocol } from './settings.js';
import type { ListedRun, RunPage, RunPlace, RunStore } from './store.js';

export interface OpenOptions
  extends Omit<RunOptions, 'runId' | 'runDir' | 'from'>, builtIn.RecordOptions {
  /** On a forge, fetch an idea that this clone does not have before giving up on it. */
  fetch?: boolean;
}

export interface FoundRun {
  protocol: AnyDefinition;
  place: RunPlace;
  /** A run in an external record has a slug instead. */
  manifest?: Manifest;
  slug?: string;
}

/** Finds a run by its id, its slug, its directory or its journal, in that order. */
export async function findRun(
  reference: string | Journal,
  given: OpenOptions,
  protocols = protocolsOf(given),
): Promise<FoundRun> {
  const options = { ...given, cwd: given.cwd ?? '.' };
  if (typeof reference !== 'string') {
    const found = await inPlace(placeInMemory({ journal: reference }), protocols);
    if (found) return found;
    throw new UsageError('RUN_NOT_FOUND', 'That journal holds no run.', {
      next: 'Start one with it.',
    });
  }

  for (const candidate of candidatesFor(reference, given)) {
    const isSlug = typeof candidate === 'string';
    const found = await (isSlug
      ? inRecords(candidate, protocols, options)
      : inPlace(candidate, protocols));
    if (found) return found;
  }

  if (isStoreAlone(given)) {
    throw new UsageError('RUN_NOT_FOUND', `No run "${reference}" is in ${given.store?.name}.`, {
      next: 'Check the id. To look among ideas and directories as well, pass cwd.',
    });
  }

  const records = protocols.flatMap(({ record }) => record ?? []);
  const failures: (string | undefined)[] = [];
  if (options.fetch) {
    for (const record of records) failures.push(await record.fetch?.(reference, options));
    const fetched = await inRecords(reference, protocols, options);
    if (fetched) return fetched;
  }

  const known = (await listRuns(options)).slice(0, 5).map((run) => run.reference);
  const root = hostOf(options).files?.resolve(options.cwd) ?? 'this host';
  const where = options.store ? `${root} or ${options.store.name}` : root;
  const message = [`No idea or run "${reference}" is in ${where}.`, ...new Set(failures)];
  const next =
    known.length > 0 ? `The latest are: ${known.join(', ')}.` : 'Check the name, or --dir.';
  throw new UsageError('RUN_NOT_FOUND', message.filter(Boolean).join(' '), {
    next: next + (records.at(-1)?.notFoundHint?.(options) ?? ''),
  });
}

/** The runs of a store and the ideas of a project, latest first. To page, use the store's `list`. */
export async function listRuns(given: OpenOptions = {}): Promise<ListedRun[]> {
  const options = { ...given, cwd: given.cwd ?? '.' };
  const stored = await storedRuns(storeOf(options, 'Listing runs'));
  const runs = stored.map(({ reference, protocol, updatedAt }) => ({
    reference,
    protocol,
    updatedAt,
  }));
  const ideas = new Map<unknown, ListedRun>();
  for (const { name: protocol, record } of isStoreAlone(given) ? [] : protocolsOf(options)) {
    if (!record) continue;
    for (const slug of await record.list(options)) {
      const place = record.place(slug, options);
      const updatedAt = (await place.updatedAt?.()) ?? null;
      ideas.set(place.dir ?? place, { reference: place.reference ?? '', protocol, updatedAt });
    }
  }
  return [...runs, ...ideas.values()].sort((a, b) =>
    (b.updatedAt ?? '').localeCompare(a.updatedAt ?? ''),
  );
}

/** Every run in a store, across all its pages. */
export async function storedRuns(store: RunStore): Promise<RunPage['runs']> {
  const runs: RunPage['runs'] = [];
  let after: string | null = null;
  do {
    const page: RunPage = await store.list({ after, limit: 10_000 });
    runs.push(...page.runs);
    after = page.next;
  } while (after !== null);
  return runs;
}

/** The protocols whose runs can be opened: the caller's own, then the built-in ones. */
export function protocolsOf({ protocols = [] }: OpenOptions): AnyDefinition[] {
  return [...protocols, ...Object.values<AnyProtocol>(builtIn)].map(definitionOf);
}

async function inPlace(place: RunPlace, protocols: AnyDefinition[]): Promise<FoundRun | undefined> {
  const manifest = await place.journal.readManifest();
  return manifest && { protocol: makerOf(manifest, protocols), place, manifest };
}

async function inRecords(
  slug: string,
  protocols: AnyDefinition[],
  options: OpenOptions,
): Promise<FoundRun | undefined> {
  for (const protocol of protocols) {
    const { record } = protocol;
    if (!record || !(await record.list(options)).includes(slug)) continue;
    const { settings } = await record.read(record.connect(slug, options).ports);
    const maker = settings ? makerOf(settings, protocols) : protocol;
    return { protocol: maker, place: record.place(slug, options), slug };
  }
  return undefined;
}

/**
 * Finds the protocol that made a stored run, among those given. A stored run can never cause code
 * to be loaded.
 */
export function makerOf(stored: RunSettings, protocols: AnyDefinition[]): AnyDefinition {
  const { protocol: name } = stored;
  const named = protocols.filter((it) => it.name === name);
  const maker = named.find((candidate) => madeBy(candidate, stored));
  if (maker) return maker;
  if (named[0]) throw otherProtocol(named[0], stored);
  throw new UsageError('UNKNOWN_PROTOCOL', `This run is of the protocol "${name}".`, {
    next: 'Name its module with --protocol, or pass it among `protocols`.',
  });
}
