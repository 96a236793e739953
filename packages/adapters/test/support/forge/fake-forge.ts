import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Folder } from '../repository.js';

// What the fakes of both forges share: an HTTP server on loopback over a real bare repository.

export interface FakePost {
  id: number;
  author: string;
  body: string;
  /** A GitHub review's state. Otherwise `note`, or for a thread `open` or `resolved`. */
  state: string;
  /** A removed line has `oldLine`, and a comment on a whole file has neither. */
  inline: { path: string; line?: number; oldLine?: number }[];
  /** The id of the GitHub review, or of the first note of the GitLab thread, that it is part of. */
  within?: number;
  /** Why a GitHub review was dismissed. A push gives no reason. */
  dismissal?: string;
  /** Further fields of the forge's answer. */
  fields?: object;
}

export interface FakePull {
  number: number;
  branch: string;
  base: string;
  title: string;
  body: string;
  author: string;
  state: 'open' | 'closed' | 'merged';
  draft: boolean;
  squash?: boolean;
  head: string;
  labels: string[];
  assignees: string[];
  reviewers: string[];
  posts: FakePost[];
  /** Each account's approval, with the commit that it was given at. */
  approvals: Record<string, string>;
  /** Whether the forge has worked out yet if it can merge. */
  checked: boolean;
  fromFork?: boolean;
  /** The commit with which it joined the merge queue. */
  queued?: string;
}

export interface Exchange {
  method: string;
  url: URL;
  headers: Record<string, unknown>;
  user: string;
  body: Record<string, never>;
  status?: number;
  answer?: unknown;
}

export type Answer = [status: number, body: unknown, headers?: Record<string, string>];
/** A route that gives no answer leaves the request to the next one. */
export type Routes = Record<string, (request: Exchange, ...params: string[]) => Answer | undefined>;

/** `after` lets the request take effect and loses its answer. */
export type Fault = (request: Exchange) => { answer: Answer; after?: boolean } | undefined;

export const MEMBERS = ['owner', 'a-bot', 'b-bot', 'colleague'];
export const APPS = ['first[bot]', 'second[bot]'];
/** Each post is a second younger than the one before it. */
export const timeOf = ({ id }: FakePost): string =>
  new Date(Date.UTC(2030, 0, 1, 0, 0, id)).toISOString();
export const tokenOf = (login: string): string => `token-of-${login}`;

export class FakeForge {
  pulls: FakePull[] = [];
  readonly log: Exchange[] = [];
  /** Mentions, quick actions and closed issues that texts have set off. */
  readonly effects: string[] = [];
  readonly settings = {
    drafts: true,
    mergeCommits: true,
    requiredApprovals: 0,
    authorMayApprove: true,
    readOnly: false,
    pageSize: 100,
    /** The token is an admin's, whom GitHub lets merge past the rules. */
    admin: false,
    redChecks: false,
    linearHistory: false,
    upToDate: false,
    queue: false,
    dismissStale: false,
    /** How many more readings of a request show its old head, after a push. */
    headLag: 0,
    /** GitLab: how many more readings show no diff. */
    diffLag: 0,
    /** GitLab: the role that an invited group gives. */
    invitedLevel: 0,
    /** Who has the repository now. Its old address is redirected. */
    owner: 'team',
    /** What an author's address must end with. */
    authorDomain: '',
  };
  /** The repository `me/app`. The token can write to it, and to its parent unless `readOnly`. */
  fork: Folder | undefined;
  /** Those who only comment. Whoever is neither here nor among the members has no access. */
  readonly visitors: Record<string, 'triage' | 'maintain' | 'bot'> = {};
  fault: Fault | undefined;
  origin = '';
  readonly bare: Folder;
  /** A colleague's clone. The forge's own merges are made in it too. */
  readonly clone: Folder;
  #close = (): void => undefined;

  constructor(project: Folder) {
    project.git('clone', '-q', '--bare', '--template=', '.', '../origin.git');
    project.git('clone', '-q', '--template=', '../origin.git', '../colleague');
    this.bare = project.at('../origin.git');
    this.clone = project.at('../colleague');
  }

