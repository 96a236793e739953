import { isObject, type LanguageModelLike, type Usage } from '@plenum/core';

/**
 * The APIs that bill by the token, each with its id in the table of prices. A model's name says
 * nothing of the bill: a local server, a proxy or a subscription may serve the same name.
 */
const METERED = new Map([
  ['https://api.anthropic.com', 'anthropic'],
  ['https://api.cerebras.ai', 'cerebras'],
  ['https://api.cohere.com', 'cohere'],
  ['https://api.deepseek.com', 'deepseek'],
  ['https://api.fireworks.ai', 'fireworks'],
  ['https://api.groq.com', 'groq'],
  ['https://api.mistral.ai', 'mistral'],
  ['https://api.openai.com', 'openai'],
  ['https://api.perplexity.ai', 'perplexity'],
  ['https://api.together.xyz', 'together'],
  ['https://api.x.ai', 'x-ai'],
  ['https://generativelanguage.googleapis.com', 'google'],
  ['https://openrouter.ai', 'openrouter'],
]);

/** One request's tokens. Some vendors charge more for a long request, so they are never summed. */
export interface Billed {
  usage?: Usage;
  /** The part of the cache's writes that is kept for an hour, at a higher price. */
  longCacheTokens?: number;
}

let table: Promise<typeof import('@pydantic/genai-prices')> | undefined;

/** The list price of a request to the first of `models` that the table knows, in dollars. */
export async function listPrice(
  origin: string | undefined,
  models: readonly (string | undefined)[],
  { usage = {}, longCacheTokens }: Billed,
): Promise<number | undefined> {
  const providerId = METERED.get(origin ?? '');
  if (!providerId || (usage.inputTokens ?? usage.outputTokens) === undefined) return undefined;
  const tokens = {
    input_tokens: usage.inputTokens,
    output_tokens: usage.outputTokens,
    cache_read_tokens: usage.cacheReadTokens,
    cache_write_tokens: usage.cacheWriteTokens,
    cache_write_1h_tokens: longCacheTokens,
  };
  try {
    // Only its bundled data is used: nothing here calls `updatePrices`.
    const { calcPrice } = await (table ??= import('@pydantic/genai-prices'));
    return (
      models
        .map((model) => (model ? calcPrice(tokens, model, { providerId }) : null))
        // A model that is listed without prices would come out as free.
        .find((price) => price?.model_price.input_mtok !== undefined)?.total_price
    );
  } catch {
    // Inconsistent token counts make it throw. A missing price must not lose a paid reply.
    return undefined;
  }
}

/** The usage of a turn's requests together. It has a cost only if each of them has one. */
export function sumOf(steps: readonly (Usage | undefined)[]): Usage | undefined {
  if (steps.length <= 1) return steps[0];
  const total: Usage = {};
  const add = (key: keyof Usage, amount: number | undefined): void => {
    if (amount !== undefined) total[key] = (total[key] ?? 0) + amount;
  };
  const isReported = steps.every((step) => step?.costUsd !== undefined);
  const costs = steps.map((step) => step?.costUsd ?? step?.estimatedCostUsd);
  for (const key of ['inputTokens', 'outputTokens', 'cacheReadTokens', 'cacheWriteTokens'] as const)
    for (const step of steps) add(key, step?.[key]);
  if (!costs.includes(undefined))
    for (const cost of costs) add(isReported ? 'costUsd' : 'estimatedCostUsd', cost);
  return total;
}

/** Whether this is a vendor's own API. OpenRouter only passes requests on. */
export function isVendor(origin = ''): boolean {
  return METERED.has(origin) && METERED.get(origin) !== 'openrouter';
}

/** Whether calls to this model will come with a cost. OpenRouter reports its own. */
export async function hasPrice(origin: string | undefined, model: string): Promise<boolean> {
  if (METERED.get(origin ?? '') === 'openrouter') return true;
  return (await listPrice(origin, [model], { usage: { inputTokens: 1 } })) !== undefined;
}

/** Where an AI SDK model sends its requests. The SDK's providers keep that in their `config`. */
export function originOf(model: LanguageModelLike): string | undefined {
  const config = 'config' in model && isObject(model.config) ? model.config : {};
  const urlOf = config.url as ((request: object) => string) | undefined;
  try {
    const url = config.baseURL ?? urlOf?.({ path: '/', modelId: model.modelId });
    return typeof url === 'string' ? new URL(url).origin : undefined;
  } catch {
    return undefined;
  }
}
