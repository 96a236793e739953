import { PlenumError, type IdeaStage, type MergeCheck, type Publication } from '@plenum/core';
import { CATCH_UP } from '../../deck/code-paths.js';
import { BASE_FILE, ideaDir } from '../../deck/deck-layout.js';
import { cached } from '../../system/cache.js';
import type { CommitOptions } from '../../system/git-commit.js';
import { literal } from '../../system/git.js';
import { addWorktree } from '../../workspaces/open-worktree.js';
import { readDeckOnDisk } from '../deck-reader.js';
import { branchTaken, DeckWorktrees } from '../deck-worktrees.js';
import { deckBytes, putDeckFile } from '../deck-writer.js';
import type { IdeaBranch, IdeaRefs, IdeaLocation } from './idea-refs.js';
import { integrate, type Integration } from './integrate.js';
import { codeOn, unreviewedCode } from './unreviewed.js';

/** Changes one idea's local branches, always in a private worktree. */
export class IdeaBranches {
  readonly #worktrees: DeckWorktrees;
  /** The result of each catch-up, so that failing checks are not run again at every push. */
  readonly #catchUps = new Map<string, Promise<string | undefined>>();

  constructor(
    private readonly refs: IdeaRefs,
    private readonly slug: string,
    private readonly options: CommitOptions & { root: string },
  ) {
    this.#worktrees = new DeckWorktrees(refs.repository, slug, options);
  }

  async publish(publication: Publication): Promise<void> {
    const where = await this.refs.locate(this.slug);
    const stage = where.implementation ? 'implementation' : publication.stage;
    const name = await this.refs.branchName(this.slug, stage, where);
    const isNew = await this.#start(stage, where);
    try {
      const carry = (root: string) => (where.isMerged ? this.#carryOver(root, where) : []);
      await this.#worktrees.publish(name, publication, carry);
    } catch (error) {
      if (isNew) await this.remove(name);
      throw error;
    }
  }

  /** Resolves to the commit that reviews are to compare with. */
  async branchOut(): Promise<string> {
    const where = await this.refs.locate(this.slug);
    await this.#start('implementation', where);
    const ref = `refs/heads/${await this.refs.branchName(this.slug, 'implementation', where)}`;
    const head = await this.refs.repository.git.run(['rev-parse', ref]);
    const { fork, paths } = await codeOn(this.refs, this.slug, head, where.baseHead);
    return paths.length > 0 ? (fork ?? head) : head;
  }

  /** Whether the local branch lacks something that was pushed, or does not exist yet. */
  async lags({ name, pushed }: IdeaBranch): Promise<boolean> {
    return (
      pushed !== undefined &&
      !(await this.refs.repository.git.isAncestor(pushed, `refs/heads/${name}`))
    );
  }

  /** Takes in what others pushed. Resolves to the reason if it cannot. */
  takeIn({ name, head, pushed = head }: IdeaBranch): Promise<string | undefined> {
    return this.#merge(name, pushed, `take in what was pushed to ${name}`);
  }

  /**
   * If a person squashed or rebased the design, the base and the branch both seem to add the idea's
   * files, and would conflict. This merges the design in and keeps the branch's newer files.
   * Resolves to the reason if it cannot.
   */
  async catchUp(check?: MergeCheck): Promise<string | undefined> {
    const { base, baseHead, implementation: branch } = await this.refs.locate(this.slug);
    if (!branch || branch.isMerged || baseHead === undefined) return undefined;
    const keepOurs = this.refs.pathOf(ideaDir(this.slug));
    const range = `${branch.head}..${baseHead}`;
    const design = await this.refs.repository.git.lastCommit([range], [literal(keepOurs)]);
    if (design === undefined) return undefined;
    const how = this.#how('take in the design as it was merged', { keepOurs });
    const failure = await cached(this.#catchUps, `${branch.head} ${design}`, () =>
      this.#takeInBase(branch, design, how, check),
    );
    return (
      failure &&
      `${branch.name} has not taken in the design as it was merged into ${base}. ${failure}`
    );
  }

  /** Merges the base into a branch. Resolves to the reason if the branch stays as it was. */
  async update(stage: IdeaStage, check: MergeCheck): Promise<string | undefined> {
    const { base, baseHead, [stage]: branch } = await this.refs.locate(this.slug);
    const { git } = this.refs.repository;
    if (!branch || !baseHead || (await git.isAncestor(baseHead, branch.head))) return undefined;
    const failure = await this.#takeInBase(branch, baseHead, this.#how(`take in ${base}`), check);
    if (failure === undefined) return undefined;
    return `${branch.name} must be up to date with ${base}, and cannot take it in. ${failure}\nMerge ${base} into ${branch.name}, mend that and push. New code is then checked and reviewed.`;
  }

  /** The merge is made aside, so that neither a failed check nor a crash leaves an unchecked commit on the branch. */
  async #takeInBase(
    { name, head }: IdeaBranch,
    commit: string,
    how: Integration,
    check?: MergeCheck,
  ) {
    const { repository } = this.refs;
    const aside = await addWorktree(repository, head);
    const letGo = aside.hold();
    let merged: string, failure: string | undefined;
    try {
      failure = await integrate(aside, commit, { ...how, trailer: CATCH_UP });
      merged = await aside.git.run(['rev-parse', 'HEAD']);
    } finally {
      letGo();
      await aside.remove();
    }
    const { paths } = await codeOn(this.refs, this.slug, merged, head);
    if (paths.length > 0) failure ??= await check?.(merged);
    return failure ?? this.#merge(name, merged, how.message.description);
  }

