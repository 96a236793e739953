import { oneLine, scrubSecrets, type Failure } from '@plenum/core';

/** What a program said went wrong. */
export interface Complaint {
  message: string;
  /** The HTTP status, if it gave one in a field. */
  status?: number;
  /** What its fields call the error, such as `usage_limit_reached`. The most exact comes first. */
  names?: readonly (string | undefined)[];
  retryAfterMs?: number;
}

type Cause = 'tooLong' | 'quota' | 'login' | 'throttle' | 'outage' | 'option';

const LONGEST_NOTICE = 600;
const LONGEST_QUOTE = 300;

/** What the CLIs, and the APIs whose errors they pass on, call each cause. */
const NAMES: Record<Cause, string> = {
  tooLong:
    'prompt_too_long blocking_limit request_too_large context_length_exceeded context_limit ContextOverflowError',
  quota:
    'usage_limit_reached usage_not_included billing_error insufficient_quota quota quota_exceeded TerminalQuotaError',
  login:
    'authentication authentication_failed authentication_error authorization token_revoked oauth_org_not_allowed ' +
    'cloud_credential_error invalid_api_key refresh_token_reused UNAUTHENTICATED API_KEY_INVALID ' +
    'ProviderAuthError FatalAuthenticationError IneligibleTierError',
  throttle:
    'rate_limit rate_limit_error rate_limit_exceeded RESOURCE_EXHAUSTED RetryableQuotaError',
  outage: 'overloaded overloaded_error server_is_overloaded UNAVAILABLE MODEL_CAPACITY_EXHAUSTED',
  option: 'model_not_found ModelNotFoundError ProviderModelNotFoundError',
};
const BY_STATUS: Partial<Record<number, Cause>> = {
  401: 'login',
  402: 'quota',
  408: 'outage',
  413: 'tooLong',
  429: 'throttle',
};
/** These statuses have several causes, so they count only if the message names none. */
const BY_VAGUE_STATUS: Partial<Record<number, Cause>> = { 403: 'login', 404: 'option' };

/** How messages word each cause, in the order in which they are tried. */
const WORDS: Record<Cause, RegExp> = {
  tooLong:
    /(?:prompt|input|conversation) (?:is )?too long|(?:context is|request) too large|context[_ ]length[_ ]exceeded|exceeds the (?:context window|available context|maximum (?:length|number of tokens))|maximum context length|ran out of room|prompt token count of \d{1,9} exceeds|range of input length/i,
  quota:
    /(?<!not your )usage limit|(?:hit|reached) your (?!rate )(?:[\w-]{1,20} ){0,2}limit(?<!rate limit)|(?:\d-hour|daily|weekly|monthly|session) limit|spend(?:ing)? (?:cap|limit)|insufficient[_ ](?:quota|credits?|balance)|exceeded your (?:current )?quota|exhausted your|have no quota|quota (?:is |has been )?(?:exhausted|exceeded)|credit balance|out of (?:credits|extra usage)|payment required|upgrade to plus/i,
  login:
    /not (?:logged|signed) in|not authenticated|(?:please|must|need to) (?:run \S{0,20} ?)?\/?(?:log|sign) ?in|(?:log|sign) in again|(?:login|authentication|sign-in) (?:is )?(?:required|failed|error)|authentication_(?:error|failed)|failed to authenticate|error authenticating|(?:invalid|incorrect|missing|no) (?:x-)?api[ _-]key|api key (?:is )?(?:not valid|invalid|missing|expired)|unauthori[sz]ed|unauthenticated|(?:token|session|credentials) (?:has |have |was )?(?:been )?(?:expired|revoked|already used)|token could not be refreshed|set an auth method|no auth(?:entication)? (?:type|information)|organization has (?:been )?disabled|oauth free tier|IneligibleTier|missing environment variable: .?\w{0,60}(?:key|token)/i,
  throttle: /rate[ _-]?limit|too many requests|resource[_ ]exhausted|temporarily limiting/i,
  outage:
    /overloaded|at capacity|capacity is unavailable|no capacity available|experiencing high (?:demand|load)|internal server error|server_error|service unavailable|bad gateway|gateway time-?out|request timed out|ECONNRESET|ECONNREFUSED|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|connection (?:error|failed|refused|reset)|(?:unable to|cannot) connect|error sending request|stream disconnected|fetch failed/i,
  option:
    /(?:unknown|unrecogni[sz]ed|unexpected) (?:option|argument|flag)|model[_ ]not[_ ]found|(?:unknown|invalid|unsupported) model|model is not supported|issue with the selected model|--model flag is not available/i,
};
const CAUSES = Object.keys(WORDS) as Cause[];
/** A field of an API's error that a program printed whole, perhaps inside a JSON string. */
const NAME_FIELD = /"(?:code|reason|type|status)\\{0,3}": ?\\{0,3}"(\w{1,40})/g;
const PER_MINUTE = /per[ _-]?min|\b[RT]PM\b/i;
const PER_DAY = /per[ _-]?day/i;
const STATUS =
  /\b(?:status(?: code)?|http(?:\/[\d.]{1,3})?|error|code)\W{1,4}([45]\d\d)\b|^\W{0,3}([45]\d\d)\b/im;
const RETRY_AFTER =
  /(?:retry[ -]after|(?:retry|try again) in)\W{0,3}(\d{1,9}(?:\.\d{1,9})?) ?(ms|milli|m|h)?/i;
