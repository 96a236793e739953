import { isObject } from '@plenum/core';
import { orUndefined } from '../../system/files.js';
import { linesOf } from './lines.js';

type Fields = Record<string, unknown>;

/** What the earlier chunks of a stream held. */
interface Seen {
  text?: boolean;
  finish?: unknown;
}

/**
 * Rewrites a gateway's answer as the stream that OpenAI would have sent. The SDK would discard a
 * whole reply over a chunk without `choices`, an odd `role` or a missing `finish_reason`.
 */
export function asOpenAiStream(response: Response): Response {
  if (!response.ok) return response;
  async function* events() {
    const seen: Seen = {};
    for await (const given of chunksOf(response)) {
      if (given === 'done' && seen.finish) continue;
      const chunk = normalizeChunk(
        given === 'done' ? { choices: [{ finish_reason: 'unstated' }] } : given,
        seen,
      );
      yield new TextEncoder().encode(`data: ${JSON.stringify(chunk)}\n\n`);
    }
  }
  return new Response(ReadableStream.from(events()), {
    headers: { 'content-type': 'text/event-stream' },
  });
}

/** Yields each chunk, and `done` if the gateway marks the end. A plain JSON reply is one chunk. */
async function* chunksOf(response: Response): AsyncGenerator<Fields | 'done'> {
  let [data, plain] = ['', ''];
  for await (const line of linesOf(response)) {
    const [, field, value = ''] = /^(data|error|event|id|retry|):(.*)/s.exec(line) ?? [];
    if (field === undefined) plain += line;
    if (field !== 'data' && field !== 'error') continue;
    data = (data + value).trim();
    const chunk = orUndefined((): unknown => JSON.parse(data));
    if (data === '[DONE]') yield 'done';
    else if (isObject(chunk)) yield field === 'error' ? { error: chunk } : chunk;
    // The JSON may continue on the next line. If it never parses, the rest of the stream is
    // dropped.
    else if (data.startsWith('{')) continue;
    data = '';
  }
  if (data) yield { error: 'The stream ended inside a chunk.' };
  const whole = orUndefined((): unknown => JSON.parse(plain));
  if (plain.trimStart().startsWith('<'))
    yield { error: { code: 404, message: 'This is a web page.' } };
  if (!isObject(whole)) return;
  yield Array.isArray(whole.choices) ? whole : { error: whole };
  yield 'done';
}

function normalizeChunk(chunk: Fields, seen: Seen) {
  const given = Array.isArray(chunk.choices) ? chunk.choices.filter(isObject) : [];
  const choices = given.map(({ delta, message, finish_reason: reason }) => {
    // Some gateways close with the whole message again, or with a stop after the real reason.
    const said = [delta, !seen.text && message].find(isObject) ?? {};
    seen.text ||= Boolean(said.content);
    const finish = seen.finish && reason === 'stop' ? undefined : reason || undefined;
    seen.finish ||= finish;
    return { delta: { ...said, role: undefined }, finish_reason: finish };
  });
  const { model, usage, x_groq: groq } = chunk;
  const failed = chunk.object === 'error' ? chunk : chunk.error || given[0]?.error;
  return {
    choices,
    model: typeof model === 'string' && model ? model : undefined,
    usage: [usage, isObject(groq) && groq.usage].find(isObject),
    error: failed || undefined,
  };
}
