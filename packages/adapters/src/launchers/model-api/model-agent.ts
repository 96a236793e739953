import { UsageError } from '@plenum/core';
import type {
  Agent,
  Failure,
  LanguageModelLike,
  Launcher,
  LaunchRequest,
  LaunchResult,
  Usage,
} from '@plenum/core';
import { generate, stream } from './complete.js';
import type { CallOptions, Completion, Message, Model } from './complete.js';
import { cutPrompt } from './cut-prompt.js';
import { refusedExtra, withoutBounds, type Extra } from './extras.js';
import { failureOf, outOfSteps, unfinished, type EndpointDetails } from './failures.js';
import { hasPrice, isVendor, listPrice, originOf, sumOf } from './prices.js';
import { checkTools, openToolbox, type Toolbox, type ToolLike } from './tools.js';

const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** A shorter key is a placeholder, and scrubbing it would damage ordinary words. */
const SHORTEST_KEY = 8;
const DEFAULT_MAX_STEPS = 10;
/**
 * The output cap of a call that only counts the prompt's tokens. Some models refuse a lower one.
 */
const COUNTING_CAP = 16;
/** The extras that are the user's own choice. */
const SETTINGS = ['effort', 'temperature'] as const;
const LAST_STEP =
  'You can call no more tools. Give your reply now, in the form that was asked for.';

export interface ModelAgentOptions extends Pick<Agent, 'pricing'> {
  /** The system message of every turn. */
  system?: string;
  /** Defaults to the model's own. */
  temperature?: number;
  /** AI SDK tools by name, which the model may call in any turn. A repaired turn calls them anew. */
  tools?: Readonly<Record<string, ToolLike>>;
  /** The most requests in one attempt at a turn, the one for the reply included. Default: 10. */
  maxSteps?: number;
  /** `false` for a model that takes only text, so that it is sent no images. */
  seesImages?: boolean;
  /** Defaults to the model's own limit, but to 4,096 for a model on Anthropic's API that is not Claude. */
  maxOutputTokens?: number;
  /** `false` never sends a reply's schema; the prompt still describes it. */
  structuredOutput?: boolean;
  /** Passed to the AI SDK as they are. */
  providerOptions?: Record<string, Record<string, unknown>>;
}

export interface ModelCaller extends ModelAgentOptions, EndpointDetails {
  /** The model, set up to send none of the extras in `without`. */
  connect: (without: ReadonlySet<Extra>) => Promise<{ model: Model; providerOptions?: object }>;
  /** The extras that the model adds to a request by itself. */
  extras?: readonly Extra[];
  key?: string;
}

/** What the requests of one attempt add up to. */
interface Tally {
  spent: (Usage | undefined)[];
  warnings: string[];
  refused?: (typeof SETTINGS)[number][];
}

/**
 * Makes an agent of any AI SDK language model. It has no workspace, so it cannot implement code.
 */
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
    // Images are sent in the form that these versions of the SDK's interface take.
    seesImages: ['v2', 'v3'].includes(model.specificationVersion),
    ...options,
    model: model.modelId,
    origin: originOf(model),
    connect: () =>
      Promise.resolve({ model: model as Model, providerOptions: options.providerOptions }),
  });
  return { id, pricing: options.pricing, launcher };
}

export function modelLauncher(caller: ModelCaller): Launcher {
  checkSettings(caller);
  const { model, origin, seesImages = true } = caller;
  const reports = async () => ({ tokens: true, cost: await hasPrice(origin, model) });
  const launch = launchModel(caller);
  return { adapter: 'model', model, delivery: 'reply', seesImages, reports, launch };
}

function checkSettings({ model, tools, temperature = 0, maxSteps = 1 }: ModelCaller): void {
  checkTools(model, tools);
  if (
    Number.isFinite(temperature) &&
    temperature >= 0 &&
    Number.isInteger(maxSteps) &&
    maxSteps > 0
  )
    return;
  throw new UsageError('INVALID_AGENT', `${model} has a setting that is out of range.`, {
    next: 'Give a `temperature` from 0, and a whole number from 1 as `maxSteps`.',
  });
}

