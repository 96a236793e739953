import { join } from 'node:path';
import { codeBranch, designBranch, DECK_DIR, kickoffIn, RECEIPTS, REPORT } from '@plenum/core';
import type { IdeaStage } from '@plenum/core';
import { BASE_FILE, ideaDir } from '../../deck/deck-layout.js';
import { cached } from '../../system/cache.js';
import { textIn } from '../../system/confined.js';
import { namesIn } from '../../system/files.js';
import { objectsAt } from '../../system/git-objects.js';
import type { Remotes } from '../../system/git-remotes.js';
import { USUAL_TRUNKS, type Repository } from '../../system/git-repository.js';
import { literal } from '../../system/git.js';
import { replaceFile } from '../../system/replace-file.js';
import { SCRATCH_DIR, scratchDir } from '../../system/scratch.js';
import { commitReader } from '../commit-reader.js';

/** A branch that holds an idea. */
export interface IdeaBranch {
  stage: IdeaStage;
  name: string;
  head: string;
  /** Where the remote had it, when last heard from. */
  pushed: string | undefined;
  /** Whether the base has this branch's record of the idea, by a merge, a squash or a rebase. */
  isMerged: boolean;
}

/** Where an idea is in git: its base, its branches, and the commit to read it from. */
export interface IdeaLocation {
  base: string;
  baseHead: string | undefined;
  design?: IdeaBranch;
  implementation?: IdeaBranch;
  /** The commit to read the idea from. Absent if the user's checkout has the latest. */
  home?: string;
  isMerged: boolean;
}

export function unmerged({ design, implementation, isMerged }: IdeaLocation): IdeaBranch[] {
  const branches = isMerged ? [] : [design, implementation];
  return branches.filter((it): it is IdeaBranch => it?.isMerged === false);
}

/** The repository's refs at one moment. `HEAD` is among them. */
export interface Survey {
  refs: ReadonlyMap<string, string>;
  defaultBase: string;
}

/** Finds ideas on their branches, from what has been fetched. It changes nothing. */
export class IdeaRefs {
  readonly readAt: ReturnType<typeof commitReader>;
  /** Caches git's answers about commits, which never change. */
  readonly #answers = new Map<string, Promise<string | undefined>>();
  readonly #trees = new Map<string, Map<string, string>>();

  constructor(
    readonly repository: Repository,
    public remotes: Remotes,
    private readonly givenBase: string | undefined,
  ) {
    this.readAt = commitReader(repository);
  }

  /** A deck path, relative to the top of the repository. */
  pathOf(inDeck: string): string {
    return `${this.repository.prefix}${DECK_DIR}/${inDeck}`;
  }

  /** The remote that has the idea's branches. */
  get remote(): string {
    return this.remotes.push;
  }

  get hasFork(): boolean {
    return this.remotes.push !== this.remotes.base;
  }

  tracking(branch: string, remote = this.remote): string {
    return `refs/remotes/${remote}/${branch}`;
  }

  baseTracking(branch: string): string {
    return this.tracking(branch, this.remotes.base);
  }

