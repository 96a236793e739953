import { sha256, systemClock } from '@plenum/core';
import type {
  ForgeView,
  IdeaStage,
  MergeCheck,
  MergeResult,
  Mirrored,
  NewComments,
  PullRequestView,
} from '@plenum/core';
import type { ForgeKind, Pull } from '../../forges/client.js';
import { ForgeError } from '../../forges/http.js';
import { BranchSync, type SyncParts } from './branch-sync.js';
import type { Connection, ConnectionOptions } from './connection.js';
import type { IdeaLocation } from './idea-refs.js';
import { anchorFindings } from './inline.js';
import { commentsOfPeople } from './people.js';
import { reconcile, type Pushed } from './reconcile.js';
import { remainingActions } from './remaining.js';
import { unreviewedCode } from './unreviewed.js';
import { safe } from './wording.js';

const RETRY_WAITS_MS = [500, 2000];
const OUTAGE_BACKOFF_MS = 60_000;

export interface MirrorParts extends ConnectionOptions, SyncParts {
  kind: ForgeKind;
  connection: Connection;
}

/** Keeps one idea's pull requests in sync with its files. */
export class IdeaMirror {
  readonly links: Partial<Record<IdeaStage, string>> = {};
  readonly #pulls = new Map<IdeaStage, Pull>();
  readonly #warnings: string[] = [];
  readonly #warn = (message: string): void => void this.#warnings.push(message);
  /** A hash of what was last synced for each stage, so that an unchanged stage costs no request. */
  readonly #synced = new Map<IdeaStage, string>();
  #backOffUntil = 0;
  readonly sync: BranchSync;

