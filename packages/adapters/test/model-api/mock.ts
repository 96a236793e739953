import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
// Jest cannot link two `import()`s at once that share a module, so these are loaded beforehand.
import '@ai-sdk/anthropic';
import '@ai-sdk/openai-compatible';
import { LLMock, type FixtureResponse } from '@copilotkit/aimock';
import { afterEach } from '@jest/globals';
import { apiAgent, type ApiAgentOptions } from '@plenum/adapters';
import type { Agent, LaunchRequest } from '@plenum/core';
import { agreeable } from '../../../core/test/council/script.js';

export const KEY = 'dummy-key-0123456789';
export const WIRES = ['anthropic', 'openai'] as const;
export type Wire = (typeof WIRES)[number];

export interface Asked {
  prompt: string;
  /** The request as it came over the wire. */
  body: Record<string, unknown>;
  headers: http.IncomingHttpHeaders;
  path: string;
}

const stops: (() => unknown)[] = [];
afterEach(async () => {
  for (const stop of stops.splice(0).reverse()) await stop();
});

/** A loopback server of our own, for what a well-behaved mock will not do. */
export async function serve(handle: http.RequestListener): Promise<string> {
  const server = http.createServer(handle);
  await new Promise<void>((ready) => server.listen(0, '127.0.0.1', ready));
  stops.push(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** aimock on loopback, behind a relay that keeps each request as it was sent. */
export async function mockModel(reply: (asked: Asked) => string | FixtureResponse) {
  const asked: Asked[] = [];
  const mock = new LLMock({ host: '127.0.0.1', port: 0, logLevel: 'silent', chunkSize: 500 });
  const mockUrl = await mock.start();
  stops.push(() => mock.stop());

  const url = await serve(async (request, response) => {
    const body = JSON.parse(await text(request));
    const { content } = body.messages.find(({ role }: { role: string }) => role === 'user');
    const prompt = typeof content === 'string' ? content : content.at(-1).text;
    const entry = { prompt, body, headers: request.headers, path: request.url ?? '' };
    const model = `request-${asked.push(entry)}`;
    const given = reply(entry);
    mock.addFixture({
      match: { predicate: (candidate) => candidate.model === model },
      response: typeof given === 'string' ? { content: given, model: body.model } : given,
    });
    const headers = { 'content-type': 'application/json' };
    http
      .request(mockUrl + entry.path, { method: 'POST', headers }, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode ?? 500, answer.headers)),
      )
      .end(JSON.stringify({ ...body, model }));
  });
  return { url, asked };
}

export function agentAt(url: string, provider: Wire, more: Partial<ApiAgentOptions> = {}): Agent {
  const model = provider === 'anthropic' ? 'claude-haiku-4-5' : 'gpt-mock';
  const env = { ANTHROPIC_API_KEY: KEY, OPENAI_API_KEY: KEY };
  return apiAgent({ provider, model, baseUrl: url, env, ...more });
}

export function launch(
  agent: Agent,
  {
    schema = null,
    ...more
  }: Partial<LaunchRequest> & Partial<Pick<LaunchRequest['turn'], 'schema'>> = {},
) {
  const turn = { id: 't', protocol: 'test', kind: 'test', agent: agent.id, round: 1, attempt: 1 };
  return agent.launcher.launch({
    turn: { ...turn, problems: [], output: null, schema, data: {} },
    prompt: 'Hello?',
    access: 'none',
    timeoutMs: 60_000,
    ...more,
  });
}

/** The entries of a framed listing in a prompt, which is all that a model has to go by. */
function listed(prompt: string, label: string): { id: string }[] {
  const body = new RegExp(`^<<<BEGIN ${label} \\w+>>>\\n([^]*?)\\n<<<END`, 'm').exec(prompt)?.[1];
  return body ? body.split('\n').map((line) => JSON.parse(line)) : [];
}

export const isMerge = ({ prompt }: Asked) => prompt.startsWith('You facilitate');

/** A scripted model for every turn of a council. */
export function playCouncil(asked: Asked): string {
  const data = { items: listed(asked.prompt, 'items'), points: listed(asked.prompt, 'points') };
  const kind = isMerge(asked) ? 'merge' : data.items.length > 0 ? 'vote' : 'position';
  return JSON.stringify(agreeable({ kind, data }));
}
