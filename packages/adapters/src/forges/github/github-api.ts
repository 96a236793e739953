import { request } from '@octokit/request';
import { messageOf } from '@plenum/core';
import type { Address } from '../address.js';
import { isApp, remembering, type ClientOptions } from '../client.js';
import { ForgeError, forgeHttp, unless } from '../http.js';
import { github } from './github.js';

/** A later version drops fields, so the one that this client was written for is named. */
const API_VERSION = '2022-11-28';

export const VIEWER = '{ viewer { login } }';

export type Api = typeof request;
export type Answer<TRoute extends string> = Awaited<ReturnType<typeof request<TRoute>>>['data'];

export interface GithubApi {
  /** Under the shared token. */
  api: Api;
  apiOf: (token: string) => Api;
  account: (token: string) => Promise<string>;
  /** Throws the first of the errors that GraphQL answers with. */
  graphql: <TData>(query: string, variables?: object, token?: string) => Promise<TData | undefined>;
  at: At;
}

export interface At {
  owner: string;
  repo: string;
}

export function atOf(path: string): At {
  const [owner = '', repo = ''] = path.split('/');
  return { owner, repo };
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

  async function graphql<TData>(query: string, variables = {}, token = tokens.shared) {
    const url = githubEndpoints(address).graphql;
    const answer = await apiOf(token)<{ data?: TData; errors?: { message: string }[] }>({
      method: 'POST',
      url,
      query,
      variables,
    });
    const [error] = answer.data.errors ?? [];
    if (error) throw new ForgeError(422, error.message);
    return answer.data.data;
  }

  async function account(token: string): Promise<string> {
    const user = await unless([403], apiOf(token)('GET /user'));
    if (user) return user.data.login;
    // The token of an App, or of an Actions job, has no user. Only GraphQL tells whose it is.
    const asked = graphql<{ viewer?: { login: string } }>(VIEWER, {}, token);
    const login = (await unless([403, 404, 422], asked))?.viewer?.login ?? 'github-actions';
    return isApp(login) ? login : `${login}[bot]`;
  }

  const at = atOf(address.path);
  return { api: apiOf(tokens.shared), apiOf, graphql, account: remembering(account), at };
}

export function toComment(data: { id: number; user: { login: string } | null; body?: string }) {
  return { id: String(data.id), author: data.user?.login ?? '', body: data.body ?? '' };
}
