import { CLOSING_FILES, COOPERATION, DECK_DIR, designBranch, UsageError } from '@plenum/core';
import type { DeckFiles, Publication } from '@plenum/core';
import { DECK_FILE_BYTES, DeckReading, GIT_FILES, ideaDir } from '../deck/deck-layout.js';
import { hasOwnBranch, kickoffCommit, type RecordBranch } from '../deck/record-branch.js';
import { ignoresDeck, receiptsPath, textsAt, type Line } from '../deck/record-home.js';
import { cached, once } from '../system/cache.js';
import { readInside } from '../system/confined.js';
import type { CommitOptions } from '../system/git-commit.js';
import { branchHead, currentBranch, type Repository } from '../system/git-repository.js';
import type { commitReader } from './commit-reader.js';
import { branchTaken, DeckWorktrees } from './deck-worktrees.js';
import { deckBytes, putDeckFile } from './deck-writer.js';

const PREFIX = designBranch('');

/** The ideas of a local-dir deck whose record is on `idea/<slug>`, away from the user's files. */
export class RecordBranches {
  readonly #worktrees = new Map<string, DeckWorktrees>();
  /** Reads the closing files of the ideas that `list` last found. */
  #closingFiles?: () => Promise<Map<string, DeckFiles>>;

  constructor(
    private readonly repository: Repository,
    private readonly readAt: ReturnType<typeof commitReader>,
    private readonly options: CommitOptions & { root: string },
  ) {}

  /** The slugs of such ideas that the checkout lacks. */
  async list(lines: readonly Line[], onDisk: readonly string[]): Promise<string[]> {
    const { repository } = this;
    const known = new Set(onDisk);
    const named = lines.flatMap(({ branch = '', head }) => {
      const slug = branch.startsWith(PREFIX) ? branch.slice(PREFIX.length) : '';
      return /^[a-z0-9-]+$/.test(slug) && !known.has(slug) ? { slug, head } : [];
    });
    const names = named.map(({ slug, head }) => `${head}:${receiptsPath(repository, slug)}`);
    const receipts = await textsAt(repository.git, names);
    const ideas = named.filter((_, nth) => hasOwnBranch(receipts[nth]));
    this.#closingFiles = once(() => this.#readClosingFiles(ideas));
    return ideas.map(({ slug }) => slug);
  }

  async closingFiles(slug: string): Promise<DeckFiles | undefined> {
    return (await this.#closingFiles?.())?.get(slug);
  }

  async read(slug: string, branch: string, head: string): Promise<DeckFiles> {
    const reading = await this.readAt(head, slug);
    // The rules in force are those of the user's checkout, as for any other idea.
    const rules = readInside(this.options.root, `${DECK_DIR}/${COOPERATION}`, DECK_FILE_BYTES);
    if (rules.status === 'read') reading.set(COOPERATION, rules);
    return { texts: reading.texts, unreadable: reading.unreadable, branch };
  }

  /** Throws if a new idea cannot have its branch. */
  async check(slug: string): Promise<void> {
    const { git } = this.repository;
    const name = designBranch(slug);
    if (!(await git.commitOf('HEAD'))) {
      throw cannotRecord(
        `${git.dir} has no commit for ${name} to start from.`,
        'Commit the project',
      );
    }
    if (await ignoresDeck(this.repository, slug)) {
      throw cannotRecord(
        `git ignores ${DECK_DIR}/, so ${name} cannot hold it.`,
        'Stop ignoring it',
      );
    }
    // A branch with no commits of its own was left by a crash before the kickoff, and can be
    // reused.
    const head = await branchHead(git, name);
    if (head === undefined) return;
    const isSpare = (await currentBranch(git)) !== name && (await git.isAncestor(head, 'HEAD'));
    if (isSpare) return;
    const { code, message, next } = branchTaken(name);
    throw new UsageError(code, message, { next });
  }

  /** Makes the branch if there is none: for a kickoff, or for a design that was merged and goes on. */
  async publish(publication: Publication, branch: Omit<RecordBranch, 'isMerged'>): Promise<void> {
    const { slug, opening } = publication;
    const { name, head, base } = branch;
    const { git } = this.repository;
    const open = () =>
      new DeckWorktrees(this.repository, slug, { ...this.options, lendsPackages: true });
    const worktrees = cached(this.#worktrees, slug, open);
    if (head !== undefined) return worktrees.publish(name, publication);

    await this.check(slug);
    await worktrees.remove(name);
    const start = opening && base !== undefined ? await branchHead(git, base) : undefined;
    await git.run(['branch', '--no-track', '--', name, start ?? 'HEAD']);
    try {
      await worktrees.publish(name, publication, opening ? addGitFiles : undefined);
    } catch (error) {
      await worktrees.remove(name);
      throw error;
    }
  }

  /** The head of the user's branch at kickoff. If that is gone, the commit that it had then. */
  async baseHead(slug: string, { head, base }: RecordBranch): Promise<string | undefined> {
    const { git } = this.repository;
    const named = base === undefined ? undefined : await branchHead(git, base);
    if (named !== undefined || head === undefined) return named ?? git.commitOf('HEAD');
    return git.commitOf(`${await kickoffCommit(this.repository, slug, head)}^`);
  }

  isOpen(slug: string): boolean {
    return this.#worktrees.has(slug);
  }

  async close(slug: string): Promise<void> {
    await this.#worktrees.get(slug)?.close();
    this.#worktrees.delete(slug);
  }

  /** Uses one git process, however many ideas there are. */
  async #readClosingFiles(ideas: readonly { slug: string; head: string }[]) {
    const { git, prefix } = this.repository;
    const files = ideas.flatMap((idea) =>
      CLOSING_FILES.map((name) => ({ ...idea, path: `${ideaDir(idea.slug)}/${name}` })),
    );
    const names = files.map(({ head, path }) => `${head}:${prefix}${DECK_DIR}/${path}`);
    const texts = await textsAt(git, names);
    const readings = new Map<string, DeckReading & { branch: string }>();
    for (const [nth, { slug, path }] of files.entries()) {
      const empty = () => Object.assign(new DeckReading(), { branch: designBranch(slug) });
      const text = texts[nth];
      if (text) cached(readings, slug, empty).texts.set(path, text);
    }
    return readings;
  }
}

export function cannotRecord(cause: string, remedy: string): UsageError {
  return new UsageError('CANNOT_RECORD_ON_BRANCH', cause, {
    next: `${remedy}, or pass --record checkout.`,
  });
}

function addGitFiles(root: string): string[] {
  const missing = Object.entries(GIT_FILES).filter(([path]) => !deckBytes(root, path));
  for (const [path, lines] of missing)
    putDeckFile(root, path, Buffer.from(`${lines.join('\n')}\n`));
  return missing.map(([path]) => path);
}
