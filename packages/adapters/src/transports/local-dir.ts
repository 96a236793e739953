import { join, resolve } from 'node:path';
import type { DeckFiles, Transport } from '@plenum/core';
import { planChanges, sameBytes } from '../deck/deck-changes.js';
import { concerns, ideaDir } from '../deck/deck-layout.js';
import { ignoresDeck } from '../deck/record-home.js';
import { cached, once } from '../system/cache.js';
import { textReading } from '../system/confined.js';
import { withLock } from '../system/exclusive.js';
import { refuseMidOperation, type CommitOptions } from '../system/git-commit.js';
import { currentBranch, findRepository, type Repository } from '../system/git-repository.js';
import type { Env } from '../system/git.js';
import { scratchDir } from '../system/scratch.js';
import { refuseHiddenDeck } from '../workspaces/sparse.js';
import { commitReader } from './commit-reader.js';
import { commitDeck } from './deck-commit.js';
import { deckHistory } from './deck-history.js';
import { listIdeasOnDisk, readDeckOnDisk } from './deck-reader.js';
import { applyChanges, deckBytes, undoChanges } from './deck-writer.js';
import { IdeaHomes } from './idea-homes.js';
import { dropIntent, ideasBeingOpened, loadIntent, saveIntent, type Intent } from './intent.js';

export interface LocalDirOptions extends CommitOptions {
  /** The project: the folder that holds `parley-deck/`. */
  root: string;
  /** The environment of git and the user's hooks. */
  env: Env;
}

/** The deck is a folder of the project, and its commits land on the branch of its kickoff. */
export function localDirTransport(options: LocalDirOptions): Transport<'local-dir'> {
  const root = resolve(options.root);
  const repository = once(() => findRepository(root, options.env));
  const destinations = new Map<string, Promise<Repository | undefined>>();

  /** The files can be read with no git that works. Publishing will say what is wrong with it. */
  const inGit = once(async () => {
    const found = await repository().catch(() => undefined);
    return found && { homes: new IdeaHomes(found), readAt: commitReader(found) };
  });
  const homes = async () => (await inGit())?.homes;

  /** Where the idea's commits go: nowhere outside git, or if the user has git ignore the deck. */
  function destinationOf(slug: string): Promise<Repository | undefined> {
    return cached(destinations, slug, async () => {
      const found = await repository();
      // Refuses a slug that is a path, outside git too.
      ideaDir(slug);
      return found && (await ignoresDeck(found, slug)) ? undefined : found;
    });
  }

  async function carryOut(intent: Intent): Promise<void> {
    try {
      const destination = await destinationOf(intent.slug);
      if (destination) refuseMidOperation(destination);
      await (await homes())?.insist(intent.slug);
      applyChanges(root, intent.changes);
      const paths = intent.changes.map(({ path }) => path);
      if (destination) await commitDeck(destination, paths, intent, options);
    } catch (error) {
      if (!intent.opening) throw error;
      undoChanges(root, intent.changes);
      dropIntent(root, intent.slug);
      throw error;
    }
    dropIntent(root, intent.slug);
  }

  /** Runs `work` as the deck's only publisher, once the idea has no publication half done. */
  function whenSettled(slug: string, work: () => Promise<void>): Promise<void> {
    return withLock(join(scratchDir(root), 'publishing.lock'), async () => {
      const unfinished = loadIntent(root, slug);
      if (unfinished) await carryOut(unfinished);
      await work();
    });
  }

  return {
    name: 'local-dir',
    async listIdeas() {
      const opening = await ideasBeingOpened(root);
      const here = [...new Set([...listIdeasOnDisk(root), ...opening])];
      return [...here, ...((await (await homes())?.listElsewhere(here)) ?? [])].sort();
    },
    async read(slug) {
      const found = await inGit();
      const home = await found?.homes.ahead(slug);
      return found && home ? found.readAt(home.head, slug) : readWhole(root, slug);
    },
    async history(slug, path) {
      const found = await repository();
      return found ? deckHistory(found, path, (await (await homes())?.ahead(slug))?.head) : [];
    },
    async recordBranch() {
      const found = await repository();
      return found && currentBranch(found.git);
    },
    baseOf: async (slug) => (await homes())?.baseOf(slug),
    async open(slug) {
      const destination = await destinationOf(slug);
      if (destination) await refuseHiddenDeck(destination);
      if (destination) refuseMidOperation(destination);
      await (await homes())?.insist(slug, { unlessOver: true });
      await whenSettled(slug, () => Promise.resolve());
    },
    async publish(publication) {
      const { slug, stage, author, description, opening } = publication;
      await destinationOf(slug);
      await whenSettled(slug, async () => {
        // Changes are planned from the files on disk, which must be the idea's own.
        await (await homes())?.insist(slug);
        const changes = planChanges(publication, (path) => deckBytes(root, path));
        const intent = { slug, stage, author, description, opening, changes };
        saveIntent(root, intent);
        await carryOut(intent);
      });
    },
    close: (slug) => Promise.resolve(void destinations.delete(slug)),
  };
}

/** A reader never sees half of a publication: it sees what `open` will make of it. */
function readWhole(root: string, slug: string): DeckFiles {
  const reading = readDeckOnDisk(root, slug);
  for (const { path, before, after } of loadIntent(root, slug)?.changes ?? []) {
    if (!concerns(slug, path) || reading.unreadable.has(path)) continue;
    const current = deckBytes(root, path);
    if (!sameBytes(current, before) && !sameBytes(current, after)) continue;
    reading.set(path, after ? textReading(after) : { status: 'missing' });
  }
  return reading;
}
