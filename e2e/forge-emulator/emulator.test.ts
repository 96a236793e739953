import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, it } from '@jest/globals';
import { validate } from '@octokit/graphql-schema';
import { createEmulator } from 'emulate';
import { VIEWER } from '../../packages/adapters/src/forges/github/github-api.js';
import { ENQUEUE } from '../../packages/adapters/src/forges/github/github-merge.js';
import type { FakePull } from '../../packages/adapters/test/support/forge/fake-forge.js';
import {
  blockAndFixUp,
  hostedDeck,
} from '../../packages/adapters/test/support/forge/whole-idea.js';

const TOKEN = 'emulator-token';
const REPO = '/repos/team/app';

interface Pull {
  number: number;
  node_id: string;
  title: string;
  draft: boolean;
  merged_at: string | null;
  labels: { name: string }[];
  head: { ref: string };
}

async function listen(handle?: RequestListener): Promise<{ server: Server; port: number }> {
  const server = createServer(handle);
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve).unref());
  return { server, port: (server.address() as AddressInfo).port };
}

async function startEmulator() {
  const { server, port } = await listen();
  await new Promise((resolve) => server.close(resolve));
  const seed = {
    tokens: { [TOKEN]: { login: 'team', scopes: ['repo', 'user'] } },
    github: {
      users: [{ login: 'team' }],
      repos: [{ owner: 'team', name: 'app', auto_init: true }],
    },
  };
  const emulator = await createEmulator({ service: 'github', port, seed });
  const call = (method: string, path: string, body?: object) =>
    fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      headers: { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json' },
      body: body && JSON.stringify(body),
    });
  const get = async <T>(path: string) => (await (await call('GET', REPO + path)).json()) as T;
  return { emulator, call, get };
}

it('runs an idea with a block and a fix-up against the emulator, with valid GraphQL', async () => {
  const { project, forge, warnings, run } = await hostedDeck('github', blockAndFixUp);
  const { emulator, call, get } = await startEmulator();
  const pulls = () => get<Pull[]>('/pulls?state=all&direction=asc');
  const queries: string[] = [];

  /** The emulator has no git and no GraphQL. This makes up for those two, and passes the rest on. */
  async function bridge(
    method: string,
    path: string,
    body?: Record<string, unknown>,
  ): Promise<Response> {
    if (path === '/api/graphql') {
      queries.push(String(body?.query));
      if (!String(body?.query).startsWith('mutation'))
        return Response.json({ data: { node: null } });
      const pull = (await pulls()).find(
        ({ node_id }) => node_id === (body?.variables as { id: string }).id,
      );
      return call('PATCH', `${REPO}/pulls/${pull?.number}`, { draft: false });
    }
    if (method === 'POST' && path === `${REPO}/pulls`) {
      const { object } = await get<{ object: { sha: string } }>('/git/ref/heads/main');
      await call('POST', `${REPO}/git/refs`, { ref: `refs/heads/${body?.head}`, sha: object.sha });
    }
    if (method === 'GET' && /\/pulls\/\d+$/.test(path)) {
      const pull = (await (await call(method, path)).json()) as Pull;
      const head = { ...pull.head, sha: forge.headOf(pull.head.ref) };
      return Response.json({ ...pull, head, mergeable: true, mergeable_state: 'clean' });
    }
    if (!path.endsWith('/merge')) return call(method, path, body);
    const response = await call(method, path, { ...body, sha: undefined });
    if (response.ok) forge.merge({ base: 'main', head: body?.sha } as FakePull);
    return response;
  }

  const { server, port } = await listen(async (request, response) => {
    const sent = await text(request);
    const path = request.url?.replace('/api/v3', '') ?? '';
    const answer = await bridge(request.method ?? '', path, sent ? JSON.parse(sent) : undefined);
    response
      .writeHead(answer.status, { 'content-type': 'application/json' })
      .end(await answer.text());
  });
  Object.assign(project.env, {
    PLENUM_FORGE_URL: `http://127.0.0.1:${port}/team/app`,
    GITHUB_TOKEN: TOKEN,
  });

  try {
    expect([(await run({ merge: true })).status, warnings]).toEqual(['complete', []]);
    const shown = (await pulls())
      .sort((a, b) => a.number - b.number)
      .map(async ({ number, title, draft, merged_at, labels }) => ({
        title,
        draft,
        merged: merged_at !== null,
        labels: labels.map(({ name }) => name).sort(),
        reviews: (await get<unknown[]>(`/pulls/${number}/reviews`)).length,
      }));
    expect(await Promise.all(shown)).toEqual([
      {
        title: '[retry] design',
        draft: false,
        merged: true,
        labels: ['idea', 'phase:final'],
        reviews: 5,
      },
      {
        title: '[retry] implementation',
        draft: false,
        merged: true,
        labels: ['implementation', 'phase:complete'],
        reviews: 5,
      },
    ]);
    expect(forge.log).toEqual([]);

    expect(queries.map((query) => validate(query).length)).toEqual([0, 0, 0, 0]);
    for (const query of [VIEWER, ENQUEUE]) expect(validate(query)).toEqual([]);
    expect(validate(queries[0].replace('pullRequestId', 'id')).length).toBeGreaterThan(0);
  } finally {
    server.close().closeAllConnections();
    await emulator.close();
  }
});
