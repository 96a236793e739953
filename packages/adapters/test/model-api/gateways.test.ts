import { json } from 'node:stream/consumers';
import { describe, expect, test } from '@jest/globals';
import { apiAgent } from '@plenum/adapters';
import { council } from '@plenum/adapters/library';
import { SEATS } from '../../../core/test/council/script.js';
import { scratchFolder } from '../support/repository.js';
import { agentAt, launch, mockModel, playCouncil, serve, type Asked } from './mock.js';

type Body = Record<string, unknown>;
type Answer = string | [status: number, body: unknown];

const schema = { type: 'object' };
const sse = (...chunks: unknown[]) =>
  chunks.map((it) => `data: ${typeof it === 'string' ? it : JSON.stringify(it)}\r\n\r\n`).join('');
const says = (delta: object, finish_reason?: string) => ({ choices: [{ delta, finish_reason }] });
const HI = says({ content: 'Hi.' });
const STOP = says({}, 'stop');
const counted = (prompt_tokens: number) => sse(HI, STOP, { usage: { prompt_tokens } });
const refusal = (message: string, param?: string, code?: string): Answer => [
  400,
  { error: { message, type: 'invalid_request_error', param, code } },
];

/** A scripted gateway. Where `answer` gives nothing, it says hi. */
async function gateway(answer: (body: Body, path?: string) => Answer | false) {
  const asked: Body[] = [];
  const url = await serve(async (request, response) => {
    const body = (await json(request)) as Body;
    asked.push(body);
    const whole: Answer = [200, { choices: [{ message: { content: 'Hi.' } }] }];
    const given = answer(body, request.url) || (body.stream ? sse(HI, STOP) : whole);
    if (typeof given === 'string')
      response.writeHead(200, { 'content-type': 'text/event-stream' }).end(given);
    else
      response
        .writeHead(given[0], { 'content-type': 'application/json' })
        .end(JSON.stringify(given[1]));
  });
  return { url, asked };
}

