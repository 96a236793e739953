import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { text as textOf } from 'node:stream/consumers';
import { PlenumError, type LiveEvent } from 'plenum';
import type { Councils } from './councils.js';

const LONGEST_BODY = 64 * 1024;
const FILES: Record<string, [name: string, type: string]> = {
  'GET /': ['page.html', 'text/html'],
  'GET /page.js': ['page.js', 'text/javascript'],
  'GET /page.css': ['page.css', 'text/css'],
};

export function routes(councils: Promise<Councils>): RequestListener {
  return (request, response) => {
    response.setHeader('content-security-policy', "default-src 'self'; frame-ancestors 'none'");
    response.setHeader('x-content-type-options', 'nosniff');
    if (!isFromOwnPage(request)) return send(response, 403, { message: 'Another origin.' });
    councils
      .then((ready) => route(ready, request, response))
      .catch((error: unknown) => fail(response, error));
  };
}

/** Any page in the user's browser can reach loopback, also under a host name of its own. */
function isFromOwnPage({ headers, socket }: IncomingMessage): boolean {
  const { host = '', origin = `http://${host}`, 'sec-fetch-site': site = 'none' } = headers;
  const isOwnHost = ['127.0.0.1', 'localhost'].some((it) => host === `${it}:${socket.localPort}`);
  return isOwnHost && origin === `http://${host}` && (site === 'none' || site === 'same-origin');
}

async function route(councils: Councils, request: IncomingMessage, response: ServerResponse) {
  const { method, url = '', headers } = request;
  const [, id = ''] = /^\/runs\/([\w-]+)/.exec(url) ?? [];
  const asked = `${method} ${url.replace(/^\/runs\/[\w-]+/, '/runs/ID')}`;
  const file = FILES[asked];
  if (file) {
    const body = await readFile(new URL(file[0], import.meta.url));
    return void response.writeHead(200, { 'content-type': `${file[1]}; charset=utf-8` }).end(body);
  }
  if (method === 'POST' && !(Number(headers['content-length']) <= LONGEST_BODY))
    return send(response, 413, { message: 'Send at most 64 KiB, with its length.' });

  switch (asked) {
    case 'GET /agents':
      return send(
        response,
        200,
        councils.agents.map(({ launcher }) => launcher.model),
      );
    case 'POST /runs':
      return send(response, 201, { id: await councils.start(await textOf(request)) });
    case 'GET /runs/ID': {
      const run = await councils.open(id);
      const { questions, runner, usage } = await run.status();
      const { decisions = null } = (await run.result()) ?? {};
      const question = questions[0]?.text ?? null;
      return send(response, 200, { question, isRunning: runner !== null, decisions, usage });
    }
    case 'GET /runs/ID/events':
      return stream(councils, id, headers['last-event-id']?.toString(), response);
    case 'POST /runs/ID/answer':
      await councils.answer(id, await textOf(request));
      return send(response, 202, {});
    default:
      return send(response, 404, { message: 'There is no such route.' });
  }
}

/** Server-sent events. A browser that reconnects sends the last `id` back, which is the cursor. */
async function stream(
  councils: Councils,
  id: string,
  after: string | undefined,
  response: ServerResponse,
) {
  const gone = new AbortController();
  const { signal } = gone;
  response.on('close', () => gone.abort());
  const run = await councils.open(id);
  const write = (event: object, field = ''): boolean => {
    if (!response.headersSent) response.writeHead(200, { 'content-type': 'text/event-stream' });
    return response.write(`retry: 1000\n${field}data: ${JSON.stringify(event)}\n\n`);
  };

  // A client that falls behind misses live text, and still gets each accepted reply.
  const showLive = (event: LiveEvent) => response.writableNeedDrain || write(event);
  councils.live.on(id, showLive);
  try {
    for await (const event of run.events({ after, follow: true, signal })) {
      if (!write(event, `id: ${event.cursor}\n`)) await once(response, 'drain', { signal });
    }
  } finally {
    councils.live.off(id, showLive);
  }
  // With nothing left to tell, 204 keeps the browser from asking again.
  if (!response.headersSent) response.writeHead(204);
  response.end();
}

function fail(response: ServerResponse, error: unknown): void {
  if (response.headersSent) return void response.destroy();
  if (error instanceof PlenumError && error.exitCode === 2) {
    const { code, message } = error;
    if (code === 'RUN_NOT_FOUND') return send(response, 404, { message: 'There is no such run.' });
    return send(response, 400, { message });
  }
  console.error(error);
  send(response, 500, { message: "It failed. See the server's log." });
}

function send(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}
