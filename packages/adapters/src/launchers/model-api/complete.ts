import {
  isObject,
  LIMITS,
  type LanguageModelLike,
  type LiveOutput,
  type Usage,
} from '@plenum/core';
import type { LanguageModel } from 'ai';
import type { Billed } from './prices.js';

// Models are called through the AI SDK's provider interface. `streamText` would add retries,
// which belong to the engine, and would print warnings, which a library must not.

type Model = Extract<LanguageModel, { specificationVersion: 'v3' }>;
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

/** Reasoning and tool calls are held in memory too, so they must end somewhere. */
const MOST_RECEIVED = 8 * LIMITS.replyBytes;

/** Models that were asked for a stream and could not give one. */
const unstreamed = new WeakSet<Model>();

/** One call. It streams, because Node gives up on a response that is silent for five minutes. */
export async function complete(
  like: LanguageModelLike,
  options: CallOptions,
  live?: LiveOutput,
): Promise<Completion> {
  const model = like as Model;
  if (unstreamed.has(model)) return generate(model, options, live);
  const streaming = await Promise.resolve(model.doStream(options)).catch((error: unknown) => {
    if (/not implemented|functionality not supported/i.test(String(error))) return undefined;
    throw error;
  });
  if (!streaming || streaming.response?.headers?.['content-type']?.startsWith('application/json')) {
    await streaming?.stream.cancel();
    const completion = await generate(model, options, live);
    unstreamed.add(model);
    return completion;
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

async function generate(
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
  return { text, thoughts, calls, model: result.response?.modelId, ...endingOf(result) };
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
  const reason: unknown = finishReason;
  const finish = isObject(reason) ? finishReason.unified : String(reason);
  const unsaid = finish === 'unknown' || (finish === 'other' && !finishReason.raw);
  const input: unknown = usage.inputTokens;
  const [inputTokens, said] = [count(input), count(usage.outputTokens)];
  // Some vendors bill reasoning as output, but count it only in their total.
  const total = count(usage.raw?.total_tokens) ?? share(usage, 'totalTokens') ?? 0;
  const rest = total - (inputTokens ?? total);
  const reported: Usage = {
    inputTokens,
    outputTokens: rest > (said ?? 0) ? rest : said,
    cacheReadTokens: share(input, 'cacheRead') ?? share(usage, 'cachedInputTokens'),
    cacheWriteTokens: share(input, 'cacheWrite'),
    // OpenRouter reports the price.
    costUsd: count(usage.raw?.cost),
  };
  const known = Object.entries(reported).filter(([, amount]) => amount !== undefined);
  return {
    finish: unsaid ? undefined : finish,
    usage: known.length > 0 ? (Object.fromEntries(known) as Usage) : undefined,
    longCacheTokens: share(usage.raw?.cache_creation, 'ephemeral_1h_input_tokens'),
  };
}

/** A share of the input that is zero is left out. */
function share(counts: unknown, name: string): number | undefined {
  return (isObject(counts) && count(counts[name])) || undefined;
}

function count(value: unknown): number | undefined {
  const amount = isObject(value) ? value.total : value;
  return typeof amount === 'number' ? amount : undefined;
}
