import { hasCode, messageOf } from '../../engine/errors.js';
import type { Journal } from '../../engine/journal.js';
import { RunState } from '../../engine/run-state.js';
import { decksOf, inRoot, placeOf, portsOf, transportOf } from './host.js';
import { parleyMachine, type ParleySnapshot } from './machine/machine.js';
import type { DeckOptions } from './options.js';
import type { DeckFiles, ParleyPorts, StatusCache, Transport } from './ports.js';
import { loadScreened } from './reading/by-hand.js';
import { closureOf } from './reading/idea.js';
import { ideaStatus, type IdeaStatus } from './status.js';

export interface DeckStatus {
  ideas: (IdeaStatus & {
    /** The pid of the process that is running it. */
    runner: number | null;
    /** The branch that has its record, until that is merged. Only with `record: 'branch'`. */
    recordedOn?: string;
  })[];
  /** The ideas that could not be read. The others are listed all the same. */
  unreadable: { slug: string; warning: string }[];
}

export interface DeckOverview extends Pick<DeckStatus, 'unreadable'> {
  ideas: (DeckStatus['ideas'][number] | ClosedIdea)[];
  /**
   * True if ideas are pull requests. Those that another clone started then show only after `git
   * fetch`.
   */
  onForge: boolean;
}

type ClosedIdea = Pick<IdeaStatus, 'slug' | 'track' | 'phase'> & {
  finished: true;
  recordedOn?: string;
};

interface CacheOptions {
  /**
   * Keeps each idea's status in git's folder, and reuses it while the idea's files are unchanged.
   * `version` must change whenever your program or its Plenum does. It is ignored with a `slug`, a
   * `transport`, a `journal` or a `host`. A field that is `undefined` may then be absent.
   */
  cache?: { version: string };
}

type StatusOptions = DeckOptions & CacheOptions & { slug?: string; journal?: Journal };

/**
 * Where each idea stands, from its files and its journal. It runs no command, and without `cache`
 * it writes nothing.
 */
export async function deckStatus(given: StatusOptions): Promise<DeckStatus> {
  const options = { ...given, transport: transportOf(given) };
  if (given.slug !== undefined) return readEach([given.slug], (it) => statusOf(it, options), true);
  return readAll(given, options.transport, (slug, cache) => statusOf(slug, options, cache));
}

/** Like `deckStatus`, but faster on an old deck: of a closed idea it reads only `CLOSING_FILES`. */
export async function deckOverview(
  given: DeckOptions & CacheOptions & { cwd: string },
): Promise<DeckOverview> {
  const transport = transportOf(given);
  const read = async (
    slug: string,
    cache?: StatusCache,
  ): Promise<DeckOverview['ideas'][number]> => {
    const files = await closingFilesOf(slug, { ...given, transport });
    const closure = files && closureOf(slug, files);
    if (!closure) return statusOf(slug, { ...given, transport }, cache);
    return { slug, ...closure, ...recordedOn(files), finished: true };
  };
  const onForge = transport.forge !== undefined;
  return { ...(await readAll(given, transport, read)), onForge };
}

async function readAll<TIdea>(
  given: StatusOptions,
  transport: Transport,
  read: (slug: string, cache?: StatusCache) => Promise<TIdea>,
) {
  const slugs = await transport.listIdeas();
  // The cache watches only the project's own files.
  const wanted = given.transport || given.journal || given.host ? undefined : given.cache;
  const cache = wanted && (await transport.statusCache?.(wanted.version));
  const all = await readEach(slugs, (slug) => read(slug, cache), false);
  cache?.save(slugs);
  return all;
}

/**
 * The few files that show whether an idea is closed. Absent on a forge, where a closed idea may
 * still wait for its merge.
 */
export async function closingFilesOf(slug: string, options: DeckOptions) {
  const transport = transportOf(options);
  if (transport.name !== 'local-dir') return undefined;
  const onBranch = await transport.closingFiles?.(slug);
  return onBranch ?? decksOf(options).closingFiles(inRoot(options), slug);
}

/**
 * Reads each idea, and collects the failures. If the user named the idea, a bad slug throws
 * instead.
 */
export async function readEach<TIdea>(
  slugs: string[],
  read: (slug: string) => Promise<TIdea>,
  isNamed: boolean,
) {
  const ideas: TIdea[] = [];
  const unreadable: DeckStatus['unreadable'] = [];
  for (const slug of slugs) {
    try {
      ideas.push(await read(slug));
    } catch (error) {
      if (isNamed && hasCode(error, 'IDEA_NOT_FOUND', 'INVALID_SLUG')) throw error;
      unreadable.push({ slug, warning: messageOf(error) });
    }
  }
  return { ideas, unreadable };
}

export async function statusOf(slug: string, options: StatusOptions, cache?: StatusCache) {
  const place = placeOf(slug, options);
  const read = () => readStatus(portsOf(slug, options), place.journal);
  const status = cache ? await cache.get(slug, read) : (await read()).status;
  return { ...status, runner: (await place.runner?.()) ?? null };
}

async function readStatus(ports: ParleyPorts, journal: Journal) {
  const offered = (await journal.offers()).map(({ fact }) => fact);
  const facts = [...(await journal.read()), ...offered];
  const idea = await loadScreened(ports);
  const protocol = { name: 'parley', machine: parleyMachine, turns: {} };
  const run = { protocol, ports, journal, agents: [] };
  const state = new RunState<ParleySnapshot, ParleyPorts>(run, idea.record, facts);
  return { status: { ...ideaStatus(idea, state), ...recordedOn(idea.deck) }, files: idea.deck };
}

const recordedOn = ({ branch }: DeckFiles) => (branch === undefined ? {} : { recordedOn: branch });
