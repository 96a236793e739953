import type { FailureCode } from '../engine/launcher.js';
import type { ApiError } from './api-error.js';

/** The ways in which a model API fails. Each has advice of its own, though some share a code. */
export const CODE_BY_API_FAILURE = {
  'no-credit': 'PROVIDER_QUOTA_EXHAUSTED',
  'daily-quota': 'PROVIDER_QUOTA_EXHAUSTED',
  'bad-key': 'PROVIDER_AUTH_REQUIRED',
  region: 'PROVIDER_UNSUPPORTED',
  'too-long': 'PROVIDER_UNSUPPORTED',
  'over-rate': 'PROVIDER_UNSUPPORTED',
  filtered: 'PROVIDER_UNSUPPORTED',
  'no-memory': 'PROVIDER_UNSUPPORTED',
  'no-model': 'PROVIDER_UNSUPPORTED_OPTION',
  refused: 'PROVIDER_UNSUPPORTED_OPTION',
  'rate-limit': 'PROVIDER_RATE_LIMITED',
  proxy: 'PROVIDER_UNAVAILABLE',
  unavailable: 'PROVIDER_UNAVAILABLE',
} as const satisfies Record<string, FailureCode>;

export type ApiFailure = keyof typeof CODE_BY_API_FAILURE;
type Table = readonly (readonly [ApiFailure, RegExp])[];

/** Codes that mean one thing. The first row wins: a spent budget may also be a `rate_limit_error`. */
const BY_CODE: Table = [
  [
    'no-credit',
    /^(?:insufficient(?:quota|balance|credits?|funds)|billing|paymentrequired|arrearage)/,
  ],
  ['no-credit', /budgetexceeded|creditbalance|(?:spend|usage)limit|exceededcurrentquota/],
  ['daily-quota', /perday/],
  ['too-long', /context(?:length|window)exceeded|exceedcontextsize|(?:request|payload)toolarge/],
  ['too-long', /stringabovemaxlength|prompttoolong|tokenslimitreached/],
  ['filtered', /contentfilter|contentpolicy|policyviolation|datainspectionfailed|^invalidprompt$/],
  ['region', /unsupportedcountry/],
  ['bad-key', /invalid(?:api)?key|apikeyinvalid|expired(?:api)?key|loadapikey|^unauthenticated$/],
  ['no-model', /(?:model|deployment)(?:notfound|decommissioned)|^(?:invalid|unknown)model$/],
  ['rate-limit', /ratelimit(?:exceeded|reached|ed)|toomanyrequests|throttlingexception|perminute/],
  ['unavailable', /overloaded|^(?:service)?unavailable|^e(?:conn|timedout|notfound|aiagain)/],
  ['refused', /^(?:unsupported|unknown)(?:param|value)|extraforbidden|jsonvalidatefailed/],
];

/** Types that clients and gateways also give to other failures, with the status that each stands for. */
const BROAD_TYPES = [
  [401, /^authenticationerror$/],
  [403, /^permission(?:error|denied)/],
  [404, /^notfound(?:error)?$/],
  [429, /^(?:ratelimiterror|throttlingerror|resourceexhausted)$/],
  [400, /^(?:ai)?(?:invalidrequesterror|invalidargument|badrequesterror)/],
] as const;

const NO_CREDIT =
  /credit balance|insufficient[ _](?:balance|credit|funds|quota)|(?:out of|available) credits|credits are depleted|spend(?:ing)? (?:limit|cap)|API usage limits|budget has been exceeded|exceeded ?budget|key limit exceeded/i;

