import '@ai-sdk/provider-utils';
import { describe, expect, test } from '@jest/globals';
import { jsonSchema, tool } from 'ai';
import { z } from 'zod';
import { agentAt, launch, mockModel, WIRES } from './mock.js';

const usage = { prompt_tokens: 100, completion_tokens: 10, input_tokens: 100, output_tokens: 10 };
const calling = (...calls: [name: string, input: string][]) => ({
  toolCalls: calls.map(([name, input]) => ({ name, arguments: input })),
  usage,
});

function lookUp() {
  const inputs: unknown[] = [];
  const stock = tool({
    description: 'How many are left',
    inputSchema: z.object({ item: z.string().trim() }),
    execute(input) {
      inputs.push(input);
      if (input.item === 'bolts') throw new Error('The store of bolts is closed.');
      return { left: 42 };
    },
  });
  return { inputs, tools: { stock } };
}

describe.each(WIRES)('over the %s wire format', (wire) => {
  test('the system message and the temperature arrive, and only if given', async () => {
    const { url, asked } = await mockModel(() => 'Hi');
    await launch(agentAt(url, wire, { system: 'Be terse.', temperature: 0 }));
    await launch(agentAt(url, wire));
    const [given, plain] = asked.map(({ body }) => body);
    const [first] = given?.messages as unknown[];
    expect(JSON.stringify(wire === 'anthropic' ? given?.system : first)).toContain('Be terse.');
    expect(given?.temperature).toBe(0);
    expect(JSON.stringify(plain)).not.toMatch(/system|temperature|tools/);
  });

  test('tools run over several steps, their errors go back, and every step counts', async () => {
    const { inputs, tools } = lookUp();
    const steps = [
      calling(['stock', '{"item":" nuts "}'], ['stock', '{"item":"bolts"}']),
      calling(['stock', '{"item":7}'], ['constructor', '{}']),
      { content: '42 nuts.', usage },
    ];
    const { url, asked } = await mockModel(() => steps.shift() ?? '');
    expect(await launch(agentAt(url, wire, { tools }))).toMatchObject({
      text: '42 nuts.',
      usage: { inputTokens: 300, outputTokens: 30 },
    });
    expect(inputs).toEqual([{ item: 'nuts' }, { item: 'bolts' }]);
    expect(JSON.stringify(asked[0]?.body.tools)).toMatch(/How many are left.*"item"/);
    expect(JSON.stringify(asked[2]?.body.messages)).toMatch(
      /left\\":42.*bolts is closed.*input is not valid.*no tool \\"constructor/,
    );
  });

  test('a model that never stops calling is told so, and then fails with its usage', async () => {
    const { inputs, tools } = lookUp();
    const { url, asked } = await mockModel(() => calling(['stock', '{"item":"nuts"}']));
    expect(await launch(agentAt(url, wire, { tools, maxSteps: 3 }))).toMatchObject({
      failure: { code: 'PROVIDER_UNSUPPORTED', remedy: 'Raise `maxSteps`' },
      usage: { inputTokens: 300 },
    });
    expect(inputs).toHaveLength(2);
    const told = asked.map(({ body }) => JSON.stringify(body).includes('no more tools'));
    expect(told).toEqual([false, false, true]);
  });

  test('an abort reaches the tool, ends the steps, and keeps the usage so far', async () => {
    const stop = new AbortController();
    let heard: boolean | undefined;
    const wait = tool({
      inputSchema: jsonSchema({ type: 'object' }),
      execute: (_, { abortSignal }) => (stop.abort(), (heard = abortSignal?.aborted)),
    });
    const { url, asked } = await mockModel(() => calling(['wait', '{}']));
    const result = await launch(agentAt(url, wire, { tools: { wait } }), { signal: stop.signal });
    expect(result).toMatchObject({ failure: { code: 'INTERRUPTED' }, usage: { inputTokens: 100 } });
    expect([heard, asked.length]).toEqual([true, 1]);
  });
});

test("Anthropic's signed thinking is sent back with the tool's result", async () => {
  const first = { ...calling(['stock', '{"item":"nuts"}']), reasoning: 'Look it up.' };
  const { url, asked } = await mockModel(() => (asked.length === 1 ? first : 'Done'));
  await launch(agentAt(url, 'anthropic', { tools: lookUp().tools }));
  const [, { content }] = asked[1]?.body.messages as [unknown, { content: unknown[] }];
  expect(content).toMatchObject([
    { type: 'thinking', thinking: 'Look it up.', signature: expect.any(String) },
    { type: 'tool_use', input: { item: 'nuts' } },
  ]);
});

test.each([
  { tools: { ask: { inputSchema: z.object({}) } } },
  { tools: { pay: { ...lookUp().tools.stock, needsApproval: true } } },
  { maxSteps: Infinity },
  { temperature: NaN },
])('settings that cannot work are refused: %#', (settings) => {
  expect(() => agentAt('http://127.0.0.1:9', 'openai', settings)).toThrow(
    expect.objectContaining({ code: 'INVALID_AGENT' }),
  );
});
