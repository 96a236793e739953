import path from 'node:path';
import {
  ideaStatus,
  messageOf,
  parleyProtocol,
  PlenumError,
  readScreened,
  RunState,
} from '@plenum/core';
import type { IdeaStatus, Journal, Transport } from '@plenum/core';
import { namesIn } from '../../stores/durable-files.js';
import { runnerOf } from '../../stores/file-journal.js';
import { memoryJournal } from '../../stores/memory-journal.js';
import { placeOf, portsOf, transportOf } from './deck.js';
import type { DeckOptions } from './options.js';

export interface DeckStatus {
  ideas: (IdeaStatus & {
    /** The pid of the process that is running it. */ runner: number | null;
  })[];
  /** The ideas that could not be read. They hide no other. */
  unreadable: { slug: string; warning: string }[];
}

/** Where each idea stands, from its files and its journal. It runs no command and writes nothing. */
export async function deckStatus(
  options: DeckOptions & { slug?: string; journal?: Journal },
): Promise<DeckStatus> {
  const { slug: only } = options;
  const transport = transportOf(options);
  const read = await statusReader({ ...options, transport });
  const status: DeckStatus = { ideas: [], unreadable: [] };
  for (const slug of only === undefined ? await transport.listIdeas() : [only]) {
    try {
      status.ideas.push(await read(slug));
    } catch (error) {
      const code = error instanceof PlenumError ? error.code : undefined;
      if (only !== undefined && (code === 'IDEA_NOT_FOUND' || code === 'INVALID_SLUG')) throw error;
      status.unreadable.push({ slug, warning: messageOf(error) });
    }
  }
  return status;
}

/** Reads the status of one idea after another. */
export async function statusReader(
  options: DeckOptions & { transport: Transport; journal?: Journal },
): Promise<(slug: string) => Promise<DeckStatus['ideas'][number]>> {
  const { cwd, transport } = options;
  const journaled = new Set(
    cwd === undefined ? [] : await namesIn(path.resolve(cwd, '.plenum', 'ideas')),
  );
  return async (slug) => {
    const { dir, journal } =
      journaled.has(slug) || options.journal
        ? placeOf(slug, options)
        : { dir: null, journal: memoryJournal() };
    const runner = (dir === null ? undefined : await runnerOf(dir)) ?? null;
    return { ...(await statusOf(slug, transport, journal, options)), runner };
  };
}

async function statusOf(
  slug: string,
  transport: Transport,
  journal: Journal,
  options: DeckOptions,
): Promise<IdeaStatus> {
  const offered = (await journal.offers()).map(({ fact }) => fact);
  const facts = await journal.read();
  const idea = readScreened(slug, await transport.read(slug));
  const run = {
    protocol: parleyProtocol,
    ports: portsOf(slug, { ...options, transport }),
    journal,
    agents: [],
  };
  return ideaStatus(idea, new RunState(run, idea.record, [...facts, ...offered]));
}
