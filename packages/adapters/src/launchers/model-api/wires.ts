import { httpFetch } from '../../system/fetch.js';
import type { Model } from './complete.js';
import type { Extra } from './extras.js';
import type { ModelCaller } from './model-agent.js';
import { ollamaModel } from './ollama.js';
import { asOpenAiStream } from './openai-stream.js';

export interface Endpoint {
  baseURL: string;
  model: string;
  apiKey?: string;
  effort?: string;
}

/** How a model is reached in one wire format, and which extras that format adds to a request. */
type Wire = (endpoint: Endpoint) => Pick<ModelCaller, 'connect' | 'extras'>;

/** A redirect would carry the key to an address that the user did not name. */
const send: typeof fetch = (input, init) => httpFetch(input, { ...init, redirect: 'manual' });

/**
 * A gateway may answer a streaming request with plain JSON. This `fetch` keeps that reply and gives
 * it to the non-streaming retry, so it is not paid for twice.
 */
function keepingWholeReply(): typeof fetch {
  let whole: string | undefined;
  return async (...args) => {
    if (whole === undefined) {
      const response = await send(...args);
      if (!response.ok || !response.headers.get('content-type')?.startsWith('application/json'))
        return response;
      whole = await response.text();
    }
    return new Response(whole, { headers: { 'content-type': 'application/json' } });
  };
}

/** Strict mode refuses a schema with an optional field. */
const LENIENT = { openaiCompatible: { strictJsonSchema: false } };

const anthropic: Wire = ({ baseURL, model, apiKey, effort }) => ({
  extras: effort ? ['effort'] : [],
  async connect(without) {
    const { createAnthropic } = await import('@ai-sdk/anthropic');
    return {
      // Given no key at all, the SDK would take one from `process.env`.
      model: createAnthropic({ baseURL, apiKey: apiKey ?? '', fetch: keepingWholeReply() })(model),
      providerOptions: { anthropic: { effort: without.has('effort') ? undefined : effort } },
    };
  },
});

const openai: Wire = (endpoint) => ({
  extras: extrasOf(endpoint),
  connect: async (without) => ({
    model: await compatibleModel(endpoint, without),
    providerOptions: LENIENT,
  }),
});

const ollama: Wire = (endpoint) => {
  const server = { contextTokens: 0 };
  return {
    extras: extrasOf(endpoint),
    connect(without) {
      const effort = without.has('effort') ? undefined : endpoint.effort;
      const compatible = (through?: typeof fetch) => compatibleModel(endpoint, without, through);
      const model = ollamaModel({ ...endpoint, effort, fetch: send, server, compatible });
      return Promise.resolve({ model, providerOptions: LENIENT });
    },
  };
};

export const WIRES = { anthropic, openai, ollama };

function extrasOf({ effort }: Endpoint): Extra[] {
  return ['streamOptions', 'capName', ...(effort ? (['effort'] as const) : [])];
}

async function compatibleModel(
  { baseURL, model, apiKey, effort }: Endpoint,
  without: ReadonlySet<Extra>,
  through = send,
): Promise<Model> {
  const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
  // OpenAI's newer models refuse `max_tokens`, and many other servers ignore its successor.
  const isOpenAiModel =
    baseURL.startsWith('https://api.openai.com/') || /^(?:gpt-[5-9]|o\d)/.test(model);
  const capName = isOpenAiModel === without.has('capName') ? 'max_tokens' : 'max_completion_tokens';
  return createOpenAICompatible({
    name: 'endpoint',
    baseURL,
    apiKey,
    includeUsage: !without.has('streamOptions'),
    supportsStructuredOutputs: true,
    fetch: without.has('stream') ? through : (...args) => through(...args).then(asOpenAiStream),
    transformRequestBody: ({ max_tokens: cap, ...body }: Record<string, unknown>) => ({
      ...body,
      [capName]: cap,
      reasoning_effort: without.has('effort') ? undefined : effort,
    }),
  })(model);
}
