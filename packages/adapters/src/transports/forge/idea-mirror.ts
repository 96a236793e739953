import { sha256, systemClock } from '@plenum/core';
import type { ForgeView, IdeaStage, MergeResult, Mirrored, PullRequestView } from '@plenum/core';
import type { ForgeKind } from './address.js';
import type { Pull } from './client.js';
import type { Connection, ConnectionOptions } from './connection.js';
import { ForgeError } from './http.js';
import type { IdeaBranches } from './idea-branches.js';
import type { IdeaBranch, IdeaRefs, Whereabouts } from './idea-refs.js';
import { anchorFindings } from './inline.js';
import { reconcile, type Pushed } from './reconcile.js';
import { NOUNS, remainingActions } from './remaining.js';
import type { Remote } from './remote.js';
import { branchOf, safe } from './wording.js';

const RETRY_WAITS_MS = [500, 2000];
const REST_AFTER_OUTAGE_MS = 60_000;
const PUSH_TRIES = 3;

export interface MirrorParts extends ConnectionOptions {
  kind: ForgeKind;
  refs: IdeaRefs;
  remote: Remote;
  branches: IdeaBranches;
  connection: Connection;
}

/** Keeps one idea's remote branches and pull requests level with its local branches. */
export class IdeaMirror {
  readonly links: Partial<Record<IdeaStage, string>> = {};
  readonly #warnings: string[] = [];
  /** What each stage was last brought level with, so that an unchanged one costs no request. */
  readonly #level = new Map<IdeaStage, string>();
  #restsUntil = 0;
  /** How often others' commits have come in. */
  #takenIn = 0;

  constructor(
    private readonly slug: string,
    private readonly parts: MirrorParts,
  ) {}

  /** Fetches the idea's branches and its base, and takes in what others pushed. */
  async pull(): Promise<void> {
    const { refs, remote } = this.parts;
    const names = [branchOf(this.slug, 'design'), branchOf(this.slug, 'implementation')];
    const { base } = await refs.locate(this.slug);
    const failure = await remote.fetch([...names, base]);
    if (failure) return void this.#warnings.push(`${refs.remote} could not be fetched. ${failure}`);
    // The branches may have named another base.
    const where = await refs.locate(this.slug);
    if (where.base !== base) await remote.fetch([where.base]);
    for (const branch of unmerged(await refs.locate(this.slug))) {
      const conflict = await this.#takeIn(branch);
      if (conflict) this.#warnings.push(this.#diverged(branch, conflict));
    }
  }

  async mirror(view: ForgeView, last = false): Promise<Mirrored> {
    const { kind, refs, connection } = this.parts;
    try {
      if (last || this.#now() >= this.#restsUntil) {
        await this.#push(view);
        await this.#patiently(() => this.#reconcile(view));
      }
    } catch (error) {
      if (!(error instanceof ForgeError)) throw error;
      this.#restsUntil = this.#now() + Math.max(error.waitMs ?? 0, REST_AFTER_OUTAGE_MS);
      this.#warnings.push(
        `The ${NOUNS[kind]} lags behind the files. Nothing is lost, and \`plenum resume ${this.slug}\` catches it up. ${error.message}`,
      );
    }
    const remaining = !connection.session
      ? remainingActions(kind, refs.remote, view, await refs.locate(this.slug))
      : undefined;
    return { warnings: this.#warnings.splice(0), remaining };
  }

  async merge(view: ForgeView, stage: IdeaStage): Promise<MergeResult> {
    try {
      const takenIn = this.#takenIn;
      await this.pull();
      await this.#push(view);
      // What was approved is not what would be merged.
      if (this.#takenIn > takenIn)
        return { status: 'refused', reason: 'Someone has just pushed to it.' };
      const reason = await this.#patiently(() => this.#mergeOnce(view, stage));
      return reason === undefined ? { status: 'merged' } : { status: 'refused', reason };
    } catch (error) {
      if (!(error instanceof ForgeError)) throw error;
      return { status: error.isOutage ? 'unreachable' : 'refused', reason: error.message };
    }
  }

  async #mergeOnce(view: ForgeView, stage: IdeaStage): Promise<string | undefined> {
    const { refs, connection } = this.parts;
    const request = view.requests.find((it) => it.stage === stage);
    const where = await refs.locate(this.slug);
    const branch = where[stage];
    // The implementation carries the design, so merging it merged both.
    if (!request || !branch || branch.isMerged || where.isMerged) return undefined;
    if (!connection.session) throw new ForgeError(0, connection.lack, 0);

    const pull = await this.#reconcileOne(view, request, where);
    if (!pull) return `${branch.name} has no ${NOUNS[this.parts.kind]}.`;
    if (pull.state === 'closed') return `${pull.url} is closed. Reopen it.`;
    if (pull.state === 'merged') return undefined;
    const refusal = await connection.session.client.merge(
      pull,
      branch.head,
      safe(request.mergeMessage),
    );
    if (refusal !== undefined) return `${pull.url} was not merged: ${refusal}`;
    await this.#cleanUp(branch, { ...pull, head: branch.head });
    return undefined;
  }

