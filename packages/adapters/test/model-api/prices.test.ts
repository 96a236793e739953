import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { afterEach, expect, jest, test } from '@jest/globals';
import { apiAgent, claude, codex, commandAgent, modelAgent } from '@plenum/adapters';
import { blindSpots } from '@plenum/adapters/library';
import '@pydantic/genai-prices';
import { jsonSchema } from 'ai';
import { agentAt, KEY, launch, serve } from './mock.js';

afterEach(() => void jest.restoreAllMocks());

const env = { ANTHROPIC_API_KEY: KEY, OPENAI_API_KEY: KEY };

/** Scripted: a loopback server that streams these events, and that gets every request, whatever its address. */
async function vendor(events: object[]) {
  const url = await serve((_, response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(''));
  });
  const send = globalThis.fetch;
  jest.spyOn(globalThis, 'fetch').mockImplementation((_, init) => send(url, init));
  return url;
}

const anthropic = (usage: object, stop_reason = 'end_turn') => [
  { type: 'message_start', message: { id: 'm', model: 'claude-haiku-4-5-20251001', usage } },
  { type: 'message_delta', delta: { stop_reason }, usage: { output_tokens: 100_000 } },
  { type: 'message_stop' },
];
const openai = (usage: object) => [
  { model: 'gpt-4o', choices: [{ delta: { content: 'Hi' }, finish_reason: 'stop' }], usage },
];
const haiku = () => apiAgent({ provider: 'anthropic', model: 'claude-haiku-4-5', env });

test("Anthropic's cache is priced by reads, short writes and long writes, also in a failed call", async () => {
  const cache = {
    cache_read_input_tokens: 1_000_000,
    cache_creation_input_tokens: 300_000,
    cache_creation: { ephemeral_5m_input_tokens: 200_000, ephemeral_1h_input_tokens: 100_000 },
  };
  await vendor(anthropic({ input_tokens: 100_000, ...cache }, 'max_tokens'));
  const { usage, failure } = await launch(haiku());
  expect(failure?.code).toBe('PROVIDER_TRUNCATED');
  expect(usage).toEqual({
    inputTokens: 1_400_000,
    outputTokens: 100_000,
    cacheReadTokens: 1_000_000,
    cacheWriteTokens: 300_000,
    estimatedCostUsd: expect.closeTo(0.1 + 0.1 + 0.25 + 0.2 + 0.5),
  });
});

test('an AI SDK model is priced by where it sends its requests, not by its name', async () => {
  const usage = {
    prompt_tokens: 1e6,
    completion_tokens: 1e5,
    prompt_tokens_details: { cached_tokens: 4e5 },
  };
  const local = await vendor(openai(usage));
  const costAt = async (baseURL: string) => {
    const model = createOpenAICompatible({ name: 'openai', baseURL })('gpt-4o');
    return (await launch(modelAgent('a', model))).usage?.estimatedCostUsd;
  };
  expect(await costAt('https://api.openai.com/v1')).toBeCloseTo(1.5 + 0.5 + 1);
  expect(await costAt(local)).toBeUndefined();
  expect(await costAt('https://api.openai.com.example/v1')).toBeUndefined();
});

test('reasoning that shows only in the total counts as output', async () => {
  await vendor(openai({ prompt_tokens: 1000, completion_tokens: 100, total_tokens: 101_000 }));
  const { usage } = await launch(apiAgent({ provider: 'openai', model: 'gpt-4o', env }));
  expect(usage).toMatchObject({ outputTokens: 100_000, estimatedCostUsd: expect.closeTo(1.0025) });
});

test('a step that breaks off leaves the cost of the steps before it', async () => {
  const content_block = { type: 'tool_use', id: 'call', name: 'look', input: {} };
  const events: object[] = anthropic({ input_tokens: 1_000_000 }, 'tool_use');
  events.splice(
    1,
    0,
    { type: 'content_block_start', index: 0, content_block },
    { type: 'content_block_stop', index: 0 },
  );
  await vendor(events);
  // From then on, the scripted stream ends after its first event.
  const look = {
    inputSchema: jsonSchema({ type: 'object' }),
    execute: () => events.splice(1).length,
  };
  const { failure, usage } = await launch(
    apiAgent({ provider: 'anthropic', model: 'claude-haiku-4-5', env, tools: { look } }),
  );
  expect([failure?.code, usage?.estimatedCostUsd]).toEqual([
    'PROVIDER_UNAVAILABLE',
    expect.closeTo(1.5),
  ]);
});

test('reasoning without end is cut off', async () => {
  const thought = { choices: [{ delta: { reasoning_content: 'hm'.repeat(500_000) } }] };
  const url = await vendor([...Array<object>(9).fill(thought), ...openai({})]);
  expect((await launch(agentAt(url, 'openai'))).failure?.code).toBe('PROVIDER_TRUNCATED');
});

test('counts that do not add up cost the estimate, and not the reply', async () => {
  await vendor(
    openai({ prompt_tokens: 1, completion_tokens: 1, prompt_tokens_details: { cached_tokens: 9 } }),
  );
  const result = await launch(apiAgent({ provider: 'openai', model: 'gpt-4o', env }));
  expect([result.text, result.usage?.estimatedCostUsd]).toEqual(['Hi', undefined]);
});

test('a cost cap knows beforehand which kinds of agent it cannot see', async () => {
  const pricing = { inputPerMTok: 1, outputPerMTok: 1 };
  const agents = [
    haiku(),
    modelAgent(
      'sdk',
      createAnthropic({ apiKey: KEY, baseURL: 'https://api.anthropic.com/v1' })('claude-haiku-4-5'),
    ),
    apiAgent({ provider: 'openrouter', model: 'x/y', env }),
    agentAt('http://127.0.0.1:9', 'anthropic', { id: 'priced-proxy', pricing }),
    claude({ env: {} }),
    codex({ id: 'priced-codex', pricing }),
    codex(),
    agentAt('http://127.0.0.1:9', 'anthropic', { id: 'proxy' }),
    apiAgent({ id: 'unlisted', provider: 'openai', model: 'unheard-of', env }),
    commandAgent({ id: 'script', command: 'script', pricing }),
  ];
  const unseen = async (budget: object) => (await blindSpots(budget, agents)).map((it) => it.agent);
  expect(await unseen({ maxCostUsd: 1 })).toEqual(['codex', 'proxy', 'unlisted', 'script']);
  expect(await unseen({ maxTokens: 1 })).toEqual(['script']);
  expect(await unseen({ maxCostUsd: Infinity, maxCalls: 1 })).toEqual([]);
});
