import { UsageError } from '@plenum/core';
import type { Agent, LanguageModelLike, Launcher, LaunchRequest } from '@plenum/core';
import { complete, type CallOptions, type Completion } from './complete.js';
import { failureOf, mayRefuseSchema, unfinished, type Whereabouts } from './failures.js';
import { hasPrice, listPrice, originOf } from './prices.js';

const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** A shorter key is a placeholder, and scrubbing it would damage ordinary words. */
const SHORTEST_KEY = 8;

export interface ModelAgentOptions extends Pick<Agent, 'pricing'> {
  /** Defaults to the model's own limit. */
  maxOutputTokens?: number;
  /** `false` never sends a reply's schema; the prompt still describes it. */
  structuredOutput?: boolean;
  /** Passed to the AI SDK as they are. */
  providerOptions?: Record<string, Record<string, unknown>>;
}

export interface ModelCaller extends ModelAgentOptions, Whereabouts {
  load: () => Promise<LanguageModelLike>;
  key?: string;
}

/** Seats any AI SDK language model. It sees only the prompt, so it can do all but implement. */
export function modelAgent(
  id: string,
  model: LanguageModelLike,
  options: ModelAgentOptions = {},
): Agent {
  if (typeof (model as Partial<LanguageModelLike> | undefined)?.doStream !== 'function') {
    throw new UsageError('INVALID_AGENT', `The model of ${id} is no AI SDK language model.`, {
      next: "Pass a provider's model object, or use apiAgent() to name a model by a string.",
    });
  }
  const launcher = modelLauncher({
    ...options,
    model: model.modelId,
    origin: originOf(model),
    load: () => Promise.resolve(model),
  });
  return { id, pricing: options.pricing, launcher };
}

export function modelLauncher(caller: ModelCaller): Launcher {
  const { model, origin } = caller;
  const reports = async () => ({ tokens: true, cost: await hasPrice(origin, model) });
  return { adapter: 'model', model, delivery: 'reply', reports, launch: launchModel(caller) };
}

function launchModel(caller: ModelCaller): Launcher['launch'] {
  const { key = '', maxOutputTokens, providerOptions } = caller;
  const withoutKey = (text: string) =>
    key.length >= SHORTEST_KEY ? text.replaceAll(key, '[redacted]') : text;
  let loading: Promise<LanguageModelLike> | undefined;
  let takesSchemas = caller.structuredOutput !== false;

  async function ask(
    { prompt, turn, live }: LaunchRequest,
    signal: AbortSignal,
  ): Promise<Completion> {
    const model = await (loading ??= caller.load());
    live?.hide([key]);
    const plain = {
      prompt: [{ role: 'user', content: [{ type: 'text', text: prompt }] }],
      maxOutputTokens,
      providerOptions,
      abortSignal: signal,
    } as CallOptions;
    if (!turn.schema || !takesSchemas) return complete(model, plain, live);
    try {
      const responseFormat = { type: 'json', name: 'reply', schema: turn.schema } as const;
      return await complete(model, { ...plain, responseFormat }, live);
    } catch (error) {
      if (!mayRefuseSchema(error)) throw error;
      const completion = await complete(model, plain, live);
      takesSchemas = false;
      return completion;
    }
  }

  return async (request) => {
    const deadline = AbortSignal.timeout(Math.min(Math.ceil(request.timeoutMs), LONGEST_TIMER_MS));
    const signal = AbortSignal.any([deadline, ...(request.signal ? [request.signal] : [])]);
    try {
      const completion = await untilAborted(ask(request, signal), signal);
      const { model } = completion;
      const usage = await withEstimate(completion, caller);
      const text = withoutKey(completion.text);
      const failure = unfinished(completion);
      request.onOutput?.('stdout', text);
      return failure ? { text: '', model, usage, failure } : { text, model, usage };
    } catch (error) {
      if (request.signal?.aborted) {
        return { text: '', failure: { code: 'INTERRUPTED', message: 'interrupted' } };
      }
      if (deadline.aborted) {
        const message = `no complete reply within ${request.timeoutMs / 1000} s`;
        const remedy = 'Allow more time with --timeout';
        return { text: '', failure: { code: 'PROVIDER_TIMEOUT', message, remedy } };
      }
      return { text: '', failure: failureOf(error, caller, withoutKey) };
    }
  };
}

async function withEstimate(completion: Completion, { origin, model, pricing }: ModelCaller) {
  const { usage } = completion;
  if (pricing || usage?.costUsd !== undefined) return usage;
  const estimatedCostUsd = await listPrice(origin, [completion.model, model], completion);
  return estimatedCostUsd === undefined ? usage : { ...usage, estimatedCostUsd };
}

/** A model that ignores its signal must not hold up the run. */
function untilAborted<TResult>(work: Promise<TResult>, signal: AbortSignal): Promise<TResult> {
  return new Promise((resolve, reject) => {
    const stop = (): void => reject(new Error('aborted'));
    if (signal.aborted) stop();
    signal.addEventListener('abort', stop);
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', stop));
  });
}
