import { apiFailureOf, byteLength, readApiError } from '@plenum/core';
import type { CallOptions, Message, Model, StreamPart } from './complete.js';
import { linesOf } from './lines.js';

// Ollama's OpenAI-compatible API cannot set the size of the context, and cuts a longer prompt in
// silence. Its own API can set it, and can be told to refuse instead.

export interface OllamaOptions {
  /** The address of the OpenAI-compatible API. */
  baseURL: string;
  model: string;
  apiKey?: string;
  effort?: string;
  fetch: typeof fetch;
  server: ServerState;
  /** Asked instead where a gateway has only the OpenAI-compatible API. */
  compatible: (send?: typeof fetch) => Promise<Model>;
}

/** What an agent's earlier calls have shown. */
export interface ServerState {
  /** The context size to ask for. It never shrinks, since each change reloads the model. */
  contextTokens: number;
  isGateway?: boolean;
}

interface Chunk {
  model?: string;
  message?: {
    content?: string;
    thinking?: string;
    tool_calls?: { id?: string; function: { name: string; arguments?: unknown } }[];
  };
  error?: unknown;
  done?: boolean;
  done_reason?: string;
  prompt_eval_count?: number;
  eval_count?: number;
}

const ROOM_FOR_REPLY = 8192;
const TOKENS_PER_IMAGE = 2048;
const USUAL_BYTES_PER_TOKEN = 3;
/** What gateways answer for a path that they do not pass on. */
const NO_OWN_API = [401, 403, 404, 405, 422, 501];
const THINK_BY_EFFORT: Record<string, unknown> = { none: false, minimal: 'low', xhigh: 'max' };

export function ollamaModel(ollama: OllamaOptions): Model {
  const { baseURL, apiKey, server } = ollama;
  const headers = {
    'content-type': 'application/json',
    ...(apiKey && { authorization: `Bearer ${apiKey}` }),
  };

  async function askGateway(options: CallOptions, send?: typeof fetch) {
    const streaming = await (await ollama.compatible(send)).doStream(options);
    server.isGateway = true;
    return streaming;
  }

  async function doStream(options: CallOptions): Promise<Awaited<ReturnType<Model['doStream']>>> {
    if (server.isGateway) return askGateway(options);
    const request = requestOf(ollama, options);
    const { maxOutputTokens: cap, abortSignal: signal } = options;
    const { messages, tools } = request;
    const bytes = byteLength(
      JSON.stringify([messages.map((it) => ({ ...it, images: [] })), tools]),
    );
    const images = messages.flatMap((message) => message.images ?? []).length;
    const room = (cap ?? ROOM_FOR_REPLY) + images * TOKENS_PER_IMAGE;
    const grow = (tokens: number): number =>
      (server.contextTokens = Math.max(server.contextTokens, 2 ** Math.ceil(Math.log2(tokens))));

    // Double the context until the prompt fits. Ollama caps it at the model's own limit.
    for (let size = grow(bytes / USUAL_BYTES_PER_TOKEN + room); ; size = grow(size * 2)) {
      const body = JSON.stringify({ ...request, options: { ...request.options, num_ctx: size } });
      const url = `${baseURL.replace(/\/v1$/, '')}/api/chat`;
      const response = await ollama.fetch(url, { method: 'POST', headers, body, signal });
      const { ok, status } = response;
      const isOwnStream = ok && response.headers.get('content-type')?.includes('ndjson');
      const text = isOwnStream ? '' : await response.clone().text();
      if (isOwnStream || (ok && /"done" ?:/.test(text))) {
        const onFull = (): number => grow(size * 2);
        return { stream: ReadableStream.from(partsOf(response, size, cap, onFull)) };
      }
      // Some servers answer in OpenAI's format on any path. Use that reply, so as not to pay twice.
      if (ok && text.includes('"choices"'))
        return askGateway(options, () => Promise.resolve(response));
      if (status < 400 || NO_OWN_API.includes(status)) return askGateway(options);
      const error = Object.assign(new Error(), {
        statusCode: status,
        responseBody: text || response.statusText,
        responseHeaders: response.headers,
      });
      // A text has no more tokens than bytes. If that much context fails, the model is too small.
      if (size >= bytes + room || apiFailureOf(readApiError(error)) !== 'too-long') throw error;
    }
  }

  return {
    doStream,
    doGenerate: async (options) => (await ollama.compatible()).doGenerate(options),
  };
}

