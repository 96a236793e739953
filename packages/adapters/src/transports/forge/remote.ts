import { scrubSecrets, secretsIn } from '@plenum/core';
import { exclusively } from '../../system/exclusive.js';
import { AUTHOR_ADVICE, AUTHOR_DOMAIN } from '../../system/git-commit.js';
import { FETCH_QUIETLY, type GitResult } from '../../system/git.js';
import type { IdeaRefs } from './idea-refs.js';

const QUERY_TIMEOUT_MS = 60_000;
/** A push runs the user's pre-push hook, and a first fetch may be large. */
const TRANSFER_TIMEOUT_MS = 10 * 60_000;

/**
 * The git remote, reached with the user's git credentials. A fetch or push that fails resolves to
 * the reason.
 */
export class Remote {
  constructor(
    private readonly refs: IdeaRefs,
    private readonly noVerify = false,
  ) {}

  /** Brings the remote-tracking refs of these branches up to date, and drops those that are gone. */
  async fetch(branches: readonly string[], remote = this.refs.remote): Promise<string | undefined> {
    const { repository } = this.refs;
    const wanted = branches.map((branch) => `refs/heads/${branch}`);
    const listed = await this.#reach(['ls-remote', '--', remote, ...wanted], QUERY_TIMEOUT_MS);
    if (!listed.ok) return this.#failure(listed);

    const { refs } = await this.refs.survey();
    const specs: string[] = [];
    for (const branch of branches) {
      const line = listed.text.split('\n').find((it) => it.endsWith(`\trefs/heads/${branch}`));
      const tracking = this.refs.tracking(branch, remote);
      if (line?.split('\t')[0] === refs.get(tracking)) continue;
      if (line) specs.push(`+refs/heads/${branch}:${tracking}`);
      else await repository.git.run(['update-ref', '-d', tracking]);
    }
    if (specs.length === 0) return undefined;
    return this.#failure(await this.#reach(['fetch', ...FETCH_QUIETLY, '--', remote, ...specs]));
  }

  /** A clone knows the remote's default branch. A repository that added the remote has to ask. */
  async learnDefaultBranch(): Promise<void> {
    const { repository } = this.refs;
    const remote = this.refs.remotes.base;
    if ((await this.refs.survey()).refs.has(this.refs.baseTracking('HEAD'))) return;
    const query = ['ls-remote', '--symref', '--', remote, 'HEAD'];
    const { text } = await this.#reach(query, QUERY_TIMEOUT_MS);
    const branch = /^ref: refs\/heads\/(\S+)\tHEAD$/m.exec(text)?.[1];
    if (branch === undefined || (await this.fetch([branch], remote)) !== undefined) return;
    await repository.git.attempt(['remote', 'set-head', '--', remote, branch]);
  }

  /** Fetches the commit at the head of any repository's default branch, and moves no ref. */
  async defaultHead(from: string): Promise<string | undefined> {
    const { git } = this.refs.repository;
    const { text } = await this.#reach(['ls-remote', '--', from, 'HEAD'], QUERY_TIMEOUT_MS);
    const head = /^(\w+)\tHEAD$/m.exec(text)?.[1];
    if (head !== undefined && !(await git.commitOf(head)))
      await this.#reach(['fetch', ...FETCH_QUIETLY, '--refmap=', '--', from, 'HEAD']);
    return head && git.commitOf(head);
  }

  /** Never forced. */
  async push(branch: string, head: string): Promise<string | undefined> {
    const failure = await this.#push(`${head}:refs/heads/${branch}`);
    // A clone of a single branch does not track the others by itself.
    if (failure === undefined)
      await this.refs.repository.git.run(['update-ref', this.refs.tracking(branch), head]);
    return failure?.includes(AUTHOR_DOMAIN)
      ? `${failure} ${AUTHOR_ADVICE} That holds for new ideas.`
      : failure;
  }

  /** Whether a push would be let in. Nothing is sent. */
  tryPush(branch: string, head: string): Promise<string | undefined> {
    return this.#push(`${head}:refs/heads/${branch}`, '--dry-run', '--no-verify');
  }

  /** Only if the branch still stands at `head`, so that no one's later commit goes with it. */
  async remove(branch: string, head: string): Promise<string | undefined> {
    const lease = `--force-with-lease=refs/heads/${branch}:${head}`;
    const failure = await this.#push(`:refs/heads/${branch}`, lease, '--no-verify');
    const fetchFailure = await this.fetch([branch]);
    return (await this.refs.survey()).refs.has(this.refs.tracking(branch))
      ? (failure ?? fetchFailure)
      : undefined;
  }

  async #push(spec: string, ...flags: string[]): Promise<string | undefined> {
    const push = ['push', '--quiet', '--no-follow-tags', ...flags];
    if (this.noVerify) push.push('--no-verify');
    return this.#failure(await this.#reach([...push, '--', this.refs.remote, spec]));
  }

  /** One at a time: two ideas that fetch the same base would trip over its ref. */
  #reach(args: string[], remoteTimeoutMs = TRANSFER_TIMEOUT_MS): Promise<GitResult> {
    const { git, gitDir } = this.refs.repository;
    return exclusively(`${gitDir}/remote`, () => git.attempt(args, { remoteTimeoutMs }));
  }

  #failure({ ok, said }: GitResult): string | undefined {
    if (ok) return undefined;
    const lines = said.split('\n').filter((line) => line !== '' && !line.startsWith('hint:'));
    return scrubSecrets(lines.slice(-8).join(' '), secretsIn(this.refs.repository.git.env));
  }
}
