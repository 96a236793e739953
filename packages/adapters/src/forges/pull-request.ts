import { envOf, PlenumError, scrubSecrets, secretsIn, systemClock, UsageError } from '@plenum/core';
import type { RunOptions } from '@plenum/core';
import { FETCH_QUIETLY, Git } from '../system/git.js';
import { findRemotes, remoteNames } from '../system/git-remotes.js';
import { findAddress, isSameName, namedSites, parseAddress, urlBeside } from './address.js';
import type { Address } from './address.js';
import { poll, type ForgeKind } from './client.js';
import type { CommentClient } from './comment-client.js';
import { ForgeError } from './http.js';
import { FORGES } from './index.js';
import { findTokens } from './tokens.js';

const REMOTE_TIMEOUT_MS = 10 * 60_000;
const NUMBER = /^[#!]?(\d{1,9})$/;

/** Where a pull request is. `remote` is what git fetches from: a remote's name, or an address. */
interface Located {
  kind: ForgeKind;
  address: Address;
  number: number;
  remote: string;
}

/** Fetches a pull request's commits, from a fork too. It moves no ref, and needs no token. */
export async function findPullRequest(root: string, pr: number | string, options: RunOptions) {
  const git = new Git(root, envOf(options));
  const given = String(pr).trim();
  const located = await locate(git, given, options);
  return fetchPullRequest(git, located, options).catch(async (error: unknown) => {
    const isMissing = error instanceof UsageError && error.code === 'PULL_REQUEST_NOT_FOUND';
    const inParent = isMissing && NUMBER.test(given) && (await urlInParent(located, options));
    if (!inParent) throw error;
    return fetchPullRequest(git, await locate(git, inParent, options), options);
  });
}

/** In a clone of a fork, a number usually means a request in the fork's parent. */
async function urlInParent({ kind, address, number }: Located, options: RunOptions) {
  const { clock = systemClock, signal } = options;
  const tokens = await findTokens(kind, address, envOf(options));
  const client = tokens && (await kind.client({ address, tokens, clock, signal }));
  const parent = (await client?.repository?.().catch(() => undefined))?.parent;
  return parent && `${address.site}/${parent}/${kind.pullPath}/${number}`;
}

async function fetchPullRequest(git: Git, located: Located, options: RunOptions) {
  const { kind, address, number, remote } = located;
  const { clock = systemClock, signal } = options;
  const url = `${address.site}/${address.path}/${kind.pullPath}/${number}`;
  const missing = (why: string) =>
    new UsageError('PULL_REQUEST_NOT_FOUND', `The ${kind.noun} ${url} cannot be read. ${why}`, {
      next: 'Check its number, and your access to it.',
    });

  const client = await commentClient(url, options);
  const headRef = `refs/${kind.pullRefs}/${number}/head`;
  async function look() {
    const pull = await client?.pull().catch((error: unknown) => {
      if (error instanceof ForgeError && error.status === 404) throw missing(error.message);
      return explain(error, url);
    });
    const baseRef = pull ? `refs/heads/${pull.baseBranch}` : 'HEAD';
    const branchRef = pull?.headBranch ? `refs/heads/${pull.headBranch}` : headRef;
    const tips = await tipsOf(git, remote, [headRef, baseRef, branchRef]);
    // Right after a push, the API still shows the commit before it.
    const lags = pull?.isOpen === true && (tips.get(branchRef) ?? pull.head) !== pull.head;
    return { pull, baseRef, tips, lags };
  }
  const { pull, baseRef, tips, lags } = await poll({ clock, signal }, look, (it) => !it.lags);
  const head = pull?.head ?? tips.get(headRef);
  // Once a request is merged, its base branch contains it, so compare with the base commit instead.
  const target = (pull?.isOpen === false ? pull.baseCommit : undefined) ?? tips.get(baseRef);
  if (head === undefined || target === undefined) throw missing(`${remote} does not have it.`);

  // Without a destination and a refmap, a fetch brings only objects.
  const fetch = ['fetch', ...FETCH_QUIETLY, '--no-auto-gc', '--refmap=', '--', remote];
  async function bring(commit: string, ref: string): Promise<void> {
    if (await git.commitOf(commit)) return;
    await reach(git, [...fetch, tips.get(ref) === commit ? ref : commit]);
  }
  await bring(head, headRef);
  await bring(target, baseRef);
  const guess = `Without a token, ${url} is taken to be against the default branch. ${kind.tokenAdvice}`;
  const older = `${url} does not show the last push yet, so the commit before it is reviewed.`;
  const warnings = [!pull && guess, lags && older].filter((it) => it !== false);
  return { url, number, base: target, head, noun: kind.noun, warnings };
}

/** `undefined` without a token for that host. */
export async function commentClient(
  url: string,
  options: RunOptions,
): Promise<CommentClient | undefined> {
  const { clock = systemClock, signal } = options;
  const env = envOf(options);
  const { kind, address, number } = parsePullUrl(url, env);
  const tokens = await findTokens(kind, address, env);
  return tokens && kind.comments({ address, tokens, clock, signal }, number);
}

/** Throws a failed request again, as an error with a code and a next step. */
export function explain(error: unknown, url: string): never {
  if (!(error instanceof ForgeError)) throw error;
  const message = `${url}: ${error.message}`;
  throw error.isOutage
    ? new PlenumError('FORGE_UNAVAILABLE', message, { next: 'Try again later.' })
    : new UsageError('FORGE_ACCESS', message, {
        next: 'Check that the token is valid, and has access to that repository.',
      });
}

export function parsePullUrl(url: string, env: Git['env']): Omit<Located, 'remote'> {
  for (const kind of Object.values(FORGES)) {
    const [, repository, number] =
      new RegExp(`^(https?:.{1,2000}?)/${kind.pullPath}/(\\d{1,9})(?:$|[/?#.])`).exec(url) ?? [];
    const address = repository && parseAddress(kind, repository, env);
    if (address) return { kind, address, number: Number(number) };
  }
  throw new UsageError('INVALID_OPTION', `"${scrubSecrets(url)}" is no pull or merge request.`, {
    next: 'Give its number, or the address of its page.',
  });
}

async function locate(
  git: Git,
  pr: string,
  { clock = systemClock, signal }: RunOptions,
): Promise<Located> {
  const digits = NUMBER.exec(pr)?.[1];
  const remote = (await findRemotes(git))?.base;
  if (digits === undefined) {
    const named = parsePullUrl(pr, git.env);
    // The user's own remote has their credentials. A clone of a fork may have none for the original.
    for (const name of await remoteNames(git)) {
      const { host, path } = (await findAddress(named.kind, git, name)) ?? {};
      if (host === named.address.host && isSameName(path, named.address.path))
        return { ...named, remote: name };
    }
    return {
      ...named,
      remote: await urlBeside(named.kind, git, remote ?? 'origin', named.address),
    };
  }

  const number = Number(digits);
  const candidates: Located[] = [];
  for (const kind of Object.values(FORGES)) {
    const address = remote && (await findAddress(kind, git, remote));
    if (address) candidates.push({ kind, address, number, remote });
  }
  let fitting = candidates.filter(
    ({ kind, address }) =>
      kind.publicHost.test(address.host) ||
      namedSites(kind, git.env).some(({ host }) => host === address.host),
  );
  if (fitting.length === 0 && remote && candidates.length > 0) {
    // On a server of the user's own, the ref that it keeps for a request tells its kind.
    const refOf = ({ kind }: Located) => `refs/${kind.pullRefs}/${number}/head`;
    const tips = await tipsOf(git, remote, candidates.map(refOf));
    fitting = candidates.filter((candidate) => tips.has(refOf(candidate)));
  }
  // Two forges may name their refs alike, and their CI may set the same variables.
  for (const located of fitting.length > 1 ? fitting : []) {
    if (await located.kind.runsAt?.(located.address.site, { clock, signal })) return located;
  }
  if (fitting[0]) return fitting[0];
  throw new UsageError(
    'PULL_REQUEST_NOT_FOUND',
    `No remote of this repository has a request ${number}.`,
    {
      next: 'Check its number, or give the address of its page.',
    },
  );
}

async function tipsOf(git: Git, remote: string, refs: string[]): Promise<Map<string, string>> {
  const lines = (await reach(git, ['ls-remote', '--', remote, ...refs])).split('\n');
  return new Map(lines.map((line) => line.split('\t').reverse() as [string, string]));
}

async function reach(git: Git, args: string[]): Promise<string> {
  const { ok, text, said } = await git.attempt(args, { remoteTimeoutMs: REMOTE_TIMEOUT_MS });
  if (ok) return text;
  throw new PlenumError('FETCH_FAILED', scrubSecrets(said.trim(), secretsIn(git.env)), {
    next: 'See that `git fetch` works there, then try again.',
  });
}
