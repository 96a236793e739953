import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { context, SpanStatusCode } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import {
  BasicTracerProvider,
  InMemorySpanExporter,
  SimpleSpanProcessor,
} from '@opentelemetry/sdk-trace-base';
import type { ReadableSpan } from '@opentelemetry/sdk-trace-base';
import { council } from 'plenum';
import { functionAgent, memoryJournal } from 'plenum/adapters';
import { openTelemetry } from 'plenum/otel';
import { scriptedSeat } from 'plenum/testing';

beforeAll(
  () => void context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable()),
);
afterAll(() => context.disable());

const SECRET = 'hunter2-hunter2-hunter2';

function traced(recordText?: boolean) {
  const exporter = new InMemorySpanExporter();
  const processor = new SimpleSpanProcessor(exporter);
  let started = 0;
  processor.onStart = () => void started++;
  const tracer = new BasicTracerProvider({ spanProcessors: [processor] }).getTracer('test');
  /** The spans whose names start so. None may be left open. */
  const spans = (name = '') => {
    expect(exporter.getFinishedSpans()).toHaveLength(started);
    return exporter.getFinishedSpans().filter((span) => span.name.startsWith(name));
  };
  const tracing = openTelemetry({ tracer, recordText });
  return {
    tracer,
    spans,
    options: { topic: 'Launch zeppelins?', tracing, env: { MY_API_KEY: SECRET } },
  };
}

const parentOf = (span: ReadableSpan) => span.parentSpanContext?.spanId;
const idOf = (span?: ReadableSpan) => span?.spanContext().spanId;
const textOf = (spans: ReadableSpan[]) =>
  JSON.stringify(
    spans.map(({ name, attributes, status, events }) => [name, attributes, status, events]),
  );

test("spans nest from the caller's through run, round and turn to the agent's own, and hold no text", async () => {
  const { tracer, spans, options } = traced();
  const seat = scriptedSeat('ann', (turn) => {
    turn.reportUsage({ inputTokens: 1e6, outputTokens: 5, cacheReadTokens: 3 });
    tracer.startSpan('fetch').end();
    return { says: 'Zeppelins it is.' };
  });
  const agents = [{ ...seat, pricing: { inputPerMTok: 1, outputPerMTok: 0 } }];
  const { usage } = await tracer.startActiveSpan('request', (span) =>
    council({ ...options, agents }).finally(() => span.end()),
  );

  const [run] = spans('invoke_workflow council');
  const [rounds, turns] = [spans('round'), spans('invoke_agent ann')];
  expect(run?.attributes).toMatchObject({
    'gen_ai.operation.name': 'invoke_workflow',
    'plenum.status': 'consensus',
  });
  expect(run && parentOf(run)).toBe(idOf(spans('request')[0]));
  expect(rounds.map((it) => [it.attributes['plenum.round'], parentOf(it)])).toEqual([
    [1, idOf(run)],
    [2, idOf(run)],
  ]);
  expect(turns).toHaveLength(usage.calls);
  for (const turn of turns)
    expect(parentOf(turn)).toBe(idOf(rounds[Number(turn.attributes['plenum.round']) - 1]));
  expect(spans('fetch').map(parentOf).sort()).toEqual(turns.map(idOf).sort());
  expect(turns[0]?.attributes).toMatchObject({
    'gen_ai.operation.name': 'invoke_agent',
    'gen_ai.agent.name': 'ann',
    'gen_ai.provider.name': 'function',
    'gen_ai.request.model': 'scripted',
    'gen_ai.usage.input_tokens': 1e6,
    'gen_ai.usage.cache_read.input_tokens': 3,
    'plenum.estimated_cost_usd': 1,
  });
  expect(textOf(spans())).not.toMatch(/zeppelin/i);
});

