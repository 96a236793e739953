import { UsageError } from '../engine/errors.js';
import type { Journal, Manifest, RunSettings } from '../engine/journal.js';
import * as builtIn from '../protocols/index.js';
import { definitionOf, type AnyProtocol } from './define-protocol.js';
import type { AnyDefinition } from './definition.js';
import { hostOf, need, type RunPlace } from './host.js';
import type { RunOptions } from './options.js';
import { placeInMemory } from './prepare-run.js';
import { madeBy, otherProtocol } from './settings.js';

export interface OpenOptions
  extends Omit<RunOptions, 'runId' | 'runDir' | 'from'>, builtIn.RecordOptions {
  /** On a forge, fetch an idea that this clone does not have before giving up on it. */
  fetch?: boolean;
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
  protocol: AnyDefinition;
  place: RunPlace;
  /** A run in an external record has a slug instead. */
  manifest?: Manifest;
  slug?: string;
}

/** Finds a run by its id, its slug, its directory or its journal, in that order. */
export async function findRun(
  reference: string | Journal,
  options: OpenOptions,
  protocols = protocolsOf(options),
): Promise<FoundRun> {
  if (typeof reference !== 'string') {
    const found = await inPlace(placeInMemory({ journal: reference }), protocols);
    if (found) return found;
    throw new UsageError('RUN_NOT_FOUND', 'That journal holds no run.', {
      next: 'Start one with it.',
    });
  }

  const runs = need(hostOf(options), 'runs', 'Opening a run by its name');
  for (const candidate of runs.candidates(reference, options)) {
    const isSlug = typeof candidate === 'string';
    const found = await (isSlug
      ? inRecords(candidate, protocols, options)
      : inPlace(candidate, protocols));
    if (found) return found;
  }

  const records = protocols.flatMap(({ record }) => record ?? []);
  const failures: (string | undefined)[] = [];
  if (options.fetch) {
    for (const record of records) failures.push(await record.fetch?.(reference, options));
    const fetched = await inRecords(reference, protocols, options);
    if (fetched) return fetched;
  }

  const known = (await listRuns(options)).slice(0, 5).map((run) => run.reference);
  const root = hostOf(options).files?.resolve(options.cwd ?? '.') ?? 'this host';
  const message = [`No idea or run "${reference}" is in ${root}.`, ...new Set(failures)];
  const next =
    known.length > 0 ? `The latest are: ${known.join(', ')}.` : 'Check the name, or --dir.';
  throw new UsageError('RUN_NOT_FOUND', message.filter(Boolean).join(' '), {
    next: next + (records.at(-1)?.notFoundHint?.(options) ?? ''),
  });
}

/** The ideas of a project and its runs under `.plenum/runs/`, latest first. */
export async function listRuns(given: OpenOptions = {}): Promise<ListedRun[]> {
  const options = { ...given, cwd: given.cwd ?? '.' };
  const runs = new Map<unknown, ListedRun>();
  const add = async (place: RunPlace, protocol: string | null): Promise<void> => {
    const updatedAt = (await place.updatedAt?.()) ?? null;
    runs.set(place.dir ?? place, { reference: place.reference ?? '', protocol, updatedAt });
  };

  for (const place of await need(hostOf(options), 'runs', 'Listing runs').list(options)) {
    const manifest = await place.journal.readManifest().catch(() => null);
    if (manifest !== undefined) await add(place, manifest?.protocol ?? null);
  }
  for (const { name, record } of protocolsOf(options)) {
    if (!record) continue;
    for (const slug of await record.list(options)) await add(record.place(slug, options), name);
  }
  return [...runs.values()].sort((a, b) => (b.updatedAt ?? '').localeCompare(a.updatedAt ?? ''));
}

/** The caller's own first. */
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

/** Only what the caller gave is looked at. A stored run never has code loaded. */
function makerOf(stored: RunSettings, protocols: AnyDefinition[]): AnyDefinition {
  const { protocol: name } = stored;
  const named = protocols.filter((it) => it.name === name);
  const maker = named.find((candidate) => madeBy(candidate, stored));
  if (maker) return maker;
  if (named[0]) throw otherProtocol(named[0], stored);
  throw new UsageError('UNKNOWN_PROTOCOL', `This run is of the protocol "${name}".`, {
    next: 'Name its module with --protocol, or pass it among `protocols`.',
  });
}
