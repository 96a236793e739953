import http from 'node:http';
import { json } from 'node:stream/consumers';
import { afterEach } from '@jest/globals';
import {
  KEY,
  mockModel,
  playCouncil,
  serve,
  type Asked,
} from '../../../packages/adapters/test/model-api/mock.js';
import type { Stage } from './stage.js';

const relays: http.Server[] = [];
afterEach(() => {
  for (const relay of relays.splice(0)) relay.close().closeAllConnections();
});

/** Aims every model API of a stage at scripted servers, which can hold any turn of a council. */
export async function scriptedModels({ env, write }: Stage) {
  const { url, asked } = await mockModel(playCouncil);
  const gemini: string[] = [];
  const geminiUrl = await serve(async (request, response) => {
    const { contents } = (await json(request)) as { contents: [{ parts: [{ text: string }] }] };
    gemini.push(/models\/([^:]+)/.exec(request.url ?? '')?.[1] ?? '');
    const parts = [{ text: playCouncil({ prompt: contents[0].parts[0].text } as Asked) }];
    const candidates = [{ content: { role: 'model', parts }, finishReason: 'STOP' }];
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(`data: ${JSON.stringify({ candidates })}\n\n`);
  });

  // The manual's own local server is at this port, which the suite's network namespace leaves free.
  const relay = http.createServer((request, response) => {
    const { method, headers } = request;
    const forward = http.request(url + request.url, { method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode ?? 500, answer.headers)),
    );
    request.pipe(forward);
  });
  relays.push(relay);
  await new Promise<void>((resolve, reject) =>
    relay.on('error', reject).listen(8080, '127.0.0.1', resolve),
  );

  // Google's provider reads no address from the environment.
  const redirect = write(
    '../home/redirect-google.cjs',
    `const { fetch } = globalThis;
     globalThis.fetch = (url, init) =>
       fetch(String(url).replace('https://generativelanguage.googleapis.com', '${geminiUrl}'), init);`,
  );
  Object.assign(env, {
    ANTHROPIC_BASE_URL: url,
    OPENAI_BASE_URL: `${url}/v1`,
    OPENROUTER_BASE_URL: `${url}/v1`,
    OLLAMA_HOST: url,
    GOOGLE_GENERATIVE_AI_API_KEY: KEY,
    NODE_OPTIONS: `--require ${redirect}`,
  });
  const models = () => [...new Set([...asked.map(({ body }) => body.model), ...gemini])].sort();
  return { asked, models };
}
