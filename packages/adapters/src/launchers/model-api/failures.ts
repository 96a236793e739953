import { isObject, messageOf, oneLine, scrubSecrets, type Failure } from '@plenum/core';
import type { Completion } from './complete.js';

/** What the remedy of a failure can name. */
export interface Whereabouts {
  model: string;
  /** The endpoint's origin, if it is known. */
  origin?: string;
  keyVariable?: string;
}

const LONGEST_DETAIL = 500;
const NO_CREDIT = /insufficient_quota|exceeded your current quota|credit balance|usage limits/i;
const TOO_LONG = /context (?:length|window|size)|too (?:long|large)|maximum.{0,30}tokens/i;
const ABOUT_FORMAT = /response_format|json_schema|output_config|structured output|grammar/i;

/** Whether the endpoint may have refused the schema rather than the request. */
export function mayRefuseSchema(error: unknown): boolean {
  const { status, said } = inspect(error);
  if (status === undefined || NO_CREDIT.test(said) || TOO_LONG.test(said)) return false;
  return status === 400 || status === 422 || ABOUT_FORMAT.test(said);
}

/** Secrets go before the endpoint's words are shortened, so that no half of a key is left. */
export function failureOf(
  error: unknown,
  { model, origin, keyVariable }: Whereabouts,
  withoutKey: (text: string) => string,
): Failure {
  const { status, said, headers } = inspect(error);
  const words = oneLine(scrubSecrets(withoutKey(causesOf(error))));
  const detail = words.length > LONGEST_DETAIL ? `${words.slice(0, LONGEST_DETAIL)} […]` : words;
  const endpoint = origin ?? 'the endpoint';
  const failure = (code: Failure['code'], cause: string, remedy: string): Failure => ({
    code,
    message: `${cause} (${status === undefined ? '' : `HTTP ${status}: `}${detail})`,
    remedy,
    retryAfterMs: retryAfter(headers),
  });

  if (status === 402 || NO_CREDIT.test(said)) {
    const remedy = 'Add credit to the account or raise its limit';
    return failure('PROVIDER_QUOTA_EXHAUSTED', 'the account is out of credit', remedy);
  }
  if (status === 401 || status === 403 || /LoadAPIKeyError/.test(said)) {
    const remedy = `Set ${keyVariable ?? 'the API key'} to a key that may use ${model}`;
    return failure('PROVIDER_AUTH_REQUIRED', 'the API key was refused', remedy);
  }
  if (status === 404) {
    const remedy = "Check the model's name and the base URL";
    return failure('PROVIDER_UNSUPPORTED_OPTION', `${endpoint} has no model ${model}`, remedy);
  }
  if (status === 429 || (status === undefined && /rate_limit/.test(said))) {
    return failure('PROVIDER_RATE_LIMITED', 'the rate limit was reached', 'Wait a while');
  }
  if (status === 413 || TOO_LONG.test(said)) {
    const remedy = 'Use a model with a larger context, or give less input';
    return failure('PROVIDER_UNSUPPORTED', `the prompt is too long for ${model}`, remedy);
  }
  const refused = status !== undefined && status >= 300 && status < 500 && status !== 408;
  if (refused || /InvalidArgumentError/.test(said)) {
    const remedy = 'Check the model, the effort and the base URL';
    return failure('PROVIDER_UNSUPPORTED_OPTION', 'the request was refused', remedy);
  }
  const remedy = `Check that ${endpoint} is running and can be reached`;
  return failure('PROVIDER_UNAVAILABLE', `${endpoint} gave no answer`, remedy);
}

/** A reply counts only if the model itself ended it. */
export function unfinished({ finish }: Completion): Failure | undefined {
  switch (finish) {
    case 'length':
      return {
        code: 'PROVIDER_TRUNCATED',
        message: 'the reply was cut off by the token limit',
        remedy: 'Raise the limit on output tokens, or use another model',
      };
    case 'content-filter':
      return {
        code: 'PROVIDER_UNSUPPORTED',
        message: "the provider's content filter stopped the reply",
        remedy: 'Use another model',
      };
    case 'error':
    case undefined:
      return { code: 'PROVIDER_UNAVAILABLE', message: 'the reply broke off before its end' };
    default:
      return undefined;
  }
}

export function outOfSteps(maxSteps: number): Failure {
  const message = `it was still calling tools at step ${maxSteps}, its last`;
  return { code: 'PROVIDER_UNSUPPORTED', message, remedy: 'Raise `maxSteps`' };
}

/** Reads the SDK's `APICallError`, or the bare object that an error in mid-stream is. */
function inspect(error: unknown) {
  const { statusCode, code, type, name, responseBody, responseHeaders } = isObject(error)
    ? error
    : {};
  const status = [statusCode, code].find(
    (value): value is number => typeof value === 'number' && value >= 100,
  );
  const said = [name, type, code, messageOf(error), responseBody].filter(
    (part) => typeof part === 'string',
  );
  return {
    status,
    said: said.join(' '),
    headers: isObject(responseHeaders) ? responseHeaders : {},
  };
}

function causesOf(error: unknown): string {
  const own = messageOf(error);
  const cause = isObject(error) && error.cause ? messageOf(error.cause) : '';
  return own.includes(cause) ? own : `${own}: ${cause}`;
}

function retryAfter(headers: Record<string, unknown>): number | undefined {
  const { 'retry-after': value, 'retry-after-ms': exact } = headers;
  const wait = [Number(exact), Number(value) * 1000, Date.parse(String(value)) - Date.now()].find(
    Number.isFinite,
  );
  return wait === undefined ? undefined : Math.max(0, wait);
}