describe('a request', () => {
  const settings = { maxOutputTokens: 900, temperature: 0.2, effort: 'low' };
  const FIELDS =
    'stream stream_options max_tokens temperature reasoning_effort response_format'.split(' ');

  test.each<[string, Answer, string[]?]>([
    [
      'stream',
      refusal('Verify your organization.', 'stream', 'unsupported_value'),
      ['stream_options'],
    ],
    [
      'stream_options',
      [
        422,
        { message: { detail: [{ type: 'extra_forbidden', loc: ['body', 'stream_options'] }] } },
      ],
    ],
    ['stream_options', refusal('Bad request.'), ['response_format']],
    [
      'max_tokens',
      refusal("Use 'max_completion_tokens' instead.", 'max_tokens', 'unsupported_parameter'),
    ],
    [
      'temperature',
      refusal('Only the default (1) value is supported.', 'temperature', 'unsupported_value'),
    ],
    [
      'reasoning_effort',
      [400, { error: 'Model grok-4 does not support parameter reasoningEffort.' }],
    ],
    ['response_format', [500, { error: { message: 'Failed to initialize the grammar' } }]],
  ])('does without a refused %s, and remembers', async (field, refused, also = []) => {
    const { url, asked } = await gateway((body) => field in body && refused);
    const agent = agentAt(url, 'openai', settings);
    const { text, warnings } = await launch(agent, { schema });
    expect(text).toBe('Hi.');
    expect(warnings?.length).toBe(/temperature|effort/.test(field) ? 1 : undefined);

    asked.length = 0;
    expect(await launch(agent, { schema })).not.toHaveProperty('warnings');
    expect(asked).toHaveLength(1);
    expect(FIELDS.filter((it) => !(it in asked[0]!))).toEqual([field, ...also]);
    expect(asked[0]?.max_tokens ?? asked[0]?.max_completion_tokens).toBe(900);
  });

  test('keeps a setting whose value is wrong, and says to change it', async () => {
    const { url, asked } = await gateway(() =>
      refusal("Supported values are: 'high'.", 'reasoning_effort'),
    );
    const { failure } = await launch(agentAt(url, 'openai', settings), { schema });
    expect([failure?.remedy, asked.length]).toEqual(['Choose another effort, or none', 1]);
  });

  test('gives a GPT-5 model its cap as max_completion_tokens at once', async () => {
    const { url, asked } = await gateway(() => false);
    await launch(agentAt(url, 'openai', { model: 'gpt-5.4', maxOutputTokens: 900 }));
    expect(asked).toEqual([expect.objectContaining({ max_completion_tokens: 900 })]);
    expect(asked[0]).not.toHaveProperty('max_tokens');
  });

  test('has no bounds in its schema, but keeps a field that is named like one', async () => {
    const { url, asked } = await gateway(() => false);
    const list = { type: 'array', maxItems: 9, items: { type: 'string', maxLength: 16384 } };
    await launch(agentAt(url, 'openai'), { schema: { properties: { pattern: list } } });
    expect(asked[0]).toHaveProperty('response_format.json_schema.schema', {
      properties: { pattern: { type: 'array', items: { type: 'string' } } },
    });
  });

  test('goes without the schema if that left only reasoning, and both calls are counted', async () => {
    const usage = { usage: { prompt_tokens: 10, completion_tokens: 5 } };
    const thinks = says({ reasoning_content: '{"vote":"yes"}' }, 'stop');
    const { url } = await gateway((body) =>
      sse(...(body.response_format ? [thinks] : [HI, STOP]), usage),
    );
    expect(await launch(agentAt(url, 'openai'), { schema })).toMatchObject({
      text: 'Hi.',
      usage: { inputTokens: 20, outputTokens: 10 },
    });
    const always = await gateway(() => sse(thinks));
    expect((await launch(agentAt(always.url, 'openai'), { schema })).text).toBe('');
  });

  test.each<[string, Answer | false, number]>([
    ['is not there', [404, 'Not found'], 3],
    ['is forbidden', [403, { detail: 'Forbidden' }], 3],
    ['leads to a login', [302, 'Found'], 3],
    ["gets LM Studio's answer", [200, { error: 'Unexpected endpoint or method.' }], 3],
    ['gets a web page', '<!doctype html>', 3],
    ["gets OpenAI's reply", false, 2],
  ])("to `ollama` at a gateway goes to /v1 if Ollama's own API %s", async (_, answer, requests) => {
    const { url, asked } = await gateway((_, path) => path === '/api/chat' && answer);
    const agent = apiAgent({ provider: 'ollama', model: 'm', baseUrl: `${url}/v1`, env: {} });
    expect([(await launch(agent)).text, (await launch(agent)).text]).toEqual(['Hi.', 'Hi.']);
    expect(asked).toHaveLength(requests);
  });

  test('to Ollama does without an effort that the model has no level for', async () => {
    const reply = JSON.stringify({ message: { content: 'Hi.' }, done: true });
    const error = 'think value "low" is not supported for this model';
    const { url } = await gateway(({ think }) => (think ? [400, { error }] : reply));
    const agent = apiAgent({
      provider: 'ollama',
      model: 'm',
      baseUrl: url,
      effort: 'low',
      env: {},
    });
    expect(await launch(agent, { schema })).toMatchObject({ text: 'Hi.', refused: ['effort'] });
  });

  test('keeps its effort where the schema is what stands in the way', async () => {
    const clash = refusal('Thinking may not be enabled when tool_choice forces tool use.');
    const { url, asked } = await gateway((body) => 'response_format' in body && clash);
    await launch(agentAt(url, 'openai', settings), { schema });
    expect(asked.map((body) => body.reasoning_effort)).toEqual(['low', 'low']);
  });

  test('keeps a cap that is too high, which a server would ignore under its other name', async () => {
    const { url } = await gateway(
      (body) => 'max_tokens' in body && refusal('max_tokens exceeds the limit of 512'),
    );
    expect((await launch(agentAt(url, 'openai', settings))).failure?.remedy).toMatch(/^Lower/);
  });

  test('is in the journal with the effort that the model refused, turn after turn', async () => {
    const { url } = await gateway(({ reasoning_effort: effort, messages }) => {
      if (effort) return refusal('Unsupported parameter.', 'reasoning_effort');
      const [{ content: prompt }] = messages as [{ content: string }];
      return sse(says({ content: playCouncil({ prompt } as Asked) }), STOP);
    });
    const agents = [agentAt(url, 'openai', { effort: 'low' })];
    const run = scratchFolder();
    await council({ topic: 'Queue the jobs?', seats: SEATS, agents, runDir: run.root, env: {} });
    const calls = run.read('journal.jsonl').match(/^.*"turn.accepted".*$/gm) ?? [];
    expect(calls.map((line) => JSON.parse(line).refused)).toEqual(Array(5).fill(['effort']));
  });
});

