import { request } from '@octokit/request';
import { messageOf } from '@plenum/core';
import type { Address } from '../address.js';
import type { ClientOptions } from '../client.js';
import { ForgeError, forgeHttp, unless } from '../http.js';
import { github } from './github.js';

/** A later version drops fields, so the one that this client was written for is named. */
const API_VERSION = '2022-11-28';

export type Api = typeof request;
export type Answer<TRoute extends string> = Awaited<ReturnType<typeof request<TRoute>>>['data'];

interface GithubApi {
  /** Under the shared token. */
  api: Api;
  apiOf: (token: string) => Api;
  account: (token: string) => Promise<string>;
  at: { owner: string; repo: string };
}

/** The routes of one pull request, and of the issue that it is as well. */
export const PULL = '/repos/{owner}/{repo}/pulls/{pull_number}';
export const ISSUE = '/repos/{owner}/{repo}/issues/{issue_number}';

export function githubEndpoints({ site, host }: Address): { rest: string; graphql: string } {
  if (!github.publicHost.test(host))
    return { rest: `${site}/api/v3`, graphql: `${site}/api/graphql` };
  return { rest: `https://api.${host}`, graphql: `https://api.${host}/graphql` };
}

/** Octokit's typed requests, with no plugin that would send a write twice. */
export function githubApi({ address, tokens, clock, signal }: ClientOptions): GithubApi {
  const { rest } = githubEndpoints(address);
  const spaceWrites = github.publicHost.test(address.host);
  const send = forgeHttp({ origin: new URL(rest).origin, clock, signal, spaceWrites });
  const silent = (): void => undefined;

  const apiOf = (token: string): Api =>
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

  async function account(token: string): Promise<string> {
    // The token of an Actions job has no user of its own.
    return (await unless([403], apiOf(token)('GET /user')))?.data.login ?? 'github-actions[bot]';
  }

  const [owner = '', repo = ''] = address.path.split('/');
  return { api: apiOf(tokens.shared), apiOf, account, at: { owner, repo } };
}

export function toComment(data: { id: number; user: { login: string } | null; body?: string }) {
  return { id: String(data.id), author: data.user?.login ?? '', body: data.body ?? '' };
}
