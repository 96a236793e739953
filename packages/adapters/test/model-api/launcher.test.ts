import { describe, expect, test } from '@jest/globals';
import { apiAgent, modelAgent } from '@plenum/adapters';
import { MockLanguageModelV3 } from 'ai/test';
import { agentAt, KEY, launch, mockModel, serve, WIRES } from './mock.js';

const schema = { type: 'object', properties: { a: { type: 'string' } } };
const hasSchema = (body: object) => JSON.stringify(body).includes('json_schema');
const refusal = (status: number, message = 'no') => ({ status, error: { message } });

describe.each(WIRES)('over the %s wire format', (wire) => {
  test('returns the text, the model and the usage, and no cost where none is reported', async () => {
    const usage = { prompt_tokens: 11, completion_tokens: 7, input_tokens: 11, output_tokens: 7 };
    const { url, asked } = await mockModel(() => ({ content: 'Hi.', model: 'm-2026', usage }));
    expect(await launch(agentAt(url, wire, { effort: 'high' }))).toStrictEqual({
      text: 'Hi.',
      model: 'm-2026',
      usage: { inputTokens: 11, outputTokens: 7 },
    });
    expect(JSON.stringify(asked[0]?.headers)).toContain(KEY);
    expect(JSON.stringify(asked[0]?.body)).toMatch(/effort":"high"/);
  });

  test('asks for structured output, and for plain JSON once that was refused', async () => {
    const { url, asked } = await mockModel(({ body }) => (hasSchema(body) ? refusal(400) : '{}'));
    const agent = agentAt(url, wire);
    expect(await launch(agent, { schema })).toMatchObject({ text: '{}' });
    expect(await launch(agent, { schema })).toMatchObject({ text: '{}' });
    expect(asked.map(({ body }) => hasSchema(body))).toEqual([true, false, false]);
  });

  test.each([
    [401, 'PROVIDER_AUTH_REQUIRED', /key was refused/, /_API_KEY/],
    [402, 'PROVIDER_QUOTA_EXHAUSTED', /out of credit/, /Add credit/],
    [404, 'PROVIDER_UNSUPPORTED_OPTION', /has no model/, /model's name/],
    [413, 'PROVIDER_UNSUPPORTED', /too long/, /larger context/],
    [503, 'PROVIDER_UNAVAILABLE', /gave no answer/, /is running/],
  ])(
    'gives cause and remedy for %d, after one request and without the key',
    async (status, code, cause, remedy) => {
      const { url, asked } = await mockModel(() => refusal(status, `Not with ${KEY}`));
      const { failure } = await launch(agentAt(url, wire), { schema });
      expect(failure).toMatchObject({
        code,
        message: expect.stringMatching(cause),
        remedy: expect.stringMatching(remedy),
      });
      expect(failure?.message).toContain('Not with [redacted]');
      expect(asked).toHaveLength(1);
    },
  );

  test('fails a reply that the token limit cut off, even if it parses', async () => {
    const { url } = await mockModel(() => ({ content: '{"a":"b"}', finishReason: 'length' }));
    expect(await launch(agentAt(url, wire))).toMatchObject({
      text: '',
      failure: { code: 'PROVIDER_TRUNCATED' },
    });
  });

  test('fails a stream that ends without saying so', async () => {
    const url = await serve((_, response) =>
      response.writeHead(200, { 'content-type': 'text/event-stream' }).end('\n'),
    );
    expect((await launch(agentAt(url, wire))).failure?.code).toBe('PROVIDER_UNAVAILABLE');
  });

  test('stops at the timeout, and at an abort', async () => {
    const stop = new AbortController();
    const silent = await serve(() => undefined);
    const aborting = await serve(() => stop.abort());
    expect((await launch(agentAt(silent, wire), { timeoutMs: 50 })).failure?.code).toBe(
      'PROVIDER_TIMEOUT',
    );
    expect((await launch(agentAt(aborting, wire), { signal: stop.signal })).failure?.code).toBe(
      'INTERRUPTED',
    );
  });

  test('follows no redirect, which would carry the key elsewhere', async () => {
    const { url: elsewhere, asked } = await mockModel(() => 'Hi.');
    const url = await serve((request, response) =>
      response.writeHead(307, { location: elsewhere + request.url }).end(),
    );
    expect((await launch(agentAt(url, wire))).failure?.message).toContain('HTTP 307');
    expect(asked).toEqual([]);
  });

  test('takes keys from the given environment only', async () => {
    const { url, asked } = await mockModel(() => 'Hi.');
    const { env } = process;
    process.env = { ANTHROPIC_API_KEY: KEY, OPENAI_API_KEY: KEY };
    const result = await launch(agentAt(url, wire, { env: {} })).finally(() => (process.env = env));
    expect(result.text).toBe('Hi.');
    expect(JSON.stringify(asked)).not.toContain(KEY);
  });
});

test('a spent quota is not a rate limit, although both are 429', async () => {
  const { url } = await mockModel(() => ({
    status: 429,
    error: { message: 'No.', code: 'insufficient_quota' },
  }));
  expect((await launch(agentAt(url, 'openai'))).failure?.code).toBe('PROVIDER_QUOTA_EXHAUSTED');
});

test('a key that is missing or malformed fails before any request', async () => {
  const { url, asked } = await mockModel(() => 'Hi.');
  const failureWith = async (env: Record<string, string>) =>
    (await launch(agentAt(url, 'openai', { apiKeyEnv: 'MY_KEY', env }))).failure?.message;
  expect(await failureWith({})).toBe('MY_KEY is not set');
  expect(await failureWith({ MY_KEY: 'two\nlines' })).toMatch(/^MY_KEY holds characters/);
  expect(asked).toEqual([]);
});

test("OpenRouter's reported cost is recorded", async () => {
  const { url } = await mockModel(() => ({
    content: 'Hi.',
    usage: { prompt_tokens: 1, completion_tokens: 1, cost: 0.25 },
  }));
  const env = { OPENROUTER_BASE_URL: `${url}/api/v1` };
  expect(
    (await launch(apiAgent({ provider: 'openrouter', model: 'x/y', env }))).usage?.costUsd,
  ).toBe(0.25);
});

test('OLLAMA_HOST may be a bare host and port', async () => {
  const { url, asked } = await mockModel(() => 'Hi.');
  const env = { OLLAMA_HOST: new URL(url).host };
  await launch(apiAgent({ provider: 'ollama', model: 'qwen3:8b', env }));
  expect(asked).toMatchObject([{ path: '/api/chat', body: { model: 'qwen3:8b' } }]);
});

test.each([undefined, 'localhost', 'http://me:secret@127.0.0.1/v1'])(
  'the base URL %s is refused',
  (baseUrl) => {
    const make = () => apiAgent({ provider: 'openai-compatible', model: 'm', baseUrl, env: {} });
    expect(make).toThrow(expect.objectContaining({ code: 'INVALID_BASE_URL' }) as unknown as Error);
  },
);

test('modelAgent seats an AI SDK model, even one that cannot stream', async () => {
  const model = new MockLanguageModelV3({
    doGenerate: {
      content: [{ type: 'text', text: 'Hi.' }],
      finishReason: { unified: 'stop', raw: 'stop' },
      usage: { inputTokens: { total: 3 }, outputTokens: { total: 2 } },
      warnings: [],
    } as never,
  });
  expect(await launch(modelAgent('m', model), { schema })).toMatchObject({
    text: 'Hi.',
    usage: { inputTokens: 3, outputTokens: 2 },
  });
  expect(model.doGenerateCalls[0]?.responseFormat).toMatchObject({ schema });
});

test.each(WIRES)(
  '%s: a reply that is not streamed is taken, and not paid for twice',
  async (wire) => {
    let requests = 0;
    const choices = [{ message: { role: 'assistant', content: 'Hi.' }, finish_reason: 'stop' }];
    const message = {
      type: 'message',
      content: [{ type: 'text', text: 'Hi.' }],
      stop_reason: 'end_turn',
      usage: { input_tokens: 3, output_tokens: 2 },
    };
    const url = await serve((_, response) => {
      requests++;
      response
        .writeHead(200, { 'content-type': 'application/json' })
        .end(JSON.stringify(wire === 'openai' ? { choices } : message));
    });
    const agent = agentAt(url, wire);
    const texts = [(await launch(agent)).text, (await launch(agent)).text];
    expect([texts, requests]).toEqual([['Hi.', 'Hi.'], 2]);
  },
);

test('a model that ignores its signal still times out', async () => {
  const model = new MockLanguageModelV3({ doStream: () => new Promise(() => undefined) });
  const { failure } = await launch(modelAgent('m', model), { timeoutMs: 20 });
  expect(failure?.code).toBe('PROVIDER_TIMEOUT');
});
