import { hasCode, messageOf } from '../../engine/errors.js';
import type { Journal } from '../../engine/journal.js';
import { RunState } from '../../engine/run-state.js';
import { decksOf, inRoot, placeOf, portsOf, transportOf } from './host.js';
import { parleyMachine, type ParleySnapshot } from './machine/machine.js';
import type { DeckOptions } from './options.js';
import type { DeckFiles, ParleyPorts } from './ports.js';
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

type StatusOptions = DeckOptions & { slug?: string; journal?: Journal };

/** Where each idea stands, from its files and its journal. It runs no command and writes nothing. */
export async function deckStatus(given: StatusOptions): Promise<DeckStatus> {
  const options = { ...given, transport: transportOf(given) };
  const slugs = given.slug === undefined ? await options.transport.listIdeas() : [given.slug];
  return readEach(slugs, (slug) => statusOf(slug, options), given.slug !== undefined);
}

/** Like `deckStatus`, but faster on an old deck: of a closed idea it reads only `CLOSING_FILES`. */
export async function deckOverview(given: DeckOptions & { cwd: string }): Promise<DeckOverview> {
  const transport = transportOf(given);
  const read = async (slug: string): Promise<DeckOverview['ideas'][number]> => {
    const files = await closingFilesOf(slug, { ...given, transport });
    const closure = files && closureOf(slug, files);
    if (!closure) return statusOf(slug, { ...given, transport });
    return { slug, ...closure, ...recordedOn(files), finished: true };
  };
  const onForge = transport.forge !== undefined;
  return { ...(await readEach(await transport.listIdeas(), read, false)), onForge };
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

export async function statusOf(slug: string, options: StatusOptions) {
  const ports = portsOf(slug, options);
  const place = placeOf(slug, options);
  const { journal } = place;
  const offered = (await journal.offers()).map(({ fact }) => fact);
  const facts = [...(await journal.read()), ...offered];
  const idea = await loadScreened(ports);
  const protocol = { name: 'parley', machine: parleyMachine, turns: {} };
  const run = { protocol, ports, journal, agents: [] };
  const state = new RunState<ParleySnapshot, ParleyPorts>(run, idea.record, facts);
  const runner = (await place.runner?.()) ?? null;
  return { ...ideaStatus(idea, state), ...recordedOn(idea.deck), runner };
}

const recordedOn = ({ branch }: DeckFiles) => (branch === undefined ? {} : { recordedOn: branch });
