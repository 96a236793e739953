import { oneLine, scrubSecrets, type Failure } from '@plenum/core';

/** What a program said went wrong, with the HTTP status if it gave one. */
export interface Complaint {
  message: string;
  status?: number;
}

const LONGEST_NOTICE = 600;
const LONGEST_QUOTE = 300;

const LOGIN =
  /not (?:logged|signed) in|not authenticated|(?:please|must|need to) (?:run \S{0,20} ?)?\/?(?:log|sign) ?in|(?:login|authentication|sign-in) (?:is )?(?:required|failed|error)|authentication_(?:error|failed)|failed to authenticate|(?:invalid|incorrect|missing|no) (?:x-)?api[ _-]key|api key (?:is )?(?:not valid|invalid|missing|expired)|unauthori[sz]ed|unauthenticated|(?:token|session|credentials) (?:has |have )?expired|set an auth method|no auth(?:entication)? (?:type|information)/i;
const QUOTA =
  /usage limit|(?:hit|reached) your (?:[\w-]{1,20} ){0,2}limit|(?:\d-hour|daily|weekly|monthly|session) limit|insufficient[_ ](?:quota|credits?|balance)|exceeded your (?:current )?quota|exhausted your|quota (?:is |has been )?(?:exhausted|exceeded)|credit balance|out of (?:credits|extra usage)|payment required/i;
const RATE_LIMIT = /rate[ _-]?limit|too many requests|resource[_ ]exhausted/i;
const OUTAGE =
  /overloaded|internal server error|service unavailable|bad gateway|gateway time-?out|ECONNRESET|ECONNREFUSED|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|connection (?:error|refused|reset)|unable to connect|stream disconnected|fetch failed/i;
const BAD_OPTION =
  /(?:unknown|unrecogni[sz]ed|unexpected) (?:option|argument|flag)|model_not_found|(?:unknown|invalid|unsupported) model|issue with the selected model/i;
const TOO_LONG =
  /prompt is too long|context is too large|context[_ ]length[_ ]exceeded|exceeds the (?:context window|maximum length)|maximum context length/i;
const STATUS =
  /\b(?:status(?: code)?|http(?:\/[\d.]{1,3})?|error|code)\W{1,4}([45]\d\d)\b|^\W{0,3}([45]\d\d)\b/im;
const RETRY_AFTER =
  /(?:retry[ -]after|(?:retry|try again) in)\W{0,3}(\d{1,9}(?:\.\d{1,9})?) ?(ms|milli|m|h)?/i;
const RESET = /\b(?:resets?|try again (?=at|on|in))[^\n"]{1,80}|(?<=limit reached\|)\d{10}\b/i;
const UNIT_MS: Record<string, number> = { ms: 1, milli: 1, m: 60_000, h: 3_600_000 };

/** How a line opens when a program, not a model, says that it cannot work. */
const NOTICE_OPENING =
  /^\W{0,4}(?:(?:api |fatal )?error(?:\]?:| [45]\d\d\b)|fatal:|not (?:logged|signed|authenticated)|(?:please|you (?:must|need to)) (?:run|log|sign|set an auth)|you(?:'re| are) (?:not|out)|you(?:'ve| have) (?:hit|reached|exceeded|exhausted)|(?:invalid|missing) api key|(?:login|authentication) (?:required|failed)|(?:401 )?unauthori[sz]ed\W*$|(?:claude (?:ai )?)?usage limit (?:reached|exceeded)|credit balance is|(?:your )?(?:session|token) (?:has )?expired)/im;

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

/** The failure that a complaint names, if it is of a kind that needs its own treatment. */
export function classify(complaint: Complaint, login: string): Failure | undefined {
  const { message } = complaint;
  const stated = STATUS.exec(message);
  const status = complaint.status ?? Number(stated?.[1] ?? stated?.[2] ?? 0);
  const said = (form: RegExp) =>
    quote(message.split('\n').findLast((line) => form.test(line)) ?? message);
  const retryAfterMs = retryAfter(message);
  // Some providers call a limit per minute a quota.
  const passes = retryAfterMs !== undefined && retryAfterMs <= 60_000;

  if (TOO_LONG.test(message)) {
    return {
      code: 'PROVIDER_UNSUPPORTED',
      message: `the prompt does not fit its model: ${said(TOO_LONG)}`,
      remedy: 'Choose a model with a larger context window, or shorten the input',
    };
  }
  if (status === 402 || (status !== 401 && QUOTA.test(message) && !passes)) {
    const reset = resetTime(message);
    return {
      code: 'PROVIDER_QUOTA_EXHAUSTED',
      message: `its quota is spent${reset ? `; ${reset}` : `: ${said(QUOTA)}`}`,
      remedy: 'Wait for the quota to reset, or raise it',
    };
  }
  if (status === 401 || (status !== 429 && status < 500 && LOGIN.test(message))) {
    return {
      code: 'PROVIDER_AUTH_REQUIRED',
      message: `not logged in: ${said(LOGIN)}`,
      remedy: login,
    };
  }
  if (status === 429 || RATE_LIMIT.test(message) || QUOTA.test(message)) {
    return {
      code: 'PROVIDER_RATE_LIMITED',
      message: `rate limited: ${said(RATE_LIMIT)}`,
      retryAfterMs,
    };
  }
  if (status >= 500 || OUTAGE.test(message)) {
    return {
      code: 'PROVIDER_UNAVAILABLE',
      message: `its provider is unavailable: ${said(OUTAGE)}`,
      retryAfterMs,
    };
  }
  if (status !== 404 && !BAD_OPTION.test(message)) return undefined;
  return {
    code: 'PROVIDER_UNSUPPORTED_OPTION',
    message: `it refused its model or arguments: ${said(BAD_OPTION)}`,
    remedy: 'Check the model and arguments with `plenum roster show`, or update the program',
  };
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
