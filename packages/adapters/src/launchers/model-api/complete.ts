import { isObject, LIMITS, type LiveOutput, type Usage } from '@plenum/core';
import type { LanguageModel } from 'ai';
import type { Billed } from './prices.js';

// Models are called through the AI SDK's provider interface. `streamText` would add retries,
// which belong to the engine, and would print warnings, which a library must not.

export type Model = Pick<
  Extract<LanguageModel, { specificationVersion: 'v3' }>,
  'doStream' | 'doGenerate'
>;
type Stream = Awaited<ReturnType<Model['doStream']>>['stream'];
export type StreamPart = Stream extends ReadableStream<infer TPart> ? TPart : never;
type Generated = Awaited<ReturnType<Model['doGenerate']>>;
export type CallOptions = Parameters<Model['doStream']>[0];

export type Message = CallOptions['prompt'][number];
type Part = Extract<Message, { role: 'assistant' }>['content'][number];
/** `malformed` means that the model's input was no JSON, and `input` is empty in its place. */
export type ToolCall = Extract<Part, { type: 'tool-call' }> & { malformed?: boolean };

export interface Completion extends Billed {
  text: string;
  /** Its reasoning and its calls of tools. The next step of a turn must repeat them as they were. */
  thoughts: Extract<Part, { type: 'reasoning' }>[];
  calls: ToolCall[];
  /** The SDK's word for why the model stopped. Absent if the endpoint never said. */
  finish?: string;
  model?: string;
}

/** A limit on all that is received, since reasoning and tool calls are held in memory too. */
const MOST_RECEIVED = 8 * LIMITS.replyBytes;

/** Vendors' finish reasons that the SDK does not know. Any other reason counts as a normal end. */
const OTHER_FINISHES = [
  ['length', /length|max_?(?:output_?)?tokens|token_limit|context/i],
  ['content-filter', /filter|safety|sensitive|recitation|prohibited|blocklist|guardrail|refusal/i],
  ['error', /error|abort|cancel|insufficient|time_?out|incomplete|malformed/i],
] as const;

/** One call, as a stream. Resolves to nothing if the model cannot give one. */
export async function stream(
  model: Model,
  options: CallOptions,
  live?: LiveOutput,
): Promise<Completion | undefined> {
  const streaming = await Promise.resolve(model.doStream(options)).catch((error: unknown) => {
    if (/not implemented|functionality not supported/i.test(String(error))) return undefined;
    throw error;
  });
  if (!streaming || streaming.response?.headers?.['content-type']?.startsWith('application/json')) {
    await streaming?.stream.cancel();
    return undefined;
  }

  const completion: Completion = { text: '', thoughts: [], calls: [] };
  let received = 0;
  for await (const part of streaming.stream) {
    if (part.type === 'error') throw part.error;
    if (part.type === 'response-metadata') completion.model = part.modelId ?? completion.model;
    if (part.type === 'finish') Object.assign(completion, endingOf(part));
    if (part.type === 'text-delta') completion.text += part.delta;
    if (part.type === 'text-delta') live?.text(part.delta);
    if (part.type === 'tool-call') live?.tool(part.toolName, part.input);
    if (part.type === 'tool-call' && !part.providerExecuted) completion.calls.push(callOf(part));
    if (part.type === 'reasoning-start') completion.thoughts.push({ type: 'reasoning', text: '' });
    const thought = part.type.startsWith('reasoning-') ? completion.thoughts.at(-1) : undefined;
    if (thought && part.type === 'reasoning-delta') thought.text += part.delta;
    if (thought && 'providerMetadata' in part)
      thought.providerOptions = part.providerMetadata ?? thought.providerOptions;
    if ('delta' in part) received += part.delta.length;
    if (completion.text.length > LIMITS.replyBytes || received > MOST_RECEIVED)
      return { ...completion, finish: 'length' };
  }
  return completion;
}

/** One call, without a stream. A reply that arrives whole has ended, even if it does not say why. */
export async function generate(
  model: Model,
  options: CallOptions,
  live?: LiveOutput,
): Promise<Completion> {
  const result = await model.doGenerate(options);
  const text = result.content.map((part) => (part.type === 'text' ? part.text : '')).join('');
  live?.text(text);
  const thoughts = result.content
    .filter((part) => part.type === 'reasoning')
    .map(({ type, text, providerMetadata }) => ({ type, text, providerOptions: providerMetadata }));
  const calls = result.content.flatMap((part) =>
    part.type === 'tool-call' && !part.providerExecuted ? callOf(part) : [],
  );
  for (const { toolName, input } of calls) live?.tool(toolName, JSON.stringify(input));
  const { finish = 'other', ...billed } = endingOf(result);
  return { text, thoughts, calls, model: result.response?.modelId, finish, ...billed };
}

function callOf(part: Extract<Generated['content'][number], { type: 'tool-call' }>): ToolCall {
  const { type, toolCallId, toolName, providerMetadata: providerOptions } = part;
  const call = { type, toolCallId, toolName, providerOptions };
  try {
    return { ...call, input: JSON.parse(part.input.trim() || '{}') };
  } catch {
    return { ...call, input: {}, malformed: true };
  }
}

/** Version 2 of the interface gives plain values where later ones give objects. */
function endingOf({ finishReason, usage }: Pick<Generated, 'finishReason' | 'usage'>) {
  const input: unknown = usage.inputTokens;
  const [inputTokens, said] = [count(input), count(usage.outputTokens)];
  // Some vendors bill reasoning as output, but count it only in their total.
  const total = count(usage.raw?.total_tokens) ?? nonZeroCount(usage, 'totalTokens') ?? 0;
  const rest = total - (inputTokens ?? total);
  const reported: Usage = {
    inputTokens,
    outputTokens: rest > (said ?? 0) ? rest : said,
    cacheReadTokens: nonZeroCount(input, 'cacheRead') ?? nonZeroCount(usage, 'cachedInputTokens'),
    cacheWriteTokens: nonZeroCount(input, 'cacheWrite'),
    // OpenRouter reports the price.
    costUsd: count(usage.raw?.cost),
  };
  const known = Object.entries(reported).filter(([, amount]) => amount !== undefined);
  return {
    finish: finishOf(finishReason),
    usage: known.length > 0 ? (Object.fromEntries(known) as Usage) : undefined,
    longCacheTokens: nonZeroCount(usage.raw?.cache_creation, 'ephemeral_1h_input_tokens'),
  };
}

function finishOf(reason: Generated['finishReason'] | string): string | undefined {
  if (typeof reason === 'string') return reason === 'unknown' ? undefined : reason;
  const { unified, raw } = reason;
  if (unified !== 'other') return unified;
  if (!raw) return undefined;
  return OTHER_FINISHES.find(([, pattern]) => pattern.test(raw))?.[0] ?? 'other';
}

/** The count under `name`, or `undefined` if it is zero or missing. */
function nonZeroCount(counts: unknown, name: string): number | undefined {
  return (isObject(counts) && count(counts[name])) || undefined;
}

function count(value: unknown): number | undefined {
  const amount = isObject(value) ? value.total : value;
  return typeof amount === 'number' ? amount : undefined;
}