  /** A push that loses a race takes in the winner's commits and tries again. */
  async #push(view: ForgeView): Promise<void> {
    const { refs, remote, branches } = this.parts;
    const isAgreed = view.requests.some(
      (it) => it.stage === 'implementation' && it.state === 'agreed',
    );
    const conflict = isAgreed && (await branches.catchUp(await refs.locate(this.slug)));
    if (conflict)
      this.#warnings.push(`The implementation conflicts with the merged design. ${conflict}`);

    for (let tries = 1; ; tries++) {
      const branch = unmerged(await refs.locate(this.slug)).find(
        ({ head, pushed }) => head !== pushed,
      );
      if (!branch) return;
      const failure = await remote.push(branch.name, branch.head);
      if (failure === undefined) continue;
      await remote.fetch([branch.name]);
      const now = (await refs.locate(this.slug))[branch.stage];
      const hasLost =
        now?.pushed !== undefined &&
        !(await refs.repository.git.isAncestor(now.pushed, branch.head));
      if (!hasLost || tries > PUSH_TRIES)
        throw new ForgeError(0, `${branch.name} was not pushed. ${failure}`);
      const diverged = await this.#takeIn(now);
      if (diverged) throw new ForgeError(409, this.#diverged(branch, diverged));
    }
  }

  /** Resolves to the reason if what others pushed cannot be merged in. */
  async #takeIn(branch: IdeaBranch): Promise<string | undefined> {
    if (!(await this.parts.branches.lags(branch))) return undefined;
    this.#takenIn++;
    return this.parts.branches.takeIn(branch);
  }

  async #reconcile(view: ForgeView): Promise<void> {
    if (!this.parts.connection.session) return;
    for (const request of view.requests) {
      const where = await this.parts.refs.locate(this.slug);
      const state = sha256(JSON.stringify([request, where[request.stage]]));
      if (this.#level.get(request.stage) === state) continue;
      await this.#reconcileOne(view, request, where);
      this.#level.set(request.stage, state);
    }
  }

  async #reconcileOne(
    { handles = {} }: ForgeView,
    request: PullRequestView,
    where: Whereabouts,
  ): Promise<Pull | undefined> {
    const { refs, connection } = this.parts;
    const { stage } = request;
    const { base, baseHead = '', [stage]: branch } = where;
    const head = branch?.head ?? baseHead;
    if (!connection.session) return undefined;
    const pushed: Pushed = {
      branch: branchOf(this.slug, stage),
      base,
      head,
      isMerged: where.isMerged || (branch?.isMerged ?? true),
      design: stage === 'implementation' ? this.links.design : undefined,
      link: (file) => `${connection.blobs}/${head}/${encodePath(refs.pathOf(file))}`,
      holds: (commit) => refs.repository.git.isAncestor(commit, head),
      anchor: (remark) => anchorFindings(refs.repository, remark, { base: baseHead, head }),
    };
    const warn = (message: string): void => void this.#warnings.push(message);
    const pull = await reconcile({ ...connection.session, handles, warn }, request, pushed);
    if (pull) this.links[stage] = pull.url;
    if (branch && pull?.state === 'merged') await this.#cleanUp(branch, pull);
    return pull;
  }

  /** Removes a merged branch, once the base is here to read from and if nothing else is on it. */
  async #cleanUp({ name, head, pushed, stage }: IdeaBranch, pull: Pull): Promise<void> {
    const { refs, remote, branches } = this.parts;
    const unheard = await remote.fetch([pull.base]);
    if (unheard)
      throw new ForgeError(
        0,
        `${pull.url} is merged, but ${pull.base} could not be fetched. ${unheard}`,
      );
    if (pull.head !== head || !(await refs.locate(this.slug))[stage]?.isMerged) return;
    refs.noteBase(this.slug, pull.base);
    const failure = pushed === undefined ? undefined : await remote.remove(name, head);
    if (failure) this.#warnings.push(`${name} is merged, but was not deleted. ${failure}`);
    await branches.remove(name);
  }

  /** Each pass reads before it writes, so a write whose answer was lost is never sent twice. */
  async #patiently<T>(pass: () => Promise<T>): Promise<T> {
    const { clock = systemClock, signal } = this.parts;
    for (const wait of RETRY_WAITS_MS) {
      try {
        return await pass();
      } catch (error) {
        const mayPass = error instanceof ForgeError && error.isOutage && error.waitMs === undefined;
        if (!mayPass || signal?.aborted) throw error;
        await clock.sleep(wait, signal);
      }
    }
    return pass();
  }

  #diverged({ name }: IdeaBranch, conflict: string): string {
    return `${name} and ${this.parts.refs.remote}/${name} conflict, and Plenum never forces a push. ${conflict} Merge the two by hand.`;
  }

  #now(): number {
    return (this.parts.clock ?? systemClock).now().getTime();
  }
}

function unmerged({ design, implementation, isMerged }: Whereabouts): IdeaBranch[] {
  const branches = isMerged ? [] : [design, implementation];
  return branches.filter((it): it is IdeaBranch => it?.isMerged === false);
}

function encodePath(path: string): string {
  const encode = (part: string) =>
    encodeURIComponent(part).replaceAll('(', '%28').replaceAll(')', '%29');
  return path.split('/').map(encode).join('/');
}