/** How Node's `fetch` and ours say that a request got no further than the proxy. */
const PROXY = /Proxy (?:Authentication Required|response \()|SOCKS5/;

/** For a failure whose fields say no more than "bad request" or "server error". */
const BY_WORDS: Table = [
  ['no-credit', NO_CREDIT],
  ['too-long', /context[ _]?(?:length|window|size|limit)|maximum (?:prompt|model) length/i],
  ['too-long', /(?:prompt|input|request|messages?)\b.{0,40}too (?:long|large)/i],
  ['too-long', /input (?:token count|length).{0,30}exceeds|range of input length/i],
  ['too-long', /model token limit|reduce the length of the messages/i],
  // vLLM and TGI blame the room that the prompt leaves for the reply.
  ['too-long', /must be at least 1, got -|tokens \+ `max_new_tokens`/],
  ['filtered', /content (?:management |usage )?policy|content exists risk|requires moderation/i],
  ['region', /(?:location|country|region|territory)\b.{0,30}not supported/i],
  ['bad-key', /(?:incorrect|invalid) (?:x-)?api[ -]key|api key (?:not valid|is invalid|expired)/i],
  ['no-memory', /requires more system memory/i],
  ['no-model', /\bmodel\b.{0,80}\b(?:not found|not exist)|(?:invalid|not a valid) model/i],
  ['rate-limit', /rate[ _-]?limit|too many requests/i],
  ['unavailable', /overloaded|^(?:fetch failed|connection error|request timed out)/i],
];

/** Classifies an error by its codes, then by its status, and only then by its message. */
export function apiFailureOf(error: ApiError): ApiFailure | undefined {
  const { codes, params, words, retryAfterMs } = error;
  const coded = BY_CODE.find(([, pattern]) => codes.some((code) => pattern.test(code)))?.[0];
  if (coded) return coded === 'rate-limit' ? rateLimit(error) : coded;

  const status = statusOf(error);
  if (status === 407 || PROXY.test(words)) return 'proxy';
  // A provider that names a wait expects the call to work after it, whatever it says of billing.
  const passes = retryAfterMs !== undefined;
  if (status === 402) return passes ? 'rate-limit' : 'no-credit';
  if (status === 429) {
    // Google says this of every limit, and OpenAI only of a spent quota.
    const isSpent =
      /exceeded your current quota/i.test(words) && !codes.includes('resourceexhausted');
    return !passes && (isSpent || NO_CREDIT.test(words)) ? 'no-credit' : rateLimit(error);
  }
  if (status === 401) return NO_CREDIT.test(words) ? 'no-credit' : 'bad-key';
  if (status === 404) return 'no-model';
  if (status === 413) return 'too-long';
  if (status === 408 || status === 409 || (status ?? 0) > 501) return 'unavailable';
  // A blamed field means a refused option, except for these: servers also blame them for a prompt
  // that is too long, or for an unknown model.
  if (params.some((param) => !/^(?:messages|input|prompt|max_|model)/.test(param)))
    return 'refused';

  const worded = BY_WORDS.find(([, pattern]) => pattern.test(words))?.[0];
  if (worded || status === undefined) return worded;
  if (status === 403) return 'bad-key';
  // Groq's 498 and 499 are a lack of capacity and a cancelled request.
  return status >= 498 ? 'unavailable' : 'refused';
}

/** The HTTP status to judge by. An error type or a blamed field overrides a vague 400 or 5xx. */
function statusOf({ cause, codes, params }: ApiError): number | undefined {
  const typed = BROAD_TYPES.find(([, pattern]) => codes.some((code) => pattern.test(code)))?.[0];
  const isBare = cause === undefined || cause === 400 || cause >= 500;
  if (isBare) return typed ?? (params.length > 0 ? 400 : cause);
  return typed === 401 || typed === 429 ? typed : cause;
}

/**
 * Tells a passing rate limit from one that no short wait cures: a limit of zero, a daily quota, or
 * a request larger than a whole minute's allowance.
 */
function rateLimit({ words, retryAfterMs }: ApiError): ApiFailure {
  if (/\blimit: 0\b(?!\.\d)/.test(words)) return 'no-credit';
  if (retryAfterMs === undefined && /per[ _-]day/i.test(words)) return 'daily-quota';
  const [, limit, requested] = /\bLimit:? (\d+), Requested:? ~?(\d+)/.exec(words) ?? [];
  return Number(requested) > Number(limit) ? 'over-rate' : 'rate-limit';
}
