import { designBranch } from '@plenum/core';
import { ForgeError } from '../../forges/http.js';
import type { IdeaBranches } from './idea-branches.js';
import { unmerged, type IdeaBranch, type IdeaRefs, type IdeaLocation } from './idea-refs.js';
import type { Remote } from './remote.js';

const MOST_RACES = 3;

export interface SyncParts {
  refs: IdeaRefs;
  remote: Remote;
  branches: IdeaBranches;
}

/** Keeps one idea's local and remote branches in sync. It needs only git, and no token. */
export class BranchSync {
  /** Counts the times that others' commits were pulled in, so a caller can notice a new push. */
  takenIn = 0;

  constructor(
    private readonly slug: string,
    private readonly parts: SyncParts,
    private readonly warn: (message: string) => void,
  ) {}

  /** Fetches the idea's branches and its base, and takes in what others pushed. */
  async pull(): Promise<void> {
    const { refs, remote } = this.parts;
    const failure = await fetchIdea(this.slug, refs, remote);
    if (failure) {
      this.warn(failure);
      return;
    }
    for (const branch of unmerged(await refs.locate(this.slug))) {
      const conflict = await this.#takeIn(branch);
      if (conflict) this.warn(conflict);
    }
  }

  /** A push that loses a race takes in the winner's commits and tries again. */
  async push(): Promise<IdeaLocation> {
    const { refs, remote, branches } = this.parts;
    for (let races = 0; ;) {
      const where = await refs.locate(this.slug);
      const branch = unmerged(where).find(({ head, pushed }) => head !== pushed);
      if (!branch) return where;
      const failure = await remote.push(branch.name, branch.head);
      if (failure === undefined) continue;
      await remote.fetch([branch.name]);
      const now = (await refs.locate(this.slug))[branch.stage];
      if (!now || !(await branches.lags(now)) || ++races > MOST_RACES) {
        throw new ForgeError(0, `${branch.name} was not pushed. ${failure}`);
      }
      const diverged = await this.#takeIn(now);
      if (diverged) throw new ForgeError(409, diverged);
    }
  }

  /** Deletes a merged branch, once the fetched base contains it and if it has no later commits. */
  async cleanUp({ name, head, pushed, stage }: IdeaBranch, mergedHead: string) {
    const { refs, remote, branches } = this.parts;
    const { base } = await refs.locate(this.slug);
    const fetchFailure = await remote.fetch([base], refs.remotes.base);
    if (fetchFailure)
      throw new ForgeError(
        0,
        `${name} is merged, but ${base} could not be fetched. ${fetchFailure}`,
      );
    if (mergedHead !== head || !(await refs.locate(this.slug))[stage]?.isMerged) return;
    refs.noteBase(this.slug, base);
    const failure = pushed === undefined ? undefined : await remote.remove(name, head);
    if (failure) this.warn(`${name} is merged, but was not deleted. ${failure}`);
    await branches.remove(name);
  }

  /** Resolves to the reason if what others pushed cannot be merged in. */
  async #takeIn(branch: IdeaBranch): Promise<string | undefined> {
    const { refs, branches } = this.parts;
    if (!(await branches.lags(branch))) return undefined;
    this.takenIn++;
    const conflict = await branches.takeIn(branch);
    const both = `${branch.name} and ${refs.remote}/${branch.name}`;
    return (
      conflict &&
      `${both} conflict, and Plenum never forces a push. ${conflict} Merge the two by hand.`
    );
  }
}

/** Fetches an idea's two branches and its base. Resolves to the reason if it cannot. */
export async function fetchIdea(
  slug: string,
  refs: IdeaRefs,
  remote: Remote,
): Promise<string | undefined> {
  const fetched = new Set<string>();
  // What comes in may name another base, or another branch for the code.
  for (;;) {
    const where = await refs.locate(slug);
    const code = await refs.branchName(slug, 'implementation', where);
    const names = [designBranch(slug), code, where.base].filter((name) => !fetched.has(name));
    if (names.length === 0) return undefined;
    const sourceOf = (name: string) => (name === where.base ? refs.remotes.base : refs.remote);
    for (const source of new Set(names.map(sourceOf))) {
      const failure = await remote.fetch(
        names.filter((name) => sourceOf(name) === source),
        source,
      );
      if (failure) return `${source} could not be fetched. ${failure}`;
    }
    for (const name of names) fetched.add(name);
  }
}
