import { once } from 'node:events';
import http from 'node:http';
import { buffer } from 'node:stream/consumers';
import { LLMock } from '@copilotkit/aimock';

/**
 * A scripted model on loopback. `script({ prompt, system, results, tools, model })` answers each request
 * with an aimock response. `requests` holds what was on the wire, before aimock normalises it.
 */
export async function modelServer(test, script) {
  const mock = new LLMock({ port: 0, host: '127.0.0.1', chunkSize: 4096 });
  mock.addFixture({
    match: { predicate: () => true },
    response: (request) => script(view(request)),
  });
  await mock.start();

  const requests = [];
  const recorder = http.createServer(async (request, response) => {
    const body = await buffer(request).catch(() => Buffer.alloc(0));
    const { url, method, headers } = request;
    if (method === 'POST') requests.push({ url, headers, body: body.toString() });
    http
      .request(mock.url + url, { method, headers }, (answer) => {
        answer.pipe(response.writeHead(answer.statusCode, answer.headers));
      })
      .on('error', () => response.destroy())
      .end(body);
  });
  await once(recorder.listen(0, '127.0.0.1'), 'listening');
  test.after(async () => {
    recorder.close().closeAllConnections();
    await mock.stop();
  });
  return { url: `http://127.0.0.1:${recorder.address().port}`, requests };
}

function view({ messages, tools = [], model }) {
  const texts = (role) => messages.filter((message) => message.role === role).map(textOf);
  return {
    model,
    prompt: texts('user').join('\n'),
    system: texts('system').join('\n'),
    results: texts('tool'),
    tools: tools.map((tool) => tool.function.name),
  };
}

function textOf({ content }) {
  return Array.isArray(content) ? content.map(({ text }) => text ?? '').join('') : (content ?? '');
}

const USAGE = {
  ...{ input_tokens: 120, output_tokens: 30 },
  ...{ prompt_tokens: 120, completion_tokens: 30, total_tokens: 150 },
  ...{ promptTokenCount: 120, candidatesTokenCount: 30, totalTokenCount: 150 },
};

export const say = (content) => ({ content, usage: USAGE });

export const call = (name, input) => ({
  toolCalls: [{ name, arguments: JSON.stringify(input) }],
  usage: USAGE,
});

/** Gives a JSON reply through the CLI's tool for that, if it offers one. */
export function sayJson({ tools, results }, value) {
  const offered = tools.includes('StructuredOutput') && results.length === 0;
  return offered ? call('StructuredOutput', value) : say(JSON.stringify(value));
}

/** Makes the calls one after another, then says `last`. */
export const steps =
  (calls, last = 'Done.') =>
  ({ results }) =>
    calls[results.length] ?? say(last);
