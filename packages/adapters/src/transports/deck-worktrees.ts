import { DECK_DIR, PlenumError, type Publication } from '@plenum/core';
import { planChanges } from '../deck/deck-changes.js';
import { ideaDir } from '../deck/deck-layout.js';
import { exclusively } from '../system/exclusive.js';
import type { CommitOptions } from '../system/git-commit.js';
import { dirtyPaths, type Repository } from '../system/git-repository.js';
import { removeIdleWorktrees } from '../workspaces/leftovers.js';
import { withUsersPackages } from '../workspaces/packages.js';
import { discard, settle } from '../workspaces/temporary-changes.js';
import { branchKey, findWorktree, openWorktree } from '../workspaces/open-worktree.js';
import type { Worktree } from '../workspaces/worktree.js';
import { commitDeck } from './deck-commit.js';
import { applyChanges, deckBytes, undoChanges } from './deck-writer.js';

/** Commits one idea's files to branches that the user has not checked out, in private worktrees. */
export class DeckWorktrees {
  readonly #holds = new Map<string, { worktree: Worktree; letGo: () => void }>();

  constructor(
    private readonly repository: Repository,
    private readonly slug: string,
    private readonly options: CommitOptions & { lendsPackages?: boolean },
  ) {}

  /**
   * Writes and commits a publication. What a crash leaves uncommitted is discarded the next time.
   * `prepare` may first write more deck files into the project's folder, and returns their paths.
   */
  publish(branch: string, publication: Publication, prepare?: (root: string) => string[]) {
    return this.use(branch, async (worktree) => {
      const root = worktree.projectDir;
      const prepared = prepare?.(root) ?? [];
      const changes = planChanges(publication, (path) => deckBytes(root, path));
      try {
        applyChanges(root, changes);
        const paths = [...new Set([...prepared, ...changes.map(({ path }) => path)])];
        const commit = () => commitDeck(worktree.forCommits, paths, publication, this.options);
        await (this.options.lendsPackages ? withUsersPackages(worktree, commit) : commit());
      } catch (error) {
        undoChanges(root, changes);
        throw error;
      }
    });
  }

  use<T>(branch: string, work: (worktree: Worktree) => Promise<T>): Promise<T> {
    const { repository } = this;
    return exclusively(branchKey(repository, branch), async () => {
      const held = this.#holds.get(branch);
      const worktree = held?.worktree.isWhole
        ? held.worktree
        : await openWorktree(repository, branch);
      await worktree.reconnect();
      await settle(worktree);
      if (held?.worktree !== worktree) {
        held?.letGo();
        this.#holds.set(branch, { worktree, letGo: worktree.hold() });
        await this.#sweep(worktree);
      }
      return work(worktree);
    });
  }

  /** Removes a local branch with its worktree. A branch that the user has checked out stays. */
  async remove(branch: string): Promise<void> {
    const { repository } = this;
    this.#holds.get(branch)?.letGo();
    this.#holds.delete(branch);
    await exclusively(branchKey(repository, branch), async () => {
      await (await findWorktree(repository, branch))?.remove();
      await repository.git.attempt(['branch', '-D', '--', branch]);
    });
  }

  async close(): Promise<void> {
    for (const { letGo } of this.#holds.values()) letGo();
    this.#holds.clear();
    await removeIdleWorktrees(this.repository);
  }

  /** Removes what a crash left of a merge or a publication. The implementer's work stays. */
  async #sweep(worktree: Worktree): Promise<void> {
    const { git } = worktree;
    if (await git.commitOf('MERGE_HEAD')) await git.run(['merge', '--abort']);
    const deck = `${this.repository.prefix}${DECK_DIR}/`;
    const places = [ideaDir(this.slug), 'inbox', 'meta'].map((path) => deck + path);
    await discard(worktree, await dirtyPaths(git, places));
  }
}

export function branchTaken(name: string): PlenumError {
  return new PlenumError('BRANCH_TAKEN', `The branch ${name} exists, and is not this idea's.`, {
    next: 'Rename that branch, or for a new idea choose another slug.',
  });
}
