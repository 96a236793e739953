import { poll, type ClientOptions, type Posted } from '../client.js';
import type { Anchor } from '../comment-client.js';
import { allPages, ForgeError, forgeHttp, unless } from '../http.js';
import { gitlab } from './gitlab.js';

export interface User {
  id: number;
  username: string;
}

export interface Project {
  id: number;
  path_with_namespace: string;
  forked_from_project?: { path_with_namespace: string } | null;
  merge_trains_enabled?: boolean;
  merge_pipelines_enabled?: boolean;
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
  source_branch: string;
  target_branch: string;
  labels: string[];
  assignees?: User[] | null;
  reviewers?: User[] | null;
  detailed_merge_status?: string;
  diff_refs?: { base_sha: string; start_sha: string; head_sha: string } | null;
}

interface Discussion {
  id: string;
  notes: { id: number; body: string; author: User; resolvable?: boolean; resolved?: boolean }[];
}

/** GitLab's REST API. The published clients resend a write after a 502, so this is plain fetch. */
export function gitlabApi({ address, tokens, clock, signal }: ClientOptions) {
  const spaceWrites = gitlab.publicHost.test(address.host);
  const send = forgeHttp({ origin: new URL(address.site).origin, clock, signal, spaceWrites });
  let projectId: number | undefined;
  let shared = tokens.shared;

  /**
   * An OAuth token lasts two hours, so after a 401 this renews it and sends again. A 401 changes
   * nothing.
   */
  async function sendAs(token: string, url: string, init: RequestInit): Promise<Response> {
    const as = (bearer: string) => {
      const headers = { authorization: `Bearer ${bearer}`, 'content-type': 'application/json' };
      return send(url, { ...init, headers });
    };
    if (token !== tokens.shared) return as(token);
    const tried = shared;
    return as(tried).catch(async (error: unknown) => {
      if (!(error instanceof ForgeError) || error.status !== 401) throw error;
      shared = (await tokens.renew?.()) ?? shared;
      if (shared === tried) throw error;
      return as(shared);
    });
  }

  async function exchange(method: string, path: string, body?: object, token = tokens.shared) {
    const response = await sendAs(token, `${address.site}/api/v4${path}`, {
      method,
      body: body && JSON.stringify(body),
    });
    try {
      const data: unknown = JSON.parse((await response.text()) || '{}');
      return { data, headers: { link: response.headers.get('link') } };
    } catch {
      throw new ForgeError(404, `${address.site} does not answer as GitLab does.`);
    }
  }

  const call = async <T>(...request: Parameters<typeof exchange>) =>
    (await exchange(...request)).data as T;
  const list = <T>(path: string) =>
    allPages(async ({ per_page, page }) => {
      const query = `${path.includes('?') ? '&' : '?'}per_page=${per_page}&page=${page}`;
      const { data, headers } = await exchange('GET', path + query);
      return { data: data as T[], headers };
    });

  async function project(): Promise<Project> {
    const name = projectId ?? encodeURIComponent(address.path);
    const found = await call<Project>('GET', `/projects/${name}`);
    projectId = found.id;
    return found;
  }

  /** By number, since a project that has moved refuses writes under its old path. */
  const inProject = async (path: string) => `/projects/${projectId ?? (await project()).id}${path}`;

  /** The calls on one merge request. */
  function on({ number }: { number: number }) {
    const of = (path: string) => inProject(`/merge_requests/${number}${path}`);
    const ask = async <T = MergeRequest>(
      method: string,
      path = '',
      body?: object,
      token?: string,
    ) => call<T>(method, await of(path), body, token);
    return {
      call: ask,
      /** The first note of each discussion. */
      async posts(): Promise<Posted[]> {
        const discussions = await list<Discussion>(await of('/discussions'));
        return discussions.flatMap(({ id, notes: [first] }) => {
          if (!first) return [];
          const { author, body, resolvable, resolved } = first;
          const thread = resolvable ? id : undefined;
          const inForce = resolvable && !resolved ? ('thread' as const) : undefined;
          return { id: String(first.id), author: author.username, body, thread, inForce };
        });
      },
      /** GitLab works out the diff of a push in the background, and takes no comment on it before. */
      async diffRefs() {
        const isCurrent = ({ sha, diff_refs }: MergeRequest) => diff_refs?.head_sha === sha;
        const request = await poll({ clock, signal }, () => ask('GET'), isCurrent);
        if (isCurrent(request)) return request.diff_refs;
        throw new ForgeError(0, 'GitLab has not worked out the diff of the last push yet.', 0);
      },
      /** Resolves to `undefined` if GitLab cannot place it on the diff. */
      startThread(body: string, refs: MergeRequest['diff_refs'], anchor: Anchor, token?: string) {
        const { path: new_path, oldPath: old_path, line: new_line, oldLine: old_line } = anchor;
        const place = { position_type: 'text', new_path, old_path, new_line, old_line };
        const position = { ...refs, head_sha: anchor.head, ...place };
        return unless([400], ask<unknown>('POST', '/discussions', { body, position }, token));
      },
    };
  }

  const account = async (token: string) =>
    (await call<User>('GET', '/user', undefined, token)).username;
  return { call, list, project, inProject, on, account };
}