  /** Remembers an idea's base once its branches are gone. */
  noteBase(slug: string, base: string): void {
    replaceFile(join(scratchDir(this.#root), 'bases', slug), base);
  }

  async survey(): Promise<Survey> {
    const { git } = this.repository;
    const format = '--format=%(objectname) %(refname) %(symref) %(HEAD)';
    const listing = await git.run([
      'for-each-ref',
      format,
      'refs/heads',
      this.tracking(''),
      this.baseTracking(''),
    ]);
    const refs = new Map<string, string>();
    let [remoteDefault, current]: (string | undefined)[] = [];
    for (const line of listing.split('\n')) {
      const [id = '', ref = '', target = '', mark] = line.split(' ');
      refs.set(ref, id);
      if (ref === this.baseTracking('HEAD'))
        remoteDefault = target.slice(this.baseTracking('').length);
      if (mark === '*') current = ref.slice('refs/heads/'.length);
    }
    const head = current ? refs.get(`refs/heads/${current}`) : await git.commitOf('HEAD');
    if (head) refs.set('HEAD', head);
    const usual = USUAL_TRUNKS.find((name) => refs.has(this.baseTracking(name)));
    return { refs, defaultBase: remoteDefault ?? usual ?? current ?? 'main' };
  }

  async slugs(survey: Survey): Promise<string[]> {
    const base = survey.refs.get(this.baseTracking(survey.defaultBase));
    const slugs = new Set((await this.ideasAt(base)).keys());
    const branches = [...survey.refs].map(([ref, head]) => ({ name: this.#nameOf(ref), head }));
    const folders = await objectsAt(
      this.repository.git,
      branches.map(({ head }) => `${head}:${this.pathOf('ideas')}`),
    );
    for (const [nth, { name }] of branches.entries()) {
      const folder = folders[nth]?.id;
      if (folder === undefined) continue;
      // Most branches have the same ideas as some other.
      const { head } = branches[folders.findIndex((it) => it?.id === folder)] ?? {};
      for (const slug of (await this.ideasAt(head)).keys()) {
        if (slugs.has(slug) || !name.endsWith(slug)) continue;
        if (name === designBranch(slug) || name === (await this.#codeBranchAt(head, slug)))
          slugs.add(slug);
      }
    }
    // An idea that was merged into another base than the default.
    for (const slug of await namesIn(join(this.#root, SCRATCH_DIR, 'bases'))) {
      if ((await this.locate(slug, survey)).home !== undefined) slugs.add(slug);
    }
    return [...slugs];
  }

  async locate(slug: string, given?: Survey): Promise<IdeaLocation> {
    const { refs, defaultBase } = given ?? (await this.survey());
    const found = await Promise.all([
      this.#branch(slug, 'design', designBranch(slug), refs),
      this.#implementation(slug, refs),
    ]);
    const base =
      (await this.#recordedBase(slug, found[1] ?? found[0])) ?? this.givenBase ?? defaultBase;
    const baseHead = refs.get(this.baseTracking(base)) ?? refs.get(`refs/heads/${base}`);
    if (found[1] && (await this.#onlyInherits(slug, found[1].head, [found[0]?.head, baseHead]))) {
      found[1] = undefined;
    }
    const [design, implementation] = await Promise.all(
      found.map(async (it) => it && { ...it, isMerged: await this.#isIn(baseHead, slug, it.head) }),
    );
    const where = { base, baseHead, design, implementation };
    const latest = implementation ?? design;
    if (latest && !latest.isMerged) return { ...where, home: latest.head, isMerged: false };

    const isOnBase = baseHead !== undefined && (await this.ideasAt(baseHead)).has(slug);
    const isBehind = isOnBase && !(await this.#hasHad(refs.get('HEAD'), slug, baseHead));
    return { ...where, home: isBehind ? baseHead : undefined, isMerged: true };
  }

  /** The name of a stage's branch, which need not exist. */
  async branchName(slug: string, stage: IdeaStage, where: IdeaLocation): Promise<string> {
    if (stage === 'design') return designBranch(slug);
    const { implementation, design, baseHead } = where;
    const hasIt = design !== undefined || (await this.ideasAt(baseHead)).has(slug);
    const record = hasIt ? (design?.head ?? baseHead) : await this.repository.git.commitOf('HEAD');
    return implementation?.name ?? this.#codeBranchAt(record, slug);
  }

  /** The id of each idea's folder at a commit. */
  async ideasAt(commit: string | undefined): Promise<ReadonlyMap<string, string>> {
    if (commit === undefined) return new Map();
    const known = this.#trees.get(commit);
    if (known) return known;
    const listing = await this.#ask(['ls-tree', '-z', '-d', `${commit}:${this.pathOf('ideas')}`]);
    const trees = new Map<string, string>();
    for (const [, id = '', slug = ''] of (listing ?? '').matchAll(/ tree (\w+)\t([^\0]+)/g)) {
      trees.set(slug, id);
    }
    this.#trees.set(commit, trees);
    return trees;
  }

  get #root(): string {
    return join(this.repository.git.dir, this.repository.prefix);
  }

  #nameOf(ref: string): string {
    return ref.replace(this.tracking(''), '').replace('refs/heads/', '');
  }

  /** The name that the idea's record at a commit gives to the code's branch. */
  async #codeBranchAt(commit: string | undefined, slug: string): Promise<string> {
    const receipts = commit && (await this.#fileAt(commit, slug, RECEIPTS));
    return codeBranch(slug, kickoffIn(receipts)?.branchPrefix).name;
  }

  async #implementation(slug: string, refs: Survey['refs']) {
    for (const [ref, head] of refs) {
      const name = ref.endsWith(slug) ? this.#nameOf(ref) : undefined;
      if (name === undefined || name === designBranch(slug)) continue;
      if (name !== (await this.#codeBranchAt(head, slug))) continue;
      const branch = await this.#branch(slug, 'implementation', name, refs);
      if (branch) return branch;
    }
    return undefined;
  }

  async #branch(slug: string, stage: IdeaStage, name: string, refs: Survey['refs']) {
    const [local, pushed] = [refs.get(`refs/heads/${name}`), refs.get(this.tracking(name))];
    const differ = local !== undefined && pushed !== undefined && local !== pushed;
    const isBehind = differ && (await this.#ask(['merge-base', local, pushed])) === local;
    const head = isBehind ? pushed : (local ?? pushed);
    // Someone's own `feature/…` branch is none of the idea's.
    return head && (await this.ideasAt(head)).has(slug) ? { stage, name, head, pushed } : undefined;
  }

  /** Whether a branch has the idea's files only because it was made from the base or the design. */
  async #onlyInherits(slug: string, head: string, from: (string | undefined)[]): Promise<boolean> {
    const receipts = await this.#fileAt(head, slug, RECEIPTS);
    if (/"type":\s*"begun"/.test(receipts ?? '')) return false;
    if ((await this.#fileAt(head, slug, REPORT)) !== undefined) return false;
    const sources = from.filter((commit) => commit !== undefined);
    const hasRecord = async (source: string) =>
      receipts === undefined
        ? this.#hasHad(source, slug, head)
        : (await this.#fileAt(source, slug, RECEIPTS))?.startsWith(receipts);
    if (!(await Promise.all(sources.map(hasRecord))).includes(true)) return false;
    const own = ['rev-list', '-1', '--full-history', head, '--not', ...sources, '--'];
    if ((await this.#ask(own)) === undefined) return receipts !== undefined;
    // Plenum's first commit on the branch may be a note, which has no receipt.
    return (await this.#ask([...own, '.', `:(exclude,literal)${this.pathOf('')}`])) !== undefined;
  }

  #fileAt(commit: string, slug: string, name: string): Promise<string | undefined> {
    return this.#ask(['cat-file', 'blob', `${commit}:${this.pathOf(`${ideaDir(slug)}/${name}`)}`]);
  }

  async #recordedBase(slug: string, branch?: { head: string }): Promise<string | undefined> {
    const recorded = branch && (await this.#fileAt(branch.head, slug, BASE_FILE));
    const noted = textIn(join(this.#root, SCRATCH_DIR, 'bases', slug), 1024);
    const name = (recorded ?? noted ?? '').trim();
    return /^[^\s*:^~?[\\-][^\s*:^~?[\\]*$/.test(name) ? name : undefined;
  }

  /**
   * Whether the base has the record at `head`. After a squash, the only sign is that the base's
   * receipts continue the branch's.
   */
  async #isIn(base: string | undefined, slug: string, head: string): Promise<boolean> {
    if (await this.#hasHad(base, slug, head)) return true;
    if (base === undefined || !(await this.ideasAt(base)).has(slug)) return false;
    const [theirs, ours] = await Promise.all(
      [base, head].map((commit) => this.#fileAt(commit, slug, RECEIPTS)),
    );
    return ours !== undefined && theirs?.startsWith(`${ours}\n`) === true;
  }

  /** Whether the history of `commit` has the idea's folder as it is at `other`. */
  async #hasHad(commit: string | undefined, slug: string, other: string): Promise<boolean> {
    const now = (await this.ideasAt(commit)).get(slug);
    const wanted = (await this.ideasAt(other)).get(slug) ?? '';
    if (commit === undefined || now === undefined || now === wanted) return now === wanted;
    if ((await this.#ask(['merge-base', commit, other])) === other) return true;
    const search = ['log', '-1', '-t', '-s', '--format=%H', `--find-object=${wanted}`, commit];
    return (await this.#ask([...search, '--', literal(this.pathOf(ideaDir(slug)))])) !== undefined;
  }

  #ask(args: string[]): Promise<string | undefined> {
    return cached(this.#answers, args.join(' '), () => this.repository.git.find(args));
  }
}
