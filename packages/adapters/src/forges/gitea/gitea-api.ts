import { remembering, type ClientOptions } from '../client.js';
import { ForgeError, forgeHttp, MOST_PAGES } from '../http.js';
import { gitea } from './gitea.js';

/** A deleted account and the account of Actions have an id below zero. */
export interface User {
  id: number;
  login: string;
}

export interface PullData {
  number: number;
  html_url: string;
  state: string;
  merged: boolean;
  /** False for a conflict, a draft, and while Gitea is still finding out. */
  mergeable: boolean;
  merge_base: string;
  title: string;
  body: string;
  user: User;
  /** `label` is the branch. `ref` stops being so once the branch is deleted. */
  head: { label: string; sha: string; repo_id: number; repo: { full_name: string } | null };
  base: { ref: string; repo_id: number };
  labels: Label[] | null;
  assignees: User[] | null;
}

export interface Label {
  id: number;
  name: string;
}

export interface CommentData {
  id: number;
  /** Null where a review is asked of a team. */
  user: User | null;
  body: string;
  html_url: string;
}

interface Event {
  type: string;
  body: string;
  review_id: number;
}

export type GiteaApi = ReturnType<typeof giteaApi>;

/** The most that a server with the default settings gives. */
const PAGE_SIZE = 50;

/** Gitea's REST API. A path starts after the repository's own. */
export function giteaApi({ address, tokens, clock, signal }: ClientOptions) {
  const spaceWrites = gitea.publicHost.test(address.host);
  const send = forgeHttp({ origin: new URL(address.site).origin, clock, signal, spaceWrites });
  const repository = `/repos/${address.path}`;

  async function exchange(method: string, path: string, body?: object, token = tokens.shared) {
    const response = await send(`${address.site}/api/v1${path}`, {
      method,
      headers: { authorization: `token ${token}`, 'content-type': 'application/json' },
      body: body && JSON.stringify(body),
    });
    try {
      const data: unknown = JSON.parse((await response.text()) || '{}');
      return { data, total: Number(response.headers.get('x-total-count')) };
    } catch {
      throw new ForgeError(404, `${address.site} does not answer as Gitea does.`);
    }
  }

  return {
    call: async <T = object>(method: string, path: string, body?: object, token?: string) =>
      (await exchange(method, repository + path, body, token)).data as T,

    /** Not paged: without `page` Gitea returns all events, and with it the total count is wrong. */
    timeline: async (number: number) =>
      ((await exchange('GET', `${repository}/issues/${number}/timeline`)).data ?? []) as Event[],

    /** Pages by the total count, since many listings have no `next` link and pages may be short. */
    list: async <T>(
      path: string,
      { token = tokens.shared, most = Infinity } = {},
    ): Promise<T[]> => {
      const all: T[] = [];
      for (let page = 1; page <= MOST_PAGES; page++) {
        const query = `${path.includes('?') ? '&' : '?'}limit=${PAGE_SIZE}&page=${page}`;
        const { data, total } = await exchange('GET', repository + path + query, undefined, token);
        const items = (data ?? []) as T[];
        all.push(...items);
        if (items.length === 0 || all.length >= Math.min(total, most)) break;
      }
      return all;
    },

    account: remembering(
      async (token) => ((await exchange('GET', '/user', undefined, token)).data as User).login,
    ),
  };
}

/**
 * Whether the server runs Gitea. No token is sent, so Gitea's own "sign in" error counts as yes.
 */
export async function answersAsGitea(
  site: string,
  options: Pick<ClientOptions, 'clock' | 'signal'>,
): Promise<boolean> {
  const send = forgeHttp({ ...options, origin: new URL(site).origin, spaceWrites: false });
  try {
    const response = await send(`${site}/api/v1/version`, { method: 'GET' });
    return /^\{\s*"version"/.test(await response.text());
  } catch (error) {
    if (!(error instanceof ForgeError)) throw error;
    return /only signed in user/i.test(error.message);
  }
}

export function toComment({ id, user, body }: CommentData) {
  return { id: String(id), author: user?.login ?? '', body };
}