const RESET = /\b(?:resets?|try again (?=at|on|in))[^\n"]{1,80}|(?<=limit reached\|)\d{10}\b/i;
const UNIT_MS: Record<string, number> = { ms: 1, milli: 1, m: 60_000, h: 3_600_000 };

/** How a line opens when a program, not a model, says that it cannot work. */
const NOTICE_OPENING =
  /^\W{0,4}(?:(?:api |fatal )?error(?:\]?:| [45]\d\d\b)|fatal:|not (?:logged|signed|authenticated)|(?:please|you (?:must|need to)) (?:run|log|sign|set an auth)|you(?:['’]re| are) (?:not|out)|you(?:['’]ve| have) (?:hit|reached|exceeded|exhausted)|(?:invalid|missing) api key|(?:login|authentication) (?:required|failed)|(?:401 )?unauthori[sz]ed\W*$|(?:claude (?:ai )?)?usage limit (?:reached|exceeded)|credit balance is|(?:your )?(?:session|token) (?:has )?expired)/im;

/** Whether a text could be a program's own message. A JSON or Markdown reply never is. */
export function isBrief(text: string): boolean {
  return (
    text.length <= LONGEST_NOTICE && !/^[ \t]*(?:[{#]|```|---)|\{\s*"(?!type"|error")/m.test(text)
  );
}

/** Whether output that came with exit 0 is a notice in place of a reply. */
export function isNotice(text: string): boolean {
  return isBrief(text) && NOTICE_OPENING.test(text);
}

/** Turns a complaint into a failure. `undefined` if its cause is not one that Plenum knows. */
export function classify(complaint: Complaint, login: string): Failure | undefined {
  const { message, retryAfterMs = retryAfter(message) } = complaint;
  const cause = causeOf({ ...complaint, retryAfterMs });
  if (cause === undefined) return undefined;
  const said = quote(message.split('\n').findLast((line) => WORDS[cause].test(line)) ?? message);

  switch (cause) {
    case 'tooLong':
      return {
        code: 'PROVIDER_UNSUPPORTED',
        message: `the prompt does not fit its model: ${said}`,
        remedy: 'Choose a model with a larger context window, or shorten the input',
      };
    case 'quota': {
      const reset = resetTime(message);
      return {
        code: 'PROVIDER_QUOTA_EXHAUSTED',
        message: `its quota is spent${reset ? `; ${reset}` : `: ${said}`}`,
        remedy: 'Wait for the quota to reset, or raise it',
      };
    }
    case 'login':
      return { code: 'PROVIDER_AUTH_REQUIRED', message: `not logged in: ${said}`, remedy: login };
    case 'throttle':
      return { code: 'PROVIDER_RATE_LIMITED', message: `rate limited: ${said}`, retryAfterMs };
    case 'outage':
      return {
        code: 'PROVIDER_UNAVAILABLE',
        message: `its provider is unavailable: ${said}`,
        retryAfterMs,
      };
    case 'option':
      return {
        code: 'PROVIDER_UNSUPPORTED_OPTION',
        message: `it refused its model or arguments: ${said}`,
        remedy: 'Check the model and arguments with `plenum roster show`, or update the program',
      };
  }
}

/** The error's name decides, then its status, and its words last. */
function causeOf({ message, status, names = [], retryAfterMs }: Complaint): Cause | undefined {
  const printed = [...message.matchAll(NAME_FIELD)].map(([, name]) => name);
  const named = [...names, ...printed].flatMap((name = '') =>
    CAUSES.filter((cause) => NAMES[cause].split(' ').includes(name)),
  );
  // A 429 may have two names, such as a rate limit and a spent quota. The more specific one wins.
  const exact = named.find((cause) => cause !== 'throttle');
  if (exact) return exact;

  const stated = STATUS.exec(message);
  const code = status ?? Number(stated?.[1] ?? stated?.[2] ?? 0);
  const worded = CAUSES.find((cause) => WORDS[cause].test(message));
  // A status that was only found in the text is weak evidence, so these two wordings override it.
  const isClear = status === undefined && (worded === 'tooLong' || worded === 'quota');
  const byStatus = code >= 500 ? 'outage' : BY_STATUS[code];
  const cause = named[0] ?? (isClear ? worded : byStatus) ?? worded ?? BY_VAGUE_STATUS[code];
  if (cause !== 'throttle' && (cause !== 'quota' || code === 402)) return cause;

  // A 429 can mean a rate limit or a spent quota, and some providers call a per-minute limit a
  // quota.
  const isShort = retryAfterMs === undefined ? PER_MINUTE.test(message) : retryAfterMs <= 60_000;
  return worded === 'quota' && (!isShort || PER_DAY.test(message)) ? 'quota' : 'throttle';
}

/** The end of a program's message, on one line and fit to be stored and shown. */
export function quote(text: string): string {
  const line = oneLine(scrubSecrets(text).replace(/\p{Cc}/gu, ' '));
  return line.length > LONGEST_QUOTE ? `…${line.slice(-LONGEST_QUOTE)}` : line;
}

function retryAfter(message: string): number | undefined {
  const [, amount, unit = ''] = RETRY_AFTER.exec(message) ?? [];
  if (amount === undefined) return undefined;
  return Math.ceil(Number(amount) * (UNIT_MS[unit.toLowerCase()] ?? 1000));
}

function resetTime(message: string): string | undefined {
  const found = RESET.exec(message)?.[0];
  if (found === undefined) return undefined;
  if (/^\d+$/.test(found)) return `resets at ${new Date(Number(found) * 1000).toISOString()}`;
  return quote(found).replace(/\.$/, '');
}
