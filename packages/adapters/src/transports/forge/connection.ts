import { systemClock, type Clock } from '@plenum/core';
import { findAddress, remoteAddress, URL_VARIABLE } from '../../forges/address.js';
import type { ForgeKind } from '../../forges/client.js';
import { findTokens } from '../../forges/tokens.js';
import { ForgeError } from '../../forges/http.js';
import { findFork } from './fork.js';
import type { IdeaRefs } from './idea-refs.js';
import type { Session } from './reconcile.js';

export interface ConnectionOptions {
  clock?: Clock;
  signal?: AbortSignal;
}

export type Connection =
  | (Pick<Session, 'client' | 'tokens'> & {
      url: string;
      /** The branches are in a fork, and the token cannot write to its parent. */
      isOutsider?: boolean;
    })
  /** `lack` says why the forge cannot be asked, and what would mend that. */
  | { client?: undefined; lack: string };

export async function connect(
  kind: ForgeKind,
  refs: IdeaRefs,
  { clock = systemClock, signal }: ConnectionOptions,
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
  if (opened?.hosted && !refs.remotes.isSet)
    await unlessFailing(findFork({ kind, refs, address, hosted: opened.hosted, clientAt }));
  const path = refs.hasFork ? await pathOf(refs.remotes.base) : address.path;
  if (!opened || refs.hasFork) opened = await open(path, await pathOf(refs.remote));
  const { client, hosted } = opened;
  const isOutsider = refs.hasFork && hosted?.mayWrite === false;
  return { client, tokens, url: `${address.site}/${hosted?.path ?? path}`, isOutsider };
}

/** An outage or a bad token stops no idea. Kickoff and the mirror report it. */
async function unlessFailing<T>(request: Promise<T> | undefined): Promise<T | undefined> {
  return request?.catch((error: unknown) => {
    if (error instanceof ForgeError) return undefined;
    throw error;
  });
}
