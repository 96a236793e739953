import { resolve } from 'node:path';
import { designBranch, kickoffIn, RECEIPTS } from '@plenum/core';
import type { DeckFiles, Publication, Transport } from '@plenum/core';
import { planChanges, sameBytes } from '../deck/deck-changes.js';
import { concerns, ideaDir } from '../deck/deck-layout.js';
import { findRecordBranch, type RecordBranch } from '../deck/record-branch.js';
import { ignoresDeck, isOver, linesOf, receiptsOnDisk } from '../deck/record-home.js';
import { cached, once } from '../system/cache.js';
import { textReading } from '../system/confined.js';
import { refuseMidOperation, type CommitOptions } from '../system/git-commit.js';
import { currentBranch, findRepository, type Repository } from '../system/git-repository.js';
import type { Env } from '../system/git.js';
import { refuseHiddenDeck } from '../workspaces/sparse.js';
import { commitReader } from './commit-reader.js';
import { commitDeck } from './deck-commit.js';
import { deckHistory } from './deck-history.js';
import { listIdeasOnDisk, readDeckOnDisk } from './deck-reader.js';
import { applyChanges, deckBytes, undoChanges } from './deck-writer.js';
import { IdeaHomes } from './idea-homes.js';
import { asOnlyPublisher, dropIntent, ideasBeingOpened, loadIntent } from './intent.js';
import { saveIntent, type Intent } from './intent.js';
import { cannotRecord, RecordBranches } from './record-branches.js';
import { openStatusCache } from './status-cache.js';

export interface LocalDirOptions extends CommitOptions {
  /** The project: the folder that holds `parley-deck/`. */
  root: string;
  /** The environment of git and the user's hooks. */
  env: Env;
}

/**
 * The deck is a folder of the project. An idea's commits land on the branch of its kickoff or, if it
 * was opened with `record: 'branch'`, on `idea/<slug>`.
 */