  constructor(
    private readonly slug: string,
    private readonly parts: MirrorParts,
  ) {
    this.sync = new BranchSync(slug, parts, this.#warn);
  }

  async mirror(view: ForgeView, last = false, check?: MergeCheck): Promise<Mirrored> {
    const { kind, refs, connection } = this.parts;
    try {
      if (last || this.#now() >= this.#backOffUntil) {
        const behind = await this.#catchUp(view, check);
        if (behind) this.#warn(behind);
        const where = await this.sync.push();
        await this.#withRetries(() => this.#reconcile(view, where));
      }
    } catch (error) {
      if (!(error instanceof ForgeError)) throw error;
      this.#backOffUntil = this.#now() + Math.max(error.waitMs ?? 0, OUTAGE_BACKOFF_MS);
      this.#warnings.push(
        `The ${kind.noun} lags behind the files. Nothing is lost, and \`plenum resume ${this.slug}\` catches it up. ${error.message}`,
      );
    }
    const remaining = !connection.client
      ? remainingActions(kind, refs.remote, view, await refs.locate(this.slug))
      : undefined;
    return { warnings: this.#warnings.splice(0), remaining };
  }

  async comments(view: ForgeView, isTaken: (id: string) => boolean): Promise<NewComments> {
    const { kind, connection } = this.parts;
    if (!connection.client) return { comments: [], warnings: [] };
    const unread = `The comments on the ${kind.noun} were not read. The next \`plenum resume ${this.slug}\` tries again.`;
    if (this.#now() < this.#backOffUntil) return { comments: [], warnings: [unread] };
    try {
      const pulls = [...this.#pulls.values()];
      return await this.#withRetries(() => commentsOfPeople(connection, pulls, view, isTaken));
    } catch (error) {
      if (!(error instanceof ForgeError)) throw error;
      return { comments: [], warnings: [`${unread} ${error.message}`] };
    }
  }

  async merge(view: ForgeView, stage: IdeaStage, check?: MergeCheck): Promise<MergeResult> {
    try {
      const { takenIn } = this.sync;
      await this.sync.pull();
      const behind = await this.#catchUp(view, check);
      await this.sync.push();
      if (behind && stage === 'implementation') return { status: 'refused', reason: behind };
      // New commits came in after the approval.
      if (this.sync.takenIn > takenIn) {
        return { status: 'refused', reason: 'Someone has just pushed to it.' };
      }
      const refusal = await this.#withRetries(() => this.#mergeOnce(view, stage));
      if (refusal === undefined) return { status: 'merged' };
      return {
        status: 'refused',
        ...(typeof refusal === 'string' ? { reason: refusal } : refusal),
      };
    } catch (error) {
      if (!(error instanceof ForgeError)) throw error;
      return { status: error.isOutage ? 'unreachable' : 'refused', reason: error.message };
    }
  }

  async #mergeOnce(view: ForgeView, stage: IdeaStage) {
    const { refs, connection } = this.parts;
    const request = view.requests.find((it) => it.stage === stage);
    const where = await refs.locate(this.slug);
    const branch = where[stage];
    // The implementation carries the design, so merging it merged both.
    if (!request || !branch || branch.isMerged || where.isMerged) return undefined;
    const unreviewed = await unreviewedCode(refs, this.slug, where);
    if (unreviewed !== undefined) return unreviewed;
    if (!connection.client) throw new ForgeError(0, connection.lack, 0);

    const pull = await this.#reconcileOne(view, request, where);
    if (!pull) return `${branch.name} has no ${this.parts.kind.noun}.`;
    if (pull.state === 'closed') return `${pull.url} is closed. Reopen it.`;
    if (pull.state === 'open') {
      if (pull.base !== where.base) {
        return `${pull.url} now targets ${pull.base}, and the idea was made for ${where.base}. Change its target back.`;
      }
      if (connection.isOutsider) {
        return `Only a maintainer can merge ${pull.url}. \`plenum resume ${this.slug}\` notices when one has.`;
      }
      const refusal = await connection.client.merge(pull, branch.head, safe(request.mergeMessage));
      if (typeof refusal === 'string') return `${pull.url}: ${refusal}`;
      if (refusal) {
        const reasons = {
          behind: `${pull.url} must be up to date with ${where.base}.`,
          queued: `${pull.url} waits in the merge queue. \`plenum resume ${this.slug}\` notices the merge.`,
        };
        return { ...refusal, reason: reasons[refusal.cause] };
      }
      await this.sync.cleanUp(branch, branch.head);
    }
    // The forge's word is not enough: it may have merged into another branch.
    if ((await refs.locate(this.slug))[stage]?.isMerged !== false) return undefined;
    const into = pull.base === where.base ? '' : ` into ${pull.base}`;
    return `${pull.url} was merged${into}, but ${where.base} does not have it. Merge ${branch.name} into ${where.base}.`;
  }

  async #catchUp({ requests }: ForgeView, check?: MergeCheck): Promise<string | undefined> {
    const isComplete = requests.some(
      (it) => it.stage === 'implementation' && it.state === 'agreed',
    );
    return isComplete ? this.parts.branches.catchUp(check) : undefined;
  }

  async #reconcile(view: ForgeView, where: IdeaLocation): Promise<void> {
    for (const request of view.requests) {
      const state = sha256(JSON.stringify([request, where[request.stage]]));
      if (this.#synced.get(request.stage) === state) continue;
      await this.#reconcileOne(view, request, where);
      this.#synced.set(request.stage, state);
    }
  }

  async #reconcileOne(
    { handles = {} }: ForgeView,
    request: PullRequestView,
    where: IdeaLocation,
  ): Promise<Pull | undefined> {
    const { kind, refs, connection, clock = systemClock, signal } = this.parts;
    const { stage } = request;
    const { base, baseHead = '', [stage]: branch } = where;
    const head = branch?.head ?? baseHead;
    if (!connection.client) return undefined;
    const pushed: Pushed = {
      branch: await refs.branchName(this.slug, stage, where),
      base,
      head,
      isMerged: where.isMerged || (branch?.isMerged ?? true),
      design: stage === 'implementation' ? this.links.design : undefined,
      link: (file) => `${connection.url}/${kind.blobPath}/${head}/${encodePath(refs.pathOf(file))}`,
      holds: (commit) => refs.repository.git.isAncestor(commit, head),
      anchor: (remark) => anchorFindings(refs.repository, remark, { base: baseHead, head }),
      isUnreviewed: async () =>
        request.hasNewCode === true || (await unreviewedCode(refs, this.slug, where)) !== undefined,
    };
    const session = { ...connection, handles, clock, signal, warn: this.#warn };
    const pull = await reconcile(session, request, pushed);
    if (pull) this.links[stage] = pull.url;
    if (pull) this.#pulls.set(stage, pull);
    if (pull?.state === 'open' && where.isMerged) {
      this.#warn(`${base} has all that ${pull.url} would bring, so you can close it.`);
    }
    if (branch && pull?.state === 'merged') await this.sync.cleanUp(branch, pull.head);
    return pull;
  }

  /** Each pass reads before it writes, so a write whose answer was lost is never sent twice. */
  async #withRetries<T>(pass: () => Promise<T>): Promise<T> {
    const { clock = systemClock, signal } = this.parts;
    for (const wait of RETRY_WAITS_MS) {
      try {
        return await pass();
      } catch (error) {
        const isTemporary =
          error instanceof ForgeError && error.isOutage && error.waitMs === undefined;
        if (!isTemporary || signal?.aborted) throw error;
        await clock.sleep(wait, signal);
      }
    }
    return pass();
  }

  #now(): number {
    return (this.parts.clock ?? systemClock).now().getTime();
  }
}

function encodePath(path: string): string {
  const encode = (part: string) =>
    encodeURIComponent(part).replaceAll('(', '%28').replaceAll(')', '%29');
  return path.split('/').map(encode).join('/');
}
