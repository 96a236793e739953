import { systemClock, type Clock } from '@plenum/core';
import { findAddress, remoteAddress, URL_VARIABLE } from '../../forges/address.js';
import type { ForgeKind } from '../../forges/client.js';
import { findTokens } from '../../forges/tokens.js';
import { ForgeError } from '../../forges/http.js';
import { findFork, storeFork } from './fork.js';
import type { IdeaRefs } from './idea-refs.js';
import type { Session } from './reconcile.js';

export interface ConnectionOptions {
  clock?: Clock;
  signal?: AbortSignal;
}

export type Connection =
  | (Pick<Session, 'client' | 'tokens'> & {
      url: string;
      /** The branches go to a fork, and the requests to its parent. */
      isForked?: boolean;
      /** The token cannot write to that parent. */
      isOutsider?: boolean;
    })
  /** `lack` says why the forge cannot be asked, and what would mend that. */
  | { client?: undefined; lack: string };

/**
 * Finds the forge, its token and any fork. With `work`, the fork's remotes are saved in git's
 * config. With `look`, they are only set on `refs`.
 */
export async function connect(
  kind: ForgeKind,
  refs: IdeaRefs,
  { clock = systemClock, signal }: ConnectionOptions,
  purpose: 'work' | 'look' = 'work',
): Promise<Connection> {
  const { git } = refs.repository;
  const { remote } = refs;
  const address = await findAddress(kind, git, remote);
  if (!address) {
    const lack = `The remote ${remote} is not on ${kind.name}. If it is, set ${URL_VARIABLE} to the repository's page.`;
    return { lack };
  }
  const tokens = await findTokens(kind, address, git.env);
  if (!tokens) return { lack: `There is no token for ${address.host}. ${kind.tokenAdvice}` };
  const clientAt = (path: string, fork?: string) =>
    kind.client({ address: { ...address, path }, fork, tokens, clock, signal });
  const open = async (path: string, fork?: string) => {
    const client = await clientAt(path, fork);
    return { client, hosted: await unlessFailing(client.repository?.()) };
  };
  const pathOf = async (name: string) =>
    (await remoteAddress(kind, git, name))?.path ?? address.path;

  let opened = refs.hasFork ? undefined : await open(address.path);
  const search = opened?.hosted && { kind, refs, address, hosted: opened.hosted, clientAt };
  const forked = search && !refs.remotes.isSet ? await unlessFailing(findFork(search)) : undefined;
  const base = forked && (purpose === 'work' ? await storeFork(refs, forked) : forked.base.name);
  // While the parent is no remote, the fork's copy of the base branch stands in for it.
  if (forked) refs.remotes = { push: forked.push, base: base ?? refs.remote, isSet: true };
  const isForked = refs.hasFork || (forked !== undefined && base === undefined);
  const path = forked?.base.path ?? (isForked ? await pathOf(refs.remotes.base) : address.path);
  if (!opened || isForked) opened = await open(path, await pathOf(refs.remote));
  const { client, hosted } = opened;
  const isOutsider = isForked && hosted?.mayWrite === false;
  return { client, tokens, url: `${address.site}/${hosted?.path ?? path}`, isForked, isOutsider };
}

/** Ignores an outage or a bad token here. The preflight and the mirror report it. */
async function unlessFailing<T>(request: Promise<T> | undefined): Promise<T | undefined> {
  return request?.catch((error: unknown) => {
    if (error instanceof ForgeError) return undefined;
    throw error;
  });
}