test('text is recorded on request, without secrets', async () => {
  const { spans, options } = traced(true);
  await council({ ...options, agents: [scriptedSeat('ann', () => ({ says: `Go. ${SECRET}` }))] });
  const messages = (name: string) => JSON.parse(String(spans('invoke_agent')[0]?.attributes[name]));
  const saying = (role: string, text: string) => [
    { role, parts: [{ type: 'text', content: expect.stringContaining(text) }] },
  ];
  expect(messages('gen_ai.input.messages')).toMatchObject(saying('user', 'Launch zeppelins?'));
  expect(messages('gen_ai.output.messages')).toMatchObject(saying('assistant', 'Go. [redacted]'));
  expect(textOf(spans())).not.toContain(SECRET);
});

test('failed attempts are errors that quote nothing, and their pause is none', async () => {
  const { spans, options } = traced();
  const broken = functionAgent('ann', ({ prompt }) => Promise.reject(new Error(prompt)));
  const { usage } = await council({ ...options, agents: [broken] });
  expect(spans('invoke_agent').map((it) => [it.status.code, it.attributes['error.type']])).toEqual(
    Array(usage.calls).fill([SpanStatusCode.ERROR, 'PROVIDER_EXIT']),
  );
  expect(spans('invoke_workflow')).toMatchObject([
    { status: { code: SpanStatusCode.UNSET }, attributes: { 'plenum.pause.reason': 'failed' } },
  ]);
  expect(textOf(spans())).not.toMatch(/zeppelin/i);
});

test('an abort ends every span', async () => {
  const { spans, options } = traced();
  const stop = new AbortController();
  const agents = [functionAgent('ann', () => new Promise(() => stop.abort()))];
  await expect(council({ ...options, agents, signal: stop.signal })).rejects.toThrow();
  expect(spans('invoke_workflow')[0]?.attributes['error.type']).toBe('INTERRUPTED');
});

test('a journal that fails in the middle of a turn ends every span', async () => {
  const { spans, options } = traced();
  const journal = { ...memoryJournal(), append: () => Promise.reject(new Error('disk full')) };
  await expect(council({ ...options, agents: [scriptedSeat('ann')], journal })).rejects.toThrow();
  const codes = spans('invoke_').map(({ status }) => status.code);
  expect(new Set(codes)).toEqual(new Set([SpanStatusCode.ERROR]));
});

test.each(['onStart', 'onEnd', 'setAttributes'])(
  'a tracer that throws in %s costs no turn',
  async (where) => {
    const fail = (name: string) => () => {
      if (name === where) throw new Error('The collector is gone.');
    };
    const processor = new SimpleSpanProcessor(new InMemorySpanExporter());
    processor.onEnd = fail('onEnd');
    processor.onStart = (span) => {
      fail('onStart')();
      // Only once the agent has replied.
      span.setAttributes = (it) => ('gen_ai.response.model' in it && fail('setAttributes')(), span);
    };
    const tracer = new BasicTracerProvider({ spanProcessors: [processor] }).getTracer('test');
    let calls = 0;
    const warnings: string[] = [];
    const { status, usage } = await council({
      topic: 'Launch zeppelins?',
      agents: [scriptedSeat('ann', () => void calls++)],
      tracing: openTelemetry({ tracer }),
      onEvent: (it) => it.event === 'warning' && warnings.push(it.message),
    });
    const untraced = await council({ topic: 'Launch zeppelins?', agents: [scriptedSeat('ann')] });
    expect([status, usage.calls, calls]).toEqual(['consensus', untraced.usage.calls, usage.calls]);
    expect(warnings.filter((it) => it.includes('The collector is gone.'))).toHaveLength(1);
  },
);

test("a tracer sees a launcher's fast model", async () => {
  const seat = scriptedSeat('ann');
  const agents = [{ ...seat, launcher: { ...seat.launcher, fastModel: 'small' } }];
  const seen = new Set();
  const launch = ({ launcher }, request) => (
    seen.add(launcher.fastModel),
    launcher.launch(request)
  );
  await council({ topic: 'Go?', agents, tracing: { follow: () => ({ event() {}, launch }) } });
  expect([...seen]).toEqual(['small']);
});
