import type { ClientOptions } from '../client.js';
import { allPages, ForgeError, forgeHttp } from '../http.js';
import { gitlab } from './gitlab.js';

export interface User {
  id: number;
  username: string;
}

export interface Project {
  id: number;
  archived?: boolean;
  merge_method?: string;
  squash_option?: string;
  only_allow_merge_if_pipeline_succeeds?: boolean;
  permissions?: Record<string, { access_level: number } | null>;
}

export interface MergeRequest {
  iid: number;
  web_url: string;
  state: string;
  draft?: boolean;
  title: string;
  description: string | null;
  author: User;
  sha: string;
  project_id: number;
  source_project_id: number;
  target_branch: string;
  labels: string[];
  assignees?: User[] | null;
  reviewers?: User[] | null;
  detailed_merge_status?: string;
  diff_refs?: { base_sha: string; start_sha: string; head_sha: string } | null;
}

export interface Discussion {
  id: string;
  notes: { id: number; body: string; author: User; resolvable?: boolean; resolved?: boolean }[];
}

/** GitLab's REST API. The published clients resend a write after a 502, so this is plain fetch. */
export function gitlabApi({ address, tokens, clock, signal }: ClientOptions) {
  const spaceWrites = gitlab.publicHost.test(address.host);
  const send = forgeHttp({ origin: new URL(address.site).origin, clock, signal, spaceWrites });

  async function exchange(method: string, path: string, body?: object, token = tokens.shared) {
    const response = await send(`${address.site}/api/v4${path}`, {
      method,
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
      body: body && JSON.stringify(body),
    });
    try {
      const data: unknown = JSON.parse((await response.text()) || '{}');
      return { data, link: response.headers.get('link') };
    } catch {
      throw new ForgeError(404, `${address.site} does not answer as GitLab does.`);
    }
  }

  return {
    call: async <T>(...request: Parameters<typeof exchange>) =>
      (await exchange(...request)).data as T,
    list: <T>(path: string) =>
      allPages(async (page) => {
        const query = `${path.includes('?') ? '&' : '?'}per_page=100&page=${page}`;
        const { data, link } = await exchange('GET', path + query);
        return { items: data as T[], link };
      }),
  };
}