  async listen(routes: Routes): Promise<void> {
    const table = Object.entries(routes).map(([route, handle]) => ({
      pattern: new RegExp(`^${route.replace(/(?<=\/):\w+/g, '([^/]+)')}$`),
      handle,
    }));
    const dispatch = (request: Exchange): Answer => {
      if (![...MEMBERS, ...APPS].includes(request.user))
        return [401, { message: 'Bad credentials' }];
      for (const { pattern, handle } of table) {
        const match = pattern.exec(`${request.method} ${request.url.pathname}`);
        const answer = match && handle(request, ...match.slice(1).map(decodeURIComponent));
        if (answer) return answer;
      }
      return [404, { message: 'Not Found' }];
    };
    const server = createServer(async (incoming, outgoing) => {
      const { method = '', url = '', headers } = incoming;
      const user = /token-of-(\S+)$/.exec(headers.authorization ?? '')?.[1] ?? '';
      const body = JSON.parse((await text(incoming)) || '{}');
      const request: Exchange = { method, url: new URL(url, this.origin), headers, user, body };
      this.log.push(request);
      const fault = this.fault?.(request);
      const real = !fault || fault.after ? dispatch(request) : undefined;
      [request.status, request.answer] = real ?? [];
      const [status, answer, more] = fault?.answer ?? real ?? [500, {}];
      outgoing.writeHead(status, { 'content-type': 'application/json', ...more });
      outgoing.end(JSON.stringify(answer));
    });
    await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve).unref());
    this.origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    this.#close = () => server.close().closeAllConnections();
  }

  close(): void {
    this.#close();
  }

  headOf(branch: string, repository = this.bare): string | undefined {
    const loose = join(repository.root, 'refs/heads', branch);
    if (existsSync(loose)) return readFileSync(loose, 'utf8').trim();
    return new RegExp(`^(\\w+) refs/heads/${branch}$`, 'm').exec(
      repository.read('packed-refs'),
    )?.[1];
  }

  pull(number: number | string): FakePull {
    const pull = this.pulls[Number(number) - 1];
    if (pull.state !== 'open') return pull;
    const head = this.headOf(pull.branch, pull.fromFork ? this.fork : this.bare) ?? pull.head;
    if (head === pull.head || (pull.head && this.settings.headLag-- > 0)) return pull;
    if (pull.fromFork)
      this.fork?.git('push', '-qf', this.bare.root, `${head}:refs/forks/${number}`);
    for (const post of this.settings.dismissStale ? pull.posts : [])
      if (post.state === 'APPROVED') post.state = 'DISMISSED';
    return Object.assign(pull, { head, queued: undefined });
  }

  /** Whether it must be up to date with its base, and is not. */
  isBehind({ base, head }: FakePull): boolean {
    return this.settings.upToDate && this.bare.git('rev-list', `${head}..${base}`) !== '';
  }

  open(
    fields: Pick<FakePull, 'branch' | 'base' | 'title' | 'body' | 'author' | 'draft' | 'fromFork'>,
  ): FakePull {
    const lists = { labels: [], assignees: [], reviewers: [], posts: [], approvals: {} };
    const number = this.pulls.length + 1;
    this.pulls.push({ ...fields, ...lists, number, state: 'open', head: '', checked: false });
    return this.pull(number);
  }

  /** Makes the colleague's commit a request's head. A fork's has no branch here, only `ref`. */
  push(pull: FakePull, ref: string, { fromFork = false } = {}): void {
    const refs = fromFork ? [ref] : [ref, `refs/heads/${pull.branch}`];
    this.clone.git('push', '-qf', 'origin', ...refs.map((it) => `HEAD:${it}`));
    pull.head = this.clone.git('rev-parse', 'HEAD');
  }

  addPost(pull: FakePull, post: Omit<FakePost, 'id'>): FakePost {
    pull.posts.push({ ...post, id: pull.posts.length + 1 });
    return pull.posts[pull.posts.length - 1];
  }

  /** Acts on a text as a forge does, and returns it. */
  notice(body: string): string {
    const triggers = [
      /(?<![\w`])(?:@|&#64;)[\w-]+/g,
      /\b(?:clos(?:e[sd]?|ing)|fix(?:e[sd]|ing)?|resolv(?:e[sd]?|ing)|implement(?:s|ed|ing)?):? +(?:issues? +)?\S*(?:#|issues\/|-)\d+/gi,
      /^\/[a-z_]+/gim,
    ];
    for (const trigger of triggers)
      this.effects.push(...(body.replaceAll('\r', '').match(trigger) ?? []));
    return body;
  }

  page(items: unknown[], { url }: Exchange): Answer {
    const size = Math.min(Number(url.searchParams.get('per_page') ?? 20), this.settings.pageSize);
    const page = Number(url.searchParams.get('page') ?? 1);
    const next = new URL(url);
    next.searchParams.set('page', String(page + 1));
    const link = items.length > page * size ? { link: `<${next.href}>; rel="next"` } : undefined;
    return [200, items.slice((page - 1) * size, page * size), link];
  }

  /** The part of a request's diff that is about one file, by its path at the head. */
  patchOf({ base, head }: FakePull, path: string): string {
    const patch = this.bare.git('-c', 'core.quotePath=false', 'diff', '-M', `${base}...${head}`);
    const parts = patch.split(/^diff --git /m);
    return parts.find((part) => part.split('\n')[0].endsWith(` b/${path}`)) ?? '';
  }

  /** Whether the diff shows this line of the base as removed. */
  removes(pull: FakePull, path: string, oldLine: number): boolean {
    let at = NaN;
    return this.patchOf(pull, path)
      .split('\n')
      .some((line) => {
        if (line.startsWith('@@')) at = Number(/\d+/.exec(line)) - 1;
        else if (/^[ -]/.test(line)) at++;
        return line.startsWith('-') && at === oldLine;
      });
  }

  /** What `git blame` says of a line that the diff shows: its old number, or `added`. */
  lineInDiff(pull: FakePull, path: string, line: number): number | 'added' | undefined {
    const { base, head } = pull;
    const patch = this.patchOf(pull, path);
    const hunks = [...patch.matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))?/gm)];
    if (!hunks.some(([, from, count = 1]) => line >= +from && line < +from + +count))
      return undefined;
    const blame = this.bare.git(
      'blame',
      '-n',
      '-s',
      `-L${line},${line}`,
      `${base}..${head}`,
      '--',
      path,
    );
    return blame.startsWith('^') ? Number(/ (\d+) +\d+\)/.exec(blame)?.[1]) : 'added';
  }

  /** Merges in the colleague's clone, and says whether it went without a conflict. */
  tryMerge(
    pull: FakePull,
    message = 'Merge',
    how: 'merge' | 'squash' | 'rebase' = 'merge',
  ): boolean {
    const { git } = this.clone;
    git('fetch', '-q');
    if (pull.fromFork) git('fetch', '-q', 'origin', `refs/forks/${pull.number}`);
    git('checkout', '-qf', '--detach', `origin/${pull.base}`);
    try {
      if (how === 'rebase')
        git('rebase', '-q', '--force-rebase', '--ignore-date', 'HEAD', pull.head);
      else git('merge', '-q', how === 'merge' ? '--no-ff' : '--squash', '-m', message, pull.head);
      if (how === 'squash') git('commit', '-qm', message);
      return true;
    } catch {
      git('reset', '-q', '--hard');
      return false;
    }
  }

  merge(pull: FakePull, message = 'Merge', how: 'merge' | 'squash' | 'rebase' = 'merge'): boolean {
    if (!this.tryMerge(pull, this.notice(message), how)) return false;
    this.clone.git('push', '-q', 'origin', `HEAD:${pull.base}`);
    pull.state = 'merged';
    return true;
  }
}