function requestOf({ model, effort }: OllamaOptions, options: CallOptions) {
  const { prompt, responseFormat, tools, temperature, maxOutputTokens } = options;
  return {
    model,
    messages: prompt.flatMap(messagesOf),
    tools: tools?.flatMap((tool) => {
      if (tool.type !== 'function') return [];
      const { name, description, inputSchema: parameters } = tool;
      return { type: 'function', function: { name, description, parameters } };
    }),
    format: responseFormat?.type === 'json' ? responseFormat.schema : undefined,
    think: effort && (THINK_BY_EFFORT[effort] ?? effort),
    stream: true,
    truncate: false,
    shift: false,
    options: { temperature, num_predict: maxOutputTokens },
  };
}

function messagesOf({
  role,
  content,
}: Message): ({ images?: unknown[] } & Record<string, unknown>)[] {
  if (typeof content === 'string') return [{ role, content }];
  if (role === 'tool') {
    return content.flatMap((part) => {
      if (part.type !== 'tool-result') return [];
      const value = 'value' in part.output ? part.output.value : part.output;
      const text = typeof value === 'string' ? value : JSON.stringify(value);
      return { role, content: text, tool_name: part.toolName, tool_call_id: part.toolCallId };
    });
  }
  const message = { role, content: '', thinking: '', images: [] as unknown[] };
  const calls = [];
  for (const part of content) {
    if (part.type === 'text') message.content += part.text;
    if (part.type === 'reasoning') message.thinking += part.text;
    if (part.type === 'file') message.images.push(part.data);
    if (part.type === 'tool-call')
      calls.push({ id: part.toolCallId, function: { name: part.toolName, arguments: part.input } });
  }
  return [{ ...message, tool_calls: calls }];
}

/**
 * Reads Ollama's stream. Calls `onFull` if the context cut the reply short, so a retry gets more.
 */
async function* partsOf(
  response: Response,
  size: number,
  cap: number | undefined,
  onFull: () => void,
): AsyncGenerator<StreamPart> {
  const id = '0';
  yield { type: 'reasoning-start', id };
  for await (const line of linesOf(response)) {
    if (!line.trim()) continue;
    const chunk = JSON.parse(line) as Chunk;
    if (chunk.error) yield { type: 'error', error: chunk };
    const { content, thinking, tool_calls: calls } = chunk.message ?? {};
    if (thinking) yield { type: 'reasoning-delta', id, delta: thinking };
    if (content) yield { type: 'text-delta', id, delta: content };
    for (const { id: toolCallId = crypto.randomUUID(), function: called } of calls ?? []) {
      const input = JSON.stringify(called.arguments ?? {});
      yield { type: 'tool-call', toolCallId, toolName: called.name, input };
    }
    if (!chunk.done) continue;

    const { prompt_eval_count: read, eval_count: written = 0 } = chunk;
    // When the context is full, older versions drop the start of the prompt and report a normal
    // stop.
    const raw = (read ?? 0) + written > size ? 'length' : chunk.done_reason || 'stop';
    if (raw === 'length' && written < (cap ?? Infinity)) onFull();
    const usage = { inputTokens: { total: read }, outputTokens: { total: chunk.eval_count } };
    yield { type: 'response-metadata', modelId: chunk.model };
    const finishReason = { unified: raw === 'stop' ? 'stop' : 'other', raw };
    yield { type: 'finish', finishReason, usage } as StreamPart;
  }
}