  remove(name: string): Promise<void> {
    return this.#worktrees.remove(name);
  }

  close(): Promise<void> {
    return this.#worktrees.close();
  }

  /** Creates the stage's local branch unless it is there. Says whether it did. */
  async #start(stage: IdeaStage, where: IdeaLocation): Promise<boolean> {
    const { git } = this.refs.repository;
    const name = await this.refs.branchName(this.slug, stage, where);
    const { design, baseHead } = where;
    const own = where[stage];
    // If the base has newer files of the idea than its merged branch, start again from the base.
    const filesAt = async (commit?: string) => (await this.refs.ideasAt(commit)).get(this.slug);
    const isPassed = own?.isMerged && (await filesAt(own.head)) !== (await filesAt(baseHead));
    const from = design && !design.isMerged ? design.head : baseHead;
    const start = own && !isPassed ? own.head : from;
    if (start === undefined) {
      throw new PlenumError('BASE_MISSING', `The base branch ${where.base} does not exist.`, {
        next: 'Commit and push it, or name another with --base.',
      });
    }
    const local = await git.commitOf(`refs/heads/${name}`);
    if (own && !isPassed) {
      // Commits that were added to a merged design's branch are someone else's work.
      if (stage === 'design' && own.isMerged && (await this.#hasMore(own.head, baseHead)))
        throw branchTaken(name);
      if (local !== undefined) return false;
    } else {
      for (const head of [local, await git.commitOf(this.refs.tracking(name))]) {
        if (head === undefined) continue;
        // A branch with no commits of its own was left by a crash, and can be reused.
        const isTaken = own
          ? await this.#hasMore(head, baseHead)
          : !(await git.isAncestor(head, start));
        if (isTaken) throw branchTaken(name);
      }
      const unreviewed =
        stage === 'implementation' && (await unreviewedCode(this.refs, this.slug, where));
      if (unreviewed) {
        throw new PlenumError('UNREVIEWED_CODE', unreviewed, { next: 'Then try again.' });
      }
      if (local === start) return false;
      if (local !== undefined) await this.remove(name);
      // Still there, so the user has it checked out. Opening its worktree will report that.
      if (await git.commitOf(`refs/heads/${name}`)) return false;
    }
    await git.run(['branch', '--no-track', '--', name, start]);
    return true;
  }

  /**
   * Whether a merged branch has later commits that the base may lack. Commits up to the last change
   * of the record were merged with it, even by a squash.
   */
  async #hasMore(head: string, baseHead: string | undefined): Promise<boolean> {
    const { git } = this.refs.repository;
    const folder = literal(this.refs.pathOf(ideaDir(this.slug)));
    const recorded = await git.lastCommit([head], [folder]);
    const merged = [baseHead, recorded].filter((commit) => commit !== undefined);
    const more = ['-1', '--no-merges', '--full-history', head, '--not', ...merged];
    // A note of a pause changes nothing in the idea's folder.
    const work = ['.', `:(exclude,literal)${this.refs.pathOf('inbox')}`];
    return (await git.commits(more, work)).length > 0;
  }

  /**
   * A branch's first commit names its base, and brings along the idea's files if the latest are
   * those in the user's checkout. Returns the paths that it wrote.
   */
  #carryOver(root: string, { base, home }: IdeaLocation): string[] {
    const folder = `${ideaDir(this.slug)}/`;
    const isOwn = (path: string): boolean =>
      path.startsWith(folder) || path.includes(`_${this.slug}_`);
    const pathsIn = (dir: string): string[] => [...readDeckOnDisk(dir, this.slug).texts.keys()];
    const paths =
      home === undefined ? [root, this.options.root].flatMap(pathsIn).filter(isOwn) : [];
    for (const path of paths) putDeckFile(root, path, deckBytes(this.options.root, path));
    putDeckFile(root, folder + BASE_FILE, Buffer.from(`${base}\n`));
    return paths;
  }

  #merge(name: string, commit: string, description: string) {
    const how = this.#how(description);
    return this.#worktrees.use(name, (worktree) => integrate(worktree, commit, how));
  }

  #how(description: string, more?: Partial<Integration>): Integration {
    const message = { slug: this.slug, author: 'plenum', description };
    return { ...this.options, message, deck: this.refs.pathOf(''), ...more };
  }
}
