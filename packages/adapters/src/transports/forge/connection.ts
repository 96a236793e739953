import { systemClock, type Clock } from '@plenum/core';
import { findAddress, URL_VARIABLE, type ForgeKind } from './address.js';
import type { ClientOptions, ForgeClient } from './client.js';
import type { IdeaRefs } from './idea-refs.js';
import type { Session } from './reconcile.js';
import { findTokens, TOKEN_ADVICE } from './tokens.js';

export interface ConnectionOptions {
  clock?: Clock;
  signal?: AbortSignal;
}

export type Connection =
  | { session: Pick<Session, 'client' | 'tokens'>; url: string; blobs: string }
  /** `lack` says why the forge cannot be asked, and what would mend that. */
  | { session: undefined; lack: string };

const NAMES = { github: 'GitHub', gitlab: 'GitLab' };

export async function connect(
  kind: ForgeKind,
  { repository: { git }, remote }: IdeaRefs,
  { clock = systemClock, signal }: ConnectionOptions,
): Promise<Connection> {
  const address = await findAddress(kind, git, remote);
  if (!address) {
    const lack = `The remote ${remote} is not on ${NAMES[kind]}. If it is, set ${URL_VARIABLE} to the repository's page.`;
    return { session: undefined, lack };
  }
  const tokens = await findTokens(kind, address, git.env);
  if (!tokens)
    return {
      session: undefined,
      lack: `There is no token for ${address.host}. ${TOKEN_ADVICE[kind]}`,
    };

  const client = await clientOf(kind, { address, tokens, clock, signal });
  const url = `${address.site}/${address.path}`;
  const blobs = `${url}/${kind === 'github' ? 'blob' : '-/blob'}`;
  return { session: { client, tokens }, url, blobs };
}

async function clientOf(kind: ForgeKind, options: ClientOptions): Promise<ForgeClient> {
  if (kind === 'github') return (await import('../github/github-client.js')).githubClient(options);
  return (await import('../gitlab/gitlab-client.js')).gitlabClient(options);
}