function launchModel(caller: ModelCaller): Launcher['launch'] {
  const { key = '', maxOutputTokens, temperature, tools = {} } = caller;
  const { maxSteps = DEFAULT_MAX_STEPS } = caller;
  const withoutKey = (text: string) =>
    key.length >= SHORTEST_KEY ? text.replaceAll(key, '[redacted]') : text;
  let opening: Promise<Toolbox> | undefined;
  /** The extras that the endpoint refused, and then worked without. Later turns leave them out. */
  const refused = new Set<Extra>(caller.structuredOutput === false ? ['schema'] : []);

  /** Makes one request. If the endpoint refuses an extra, tries again without it. */
  async function ask(
    { turn, live }: LaunchRequest,
    plain: CallOptions,
    tally: Tally,
  ): Promise<Completion> {
    const without = new Set(refused);
    const extras: Extra[] = ['stream', ...(caller.extras ?? [])];
    if (turn.schema) extras.push('schema');
    if (temperature !== undefined) extras.push('temperature');
    const responseFormat = { type: 'json', name: 'reply', schema: withoutBounds(turn.schema) };
    for (;;) {
      plain.abortSignal?.throwIfAborted();
      const sent = extras.filter((extra) => !without.has(extra));
      const { model, providerOptions } = await caller.connect(without);
      const options = {
        ...plain,
        providerOptions,
        ...(sent.includes('temperature') && { temperature }),
        ...(sent.includes('schema') && { responseFormat }),
      } as CallOptions;
      try {
        const streamed = without.has('stream') ? undefined : await stream(model, options, live);
        if (!streamed) without.add('stream');
        const completion = streamed ?? (await generate(model, options, live));
        if (sent.includes('schema') && onlyReasoned(completion)) {
          tally.spent.push(await withEstimate(completion, caller));
          without.add('schema');
        } else {
          tally.refused = SETTINGS.filter((setting) => without.has(setting));
          for (const setting of tally.refused.filter((it) => !refused.has(it))) {
            tally.warnings.push(
              `${caller.model} refuses the ${setting} that you set, so ${turn.agent} runs without it.`,
            );
          }
          for (const extra of without) refused.add(extra);
          return completion;
        }
      } catch (error) {
        const extra = refusedExtra(
          error,
          sent.filter((it) => !without.has(it)),
        );
        if (!extra) throw error;
        without.add(extra);
      }
    }
  }

  /**
   * Checks that the server did not cut the prompt. A vendor's own API refuses a long one instead.
   */
  async function checkPrompt(
    request: LaunchRequest,
    options: CallOptions,
    { usage }: Completion,
    tally: Tally,
  ): Promise<Failure | undefined> {
    if (!usage || isVendor(caller.origin)) return undefined;
    const countWith = async (padding: string) => {
      const first = firstMessages(caller.system, { ...request, prompt: request.prompt + padding });
      const prompt = [...first, ...options.prompt.slice(first.length)];
      const brief = { ...options, prompt, maxOutputTokens: COUNTING_CAP };
      const counted = await ask({ ...request, live: undefined }, brief, tally);
      tally.spent.push(await withEstimate(counted, caller));
      return counted.usage?.inputTokens;
    };
    return cutPrompt((caller.system ?? '') + request.prompt, usage, countWith, options.abortSignal);
  }

  /**
   * Asks until the model calls no more tools. Each step's usage is counted, even if a later one
   * fails.
   */
  async function converse(
    request: LaunchRequest,
    signal: AbortSignal,
    tally: Tally,
  ): Promise<LaunchResult> {
    request.live?.hide([key]);
    const toolbox = Object.keys(tools).length > 0 && (await (opening ??= openToolbox(tools)));
    const settings = { maxOutputTokens, abortSignal: signal };
    let prompt = firstMessages(caller.system, request);
    for (let step = 1; ; step++) {
      const options = {
        ...settings,
        prompt,
        ...(toolbox && { tools: toolbox.offered }),
      } as CallOptions;
      const completion = await ask(request, options, tally);
      const { model, calls } = completion;
      const text = withoutKey(completion.text);
      const broken = unfinished(completion, maxOutputTokens);
      // A step that broke off has no usage. Adding it would make the turn's whole cost unknown.
      if (completion.usage || !broken) tally.spent.push(await withEstimate(completion, caller));
      const failure = (await checkPrompt(request, options, completion, tally)) ?? broken;
      request.onOutput?.('stdout', text);
      if (failure) return { text: '', model, failure };
      if (!toolbox || calls.length === 0) return { text, model };
      if (step === maxSteps) return { text: '', model, failure: outOfSteps(maxSteps) };

      signal.throwIfAborted();
      for (const { toolName } of calls) request.onOutput?.('stderr', `Tool: ${toolName}\n`);
      const content = await Promise.all(calls.map((call) => toolbox.run(call, prompt, signal)));
      prompt = [...prompt, messageFrom(completion), { role: 'tool', content }];
      if (step + 1 === maxSteps)
        prompt.push({ role: 'user', content: [{ type: 'text', text: LAST_STEP }] });
    }
  }

  return async (request) => {
    const deadline = AbortSignal.timeout(Math.min(Math.ceil(request.timeoutMs), LONGEST_TIMER_MS));
    const signal = AbortSignal.any([deadline, ...(request.signal ? [request.signal] : [])]);
    const tally: Tally = { spent: [], warnings: [] };
    const result = await untilAborted(converse(request, signal, tally), signal).catch(
      (error: unknown): LaunchResult => {
        if (request.signal?.aborted) {
          return { text: '', failure: { code: 'INTERRUPTED', message: 'interrupted' } };
        }
        if (deadline.aborted) {
          const message = `no complete reply within ${request.timeoutMs / 1000} s`;
          const remedy = 'Allow more time with --timeout';
          return { text: '', failure: { code: 'PROVIDER_TIMEOUT', message, remedy } };
        }
        return { text: '', failure: failureOf(error, caller, withoutKey) };
      },
    );
    return {
      ...result,
      usage: sumOf(tally.spent),
      ...(tally.warnings.length > 0 && { warnings: tally.warnings }),
      ...(tally.refused?.length && { refused: tally.refused }),
    };
  };
}

/**
 * Whether the model only reasoned. That happens on servers that apply the schema to its thinking
 * too.
 */
function onlyReasoned({ text, thoughts, calls, finish }: Completion): boolean {
  const hasEnded = finish === 'stop' || finish === 'other';
  return hasEnded && !text.trim() && calls.length === 0 && thoughts.some((it) => it.text.trim());
}

/** The images come first: they are the same in every call, which helps prompt caching. */
function firstMessages(
  system: string | undefined,
  { prompt, images = [] }: LaunchRequest,
): Message[] {
  const files = images.map(({ mediaType, base64: data }) => ({
    type: 'file' as const,
    mediaType,
    data,
  }));
  const user: Message = { role: 'user', content: [...files, { type: 'text', text: prompt }] };
  return system ? [{ role: 'system', content: system }, user] : [user];
}

function messageFrom({ thoughts, text, calls }: Completion): Message {
  const said = text.trim() ? [{ type: 'text' as const, text }] : [];
  return { role: 'assistant', content: [...thoughts, ...said, ...calls] };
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
