import { scrubSecrets } from '../documents/secrets.js';
import { messageOf } from '../engine/errors.js';
import { isObject } from '../engine/json.js';
import { RETRY_BY_FAILURE } from '../engine/launcher.js';
import type {
  Agent,
  Failure,
  FailureCode,
  LaunchRequest,
  LaunchResult,
} from '../engine/launcher.js';
import type { Image, LiveOutput, Reports, Turn, Usage } from '../engine/launcher.js';
import { readApiError } from './api-error.js';
import { apiFailureOf, CODE_BY_API_FAILURE } from './api-failure.js';

export interface FunctionTurn extends Turn {
  prompt: string;
  /** The images among the run's context, if the agent was made with `seesImages`. */
  images?: readonly Image[];
  /** Aborts when the turn times out or the run is interrupted. A later reply is ignored. */
  signal: AbortSignal;
  reportUsage: (usage: Usage) => void;
  /** Shows the turn as it is taken. Present only if someone watches the run live. */
  live?: LiveOutput;
}

/**
 * Returns the reply: a text, or a value to be sent as JSON. An error that it throws fails the
 * attempt, and is retried as its `code` says if that is a failure code such as `PROVIDER_RATE_LIMITED`.
 * The error of a vendor's SDK or an HTTP client, such as a 429, is read as any model API's would be.
 */
export type AgentFunction = (turn: FunctionTurn) => string | object | Promise<string | object>;

export interface FunctionAgentOptions extends Pick<Agent, 'pricing'> {
  model?: string;
  /** What it passes to `reportUsage`. Without this, a cap warns that it may not see the agent. */
  reports?: Reports;
  /** It looks at the turn's `images`. */
  seesImages?: boolean;
}

/** Makes an agent of a plain function. It sees the prompt and no files. */
export function functionAgent(
  id: string,
  reply: AgentFunction,
  { model, pricing, seesImages, reports = {} }: FunctionAgentOptions = {},
): Agent {
  const launch = (request: LaunchRequest): Promise<LaunchResult> => call(reply, request);
  return {
    id,
    pricing,
    launcher: {
      adapter: 'function',
      model,
      delivery: 'reply',
      seesImages,
      reports: () => reports,
      launch,
    },
  };
}

function call(reply: AgentFunction, request: LaunchRequest): Promise<LaunchResult> {
  const { turn, prompt, timeoutMs, signal, live, images } = request;
  const stop = new AbortController();
  let usage: Usage | undefined;
  const reportUsage = (reported: Usage): void => void (usage = reported);
  const given: FunctionTurn = {
    // A getter, because Node creates the signal on first read, and that is slow.
    get signal() {
      return stop.signal;
    },
    prompt,
    reportUsage,
    ...(live && { live }),
    ...(images && { images }),
    ...turn,
  };

  return new Promise((resolve) => {
    const end = (text: string, failure?: Failure): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', interrupt);
      resolve({ text, usage, failure });
    };
    const giveUp = (code: FailureCode, message: string): void => {
      end('', { code, message });
      stop.abort(new Error(message));
    };
    const interrupt = (): void => giveUp('INTERRUPTED', 'interrupted');
    const timeOut = (): void => giveUp('PROVIDER_TIMEOUT', `no reply within ${timeoutMs / 1000} s`);
    const timer = setTimeout(timeOut, Math.min(timeoutMs, 2 ** 31 - 1));
    signal?.addEventListener('abort', interrupt);

    const ask = async (): Promise<string> => textOf(await reply(given));
    if (signal?.aborted) interrupt();
    else ask().then(end, (error: unknown) => end('', failureOf(error)));
  });
}

function textOf(reply: unknown): string {
  if (reply === undefined || reply === null) return '';
  return typeof reply === 'string' ? reply : JSON.stringify(reply);
}

function failureOf(error: unknown): Failure {
  const { code, retryAfterMs } = isObject(error) ? error : ({} as Record<string, unknown>);
  const isKnown = typeof code === 'string' && Object.hasOwn(RETRY_BY_FAILURE, code);
  const read = readApiError(error);
  const kind = apiFailureOf(read);
  // A refused request is retried, because the function may build a better one next time.
  const guess = !kind || kind === 'refused' ? 'PROVIDER_EXIT' : CODE_BY_API_FAILURE[kind];
  const found = isKnown ? (code as FailureCode) : guess;
  const wait = RETRY_BY_FAILURE[found] === 'after-backoff' ? read.retryAfterMs : undefined;
  return {
    code: found,
    message: scrubSecrets(messageOf(error)),
    retryAfterMs: typeof retryAfterMs === 'number' ? retryAfterMs : wait,
  };
}