export function localDirTransport(options: LocalDirOptions): Transport<'local-dir'> {
  const root = resolve(options.root);
  const repository = once(() => findRepository(root, options.env));
  const destinations = new Map<string, Promise<Repository | undefined>>();

  /** Reading must work even if git is broken. Publishing reports what is wrong with git. */
  const inGit = once(async () => {
    const found = await repository().catch(() => undefined);
    if (!found) return undefined;
    const readAt = commitReader(found);
    const branches = new RecordBranches(found, readAt, { ...options, root });
    return { repository: found, homes: new IdeaHomes(found), branches, readAt };
  });
  const homes = async () => (await inGit())?.homes;

  /** For an idea with a branch of its own. While the user has that checked out, it is like any other. */
  async function ownBranch(slug: string) {
    const found = await inGit();
    const branch = found && (await findRecordBranch(found.repository, slug));
    if (!found || !branch) return undefined;
    return { ...found, branch, isCheckedOut: branch.name === (await found.homes.currentBranch()) };
  }

  /** The commit to read the idea from, unless the checkout has the latest. */
  async function sourceOf(slug: string): Promise<{ head: string; own?: RecordBranch } | undefined> {
    const found = await inGit();
    if (!found || isOver(receiptsOnDisk(found.repository, slug) ?? '')) return undefined;
    const own = await ownBranch(slug);
    if (!own) return found.homes.ahead(slug);
    const { head, isMerged } = own.branch;
    return head === undefined || isMerged || own.isCheckedOut
      ? undefined
      : { head, own: own.branch };
  }

  async function requireHomeBranch(slug: string, how?: { unlessOver: boolean }): Promise<void> {
    if (!(await ownBranch(slug))?.isCheckedOut) await (await homes())?.requireHomeBranch(slug, how);
  }

  /** Publishes to the idea's own branch, if it has one that is not checked out. Says whether it did. */
  async function publishAside(publication: Publication): Promise<boolean> {
    const { slug, opening, writes } = publication;
    const kickoff = opening ? kickoffIn(writes[`${ideaDir(slug)}/${RECEIPTS}`]) : undefined;
    const own = opening ? undefined : await ownBranch(slug);
    const fresh = { name: designBranch(slug), head: undefined, base: kickoff?.branch };
    const branch = kickoff?.record === 'branch' ? fresh : !own?.isCheckedOut && own?.branch;
    if (!branch) return false;
    const branches = await needBranches();
    await asOnlyPublisher(root, () => {
      // Drop any intent that a crash left while the branch was checked out. The journal has all of
      // it.
      dropIntent(root, slug);
      return branches.publish(publication, branch);
    });
    return true;
  }

  async function needBranches(): Promise<RecordBranches> {
    const found = (await repository()) && (await inGit());
    if (found) return found.branches;
    throw cannotRecord(
      `${root} is not in git, so it has no branches.`,
      'Run `git init` and commit',
    );
  }

  /** Where the idea's commits go: nowhere outside git, or if the user has git ignore the deck. */
  function destinationOf(slug: string): Promise<Repository | undefined> {
    return cached(destinations, slug, async () => {
      const found = await repository();
      // Refuses a slug that is a path, outside git too.
      ideaDir(slug);
      return found && (await ignoresDeck(found, slug)) ? undefined : found;
    });
  }

  async function applyIntent(intent: Intent): Promise<void> {
    try {
      const destination = await destinationOf(intent.slug);
      if (destination) refuseMidOperation(destination);
      await requireHomeBranch(intent.slug);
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
    return asOnlyPublisher(root, async () => {
      const unfinished = loadIntent(root, slug);
      if (unfinished) await applyIntent(unfinished);
      await work();
    });
  }

  return {
    name: 'local-dir',
    async listIdeas() {
      const opening = await ideasBeingOpened(root);
      const here = [...new Set([...listIdeasOnDisk(root), ...opening])];
      const found = await inGit();
      if (!found) return here.sort();
      const lines = await linesOf(found.repository);
      const known = [...here, ...(await found.branches.list(lines, here))];
      return [...known, ...(await found.homes.listElsewhere(lines, known))].sort();
    },
    closingFiles: async (slug) => (await inGit())?.branches.closingFiles(slug),
    async statusCache(version) {
      const found = await inGit();
      const isInCheckout = async (slug: string) => !(await sourceOf(slug));
      return found && openStatusCache(root, found.repository, version, isInCheckout);
    },
    async read(slug) {
      const [found, source] = [await inGit(), await sourceOf(slug)];
      if (!found || !source) return readWhole(root, slug);
      const { head, own } = source;
      if (!own) return found.readAt(head, slug);
      const files = await found.branches.read(slug, own.name, head);
      const hasLeft = own.base !== (await found.homes.currentBranch());
      return hasLeft ? { ...files, projectAt: await found.branches.baseHead(slug, own) } : files;
    },
    async history(slug, path) {
      const found = await repository();
      return found ? deckHistory(found, path, (await sourceOf(slug))?.head) : [];
    },
    async recordBranch() {
      const found = await repository();
      return found && currentBranch(found.git);
    },
    checkOwnBranch: async (slug) => (await needBranches()).check(slug),
    async baseOf(slug) {
      const own = await ownBranch(slug);
      if (!own) return (await homes())?.baseOf(slug);
      return own.homes.lastOfUser(slug, await own.branches.baseHead(slug, own.branch));
    },
    async open(slug) {
      if ((await ownBranch(slug))?.isCheckedOut === false) return;
      const destination = await destinationOf(slug);
      if (destination) await refuseHiddenDeck(destination);
      if (destination) refuseMidOperation(destination);
      await requireHomeBranch(slug, { unlessOver: true });
      await whenSettled(slug, () => Promise.resolve());
    },
    async publish(publication) {
      if (await publishAside(publication)) return;
      const { slug, stage, author, description, opening } = publication;
      await destinationOf(slug);
      await whenSettled(slug, async () => {
        // Changes are planned from the files on disk, which must be the idea's own.
        await requireHomeBranch(slug);
        const changes = planChanges(publication, (path) => deckBytes(root, path));
        const intent = { slug, stage, author, description, opening, changes };
        saveIntent(root, intent);
        await applyIntent(intent);
      });
    },
    async close(slug) {
      destinations.delete(slug);
      const branches = (await inGit())?.branches;
      // Another process may be committing a direction in the same worktree.
      if (branches?.isOpen(slug)) await asOnlyPublisher(root, () => branches.close(slug));
    },
  };
}

/** Reads the deck with any half-done publication applied, as `open` will finish it. */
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
