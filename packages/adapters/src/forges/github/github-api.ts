import { request } from '@octokit/request';
import { messageOf } from '@plenum/core';
import type { Address } from '../address.js';
import type { ClientOptions } from '../client.js';
import { ForgeError, forgeHttp } from '../http.js';
import { github } from './github.js';

/** A later version drops fields, so the one that this client was written for is named. */
const API_VERSION = '2022-11-28';

export type Api = typeof request;

export function githubEndpoints({ site, host }: Address): { rest: string; graphql: string } {
  if (!github.publicHost.test(host))
    return { rest: `${site}/api/v3`, graphql: `${site}/api/graphql` };
  return { rest: `https://api.${host}`, graphql: `https://api.${host}/graphql` };
}

/** Octokit's typed requests under one token, with no plugin that would send a write twice. */
export function githubApi({ address, clock, signal }: ClientOptions): (token: string) => Api {
  const { rest } = githubEndpoints(address);
  const spaceWrites = github.publicHost.test(address.host);
  const send = forgeHttp({ origin: new URL(rest).origin, clock, signal, spaceWrites });
  const silent = (): void => undefined;

  return (token) =>
    request.defaults({
      baseUrl: rest,
      headers: {
        authorization: `Bearer ${token}`,
        'user-agent': 'plenum',
        'x-github-api-version': API_VERSION,
      },
      request: {
        fetch: send,
        log: { debug: silent, info: silent, warn: silent, error: silent },
        hook: (perform: (options: object) => Promise<unknown>, options: object) =>
          perform(options).catch((error: unknown) => {
            // Octokit wraps whatever its fetch throws.
            const { cause } = error as { cause?: unknown };
            throw cause instanceof ForgeError ? cause : new ForgeError(0, messageOf(error));
          }),
      },
    });
}
