import { systemClock, type Clock } from '@plenum/core';
import { findAddress, URL_VARIABLE } from '../../forges/address.js';
import type { ForgeKind } from '../../forges/client.js';
import { findTokens } from '../../forges/tokens.js';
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
  { repository: { git }, remote }: IdeaRefs,
  { clock = systemClock, signal }: ConnectionOptions,
): Promise<Connection> {
  const address = await findAddress(kind, git, remote);
  if (!address) {
    const lack = `The remote ${remote} is not on ${kind.name}. If it is, set ${URL_VARIABLE} to the repository's page.`;
    return { lack };
  }
  const tokens = await findTokens(kind, address, git.env);
  if (!tokens) return { lack: `There is no token for ${address.host}. ${kind.tokenAdvice}` };
  const client = await kind.client({ address, tokens, clock, signal });
  return { client, tokens, url: `${address.site}/${address.path}` };
}
