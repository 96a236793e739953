import { apiFailureOf, CODE_BY_API_FAILURE, messageOf, oneLine } from '@plenum/core';
import { readApiError, scrubSecrets, type ApiFailure, type Failure } from '@plenum/core';
import type { Completion } from './complete.js';

/** The details of an endpoint that a failure's message and remedy mention. */
export interface EndpointDetails {
  model: string;
  /** The endpoint's origin, if it is known. */
  origin?: string;
  keyVariable?: string;
  /** What to do about a model that the endpoint does not have. */
  toGetModel?: string;
}

const LONGEST_DETAIL = 500;
const CAP = '`max_output_tokens` (in code, `maxOutputTokens`)';

/**
 * Turns an API error into a failure. It scrubs before it shortens, so that no half of a key is
 * left.
 */
export function failureOf(
  error: unknown,
  endpoint: EndpointDetails,
  withoutKey: (text: string) => string,
): Failure {
  const read = readApiError(error);
  const { status, retryAfterMs, params, words } = read;
  const kind = apiFailureOf(read) ?? 'unavailable';
  const said = oneLine(scrubSecrets(withoutKey(words || messageOf(error))));
  const detail = said.length > LONGEST_DETAIL ? `${said.slice(0, LONGEST_DETAIL)} […]` : said;
  const [cause, remedy] = adviceOn(kind, endpoint, params[0] ?? words);
  return {
    code: CODE_BY_API_FAILURE[kind],
    message: `${cause} (${status === undefined ? '' : `HTTP ${status}: `}${detail})`,
    remedy,
    retryAfterMs,
  };
}

function adviceOn(
  kind: ApiFailure,
  { model, origin = 'the endpoint', keyVariable = 'the API key', toGetModel }: EndpointDetails,
  blamed: string,
): [cause: string, remedy: string] {
  const advice: Record<ApiFailure, [string, string]> = {
    'no-credit': ['the account is out of credit', 'Add credit to the account or raise its limit'],
    'daily-quota': ["the day's quota is spent", 'Wait until it is renewed, or raise it'],
    'bad-key': ['the API key was refused', `Set ${keyVariable} to a key that may use ${model}`],
    region: [`${origin} does not serve your region`, 'Use another provider'],
    'too-long': [
      `the prompt is too long for ${model}`,
      'Use a model with a larger context, or give less input',
    ],
    'over-rate': [
      "the request is larger than the account's rate limit",
      `Raise that limit, give less input, or lower ${CAP}`,
    ],
    filtered: ["the provider's content filter stopped the prompt", 'Use another model'],
    'no-memory': [`${origin} has too little memory`, 'Use a smaller model, or give less input'],
    'no-model': [
      `${origin} has no model ${model}`,
      toGetModel ?? "Check the model's name and the base URL",
    ],
    refused: ['the request was refused', remedyForRefusal(blamed)],
    'rate-limit': ['the rate limit was reached', 'Wait a while'],
    proxy: [`the proxy did not reach ${origin}`, 'Check HTTPS_PROXY, HTTP_PROXY and NO_PROXY'],
    unavailable: [`${origin} gave no answer`, `Check that ${origin} is running and can be reached`],
  };
  return advice[kind];
}

function remedyForRefusal(blamed: string): string {
  if (/max_(?:completion_|output_)?tokens/.test(blamed)) return `Lower ${CAP}, or leave it out`;
  if (/effort|\bthink/.test(blamed)) return 'Choose another effort, or none';
  if (/temperature/.test(blamed)) return 'Choose another temperature, or none';
  if (/image|vision|multimodal/i.test(blamed))
    return 'If the model takes only text, set `sees_images = false` (in code, `seesImages`)';
  return 'Check the model, the effort and the base URL';
}

/**
 * The failure of a reply that was cut off, filtered or broken. `undefined` if the model finished
 * it.
 */
export function unfinished({ finish, usage }: Completion, cap = Infinity): Failure | undefined {
  const tokens = usage?.outputTokens;
  // Where the endpoint gives no reason that we know, a reply as long as its cap was cut.
  switch (finish === 'other' && (tokens ?? 0) >= cap ? 'length' : finish) {
    case 'length':
      return {
        code: 'PROVIDER_TRUNCATED',
        message: `the reply was cut off by the token limit${tokens ? `, at ${tokens} tokens` : ''}`,
        remedy: `Raise ${CAP} or the server's context, or use another model`,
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