describe('a reply', () => {
  const replyTo = async (stream: string, prompt = 'Hello?') => {
    const { url } = await gateway(() => stream);
    return launch(agentAt(url, 'openai', { maxOutputTokens: 900 }), { prompt });
  };

  test.each([
    ['no finish_reason', sse(HI, '[DONE]')],
    ['chunks without choices', sse({ id: 7 }, HI, STOP, { choices: null, usage: {} })],
    [
      'an odd role and a null error',
      sse({ ...says({ role: 'model', content: 'Hi.' }), error: null }, STOP),
    ],
    [
      'the whole message again at its end',
      sse(HI, { choices: [{ message: { content: 'Hi.' } }] }, STOP),
    ],
    ['comments and keep-alives', `: wait\n\n${sse('', 'ping', HI, says({}, 'eos'))}`],
    [
      'a chunk over two lines',
      `data: {"choices":\ndata: [{"delta":{"content":"Hi."}}]}\n\ndata: [DONE]`,
    ],
  ])('counts with %s', async (_, stream) => {
    expect(await replyTo(stream)).toMatchObject({ text: 'Hi.' });
  });

  test.each([
    ['no end', sse(HI), 'PROVIDER_UNAVAILABLE'],
    ['a stop after length', sse(HI, says({}, 'length'), STOP, '[DONE]'), 'PROVIDER_TRUNCATED'],
    ['a web page in its place', '<!doctype html>', 'PROVIDER_UNSUPPORTED_OPTION'],
    ['a broken chunk', sse(HI, '{"choices":[{"del', STOP, '[DONE]'), 'PROVIDER_UNAVAILABLE'],
    ["Mistral's model_length", sse(HI, says({}, 'model_length'), '[DONE]'), 'PROVIDER_TRUNCATED'],
    [
      'an empty reason after length',
      sse(HI, says({}, 'length'), says({}, '')),
      'PROVIDER_TRUNCATED',
    ],
    [
      'no reason at its cap',
      sse(HI, { usage: { completion_tokens: 900 } }, '[DONE]'),
      'PROVIDER_TRUNCATED',
    ],
    [
      "DeepSeek's lack of resources",
      sse(HI, says({}, 'insufficient_system_resource')),
      'PROVIDER_UNAVAILABLE',
    ],
    ["vLLM's abort", sse(HI, says({}, 'abort'), '[DONE]'), 'PROVIDER_UNAVAILABLE'],
    [
      "Gemini's RECITATION",
      sse(HI, says({}, 'content_filter: RECITATION')),
      'PROVIDER_UNSUPPORTED',
    ],
    [
      'an error half way',
      sse(HI, { ...says({}, 'error'), error: { code: 429 } }, '[DONE]'),
      'PROVIDER_RATE_LIMITED',
    ],
  ])('does not count with %s', async (_, stream, code) => {
    expect(await replyTo(stream)).toMatchObject({ text: '', failure: { code } });
  });

  test.each([
    [2050, true],
    [4096, true],
    [4500, false],
    [0, false],
  ])('to 4,400 words of which %d tokens were read is refused: %s', async (prompt_tokens, isCut) => {
    const stream = sse(HI, STOP, { usage: { prompt_tokens } });
    const { text, failure } = await replyTo(stream, 'word '.repeat(4400));
    expect([text, failure?.code]).toEqual(
      isCut ? ['', 'PROVIDER_UNSUPPORTED'] : ['Hi.', undefined],
    );
  });

  test('counts if its prompt has the size of a context by chance', async () => {
    const counts = [4096, 4104];
    const { url } = await gateway(() =>
      sse(HI, STOP, { usage: { prompt_tokens: counts.shift() } }),
    );
    expect(await launch(agentAt(url, 'openai'), { prompt: 'word '.repeat(4000) })).toMatchObject({
      text: 'Hi.',
      usage: { inputTokens: 8200 },
    });
  });

  test.each<[string, Answer[], string]>([
    ['a passing rate limit', [[429, { error: 'Try again in 1ms.' }], counted(4104)], 'Hi.'],
    [
      'a refusal of the longer prompt',
      [refusal('No.', 'messages', 'context_length_exceeded')],
      'Hi.',
    ],
    ['a lasting rate limit', Array(3).fill([429, { error: 'Try again in 1ms.' }]), ''],
  ])('is paid for once if the second count of its prompt meets %s', async (_, later, text) => {
    const answers = [counted(4096), ...later];
    const { url } = await gateway(() => answers.shift() ?? false);
    const result = await launch(agentAt(url, 'openai'), { prompt: 'word '.repeat(4000) });
    expect([result.text, answers]).toEqual([text, []]);
    expect(result.usage?.inputTokens).toBeGreaterThanOrEqual(4096);
  });

  test("that Anthropic's API cut at its default cap says how to raise it", async () => {
    const { url, asked } = await mockModel(({ body }) => ({
      content: 'Hi.',
      finishReason: body.max_tokens === 4096 ? 'length' : 'stop',
      usage: { input_tokens: 5, output_tokens: 4096 },
    }));
    expect((await launch(agentAt(url, 'anthropic', { model: 'glm-5' }))).failure).toMatchObject({
      message: expect.stringContaining('at 4096 tokens'),
      remedy: expect.stringContaining('max_output_tokens'),
    });
    const raised = agentAt(url, 'anthropic', { model: 'glm-5', maxOutputTokens: 32_000 });
    expect([(await launch(raised)).text, asked[1]?.body.max_tokens]).toEqual(['Hi.', 32_000]);
  });
});

test("Ollama's own API gets images and the results of tools", async () => {
  const call = { function: { name: 'look', arguments: { at: 'sky' } } };
  const { url, asked } = await gateway(({ messages }) => {
    const isFirst = (messages as unknown[]).length === 1;
    const message = isFirst ? { thinking: 'Hm.', tool_calls: [call] } : { content: 'Blue.' };
    return JSON.stringify({ message, done: true, done_reason: 'stop' });
  });
  const { jsonSchema } = await import('ai');
  const tools = { look: { inputSchema: jsonSchema(schema as never), execute: () => 'blue' } };
  const agent = apiAgent({ provider: 'ollama', model: 'm', baseUrl: url, env: {}, tools });
  const images = [{ name: 'a.png', mediaType: 'image/png', base64: 'AAAA' }];
  expect((await launch(agent, { images })).text).toBe('Blue.');
  expect(asked[1]).toMatchObject({
    tools: [{ function: { name: 'look', parameters: schema } }],
    messages: [
      { role: 'user', content: 'Hello?', images: ['AAAA'] },
      { role: 'assistant', thinking: 'Hm.', tool_calls: [call] },
      { role: 'tool', tool_name: 'look', content: 'blue' },
    ],
  });
});
