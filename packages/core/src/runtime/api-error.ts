import { isObject } from '../engine/json.js';

/** A model API's error in one shape, whichever vendor and client it came from. */
export interface ApiError {
  /** The status of the response. */
  status?: number;
  /** The innermost status: a gateway may wrap a vendor's 429 in a 500 of its own. */
  cause?: number;
  /** Every `code`, `type` and the like, in lower case and without separators. */
  codes: string[];
  /** The fields of the request that it blames. */
  params: string[];
  /** Its messages, each once. They never hold the parts of a request that an error echoes. */
  words: string;
  retryAfterMs?: number;
}

const STATUS_KEYS = /^(?:status|status_?code|httpStatusCode|code)$/i;
const CODE_KEYS = /^(?:code|type|status|name|reason|error_code|error_type|quotaId)$/;
const WORD_KEYS = /^(?:message|msg|details?|errors?|raw|responseBody|body|data|cause|statusText)$/;
const INNER_KEYS = /^(?:response|lastError|inner_?error|\$?metadata|violations|fieldViolations)$/;
const DEEPEST = 12;
const MS_PER_UNIT: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

/** Reads what the AI SDK, a vendor's SDK or an HTTP client throws, or a body by itself. */
export function readApiError(error: unknown): ApiError {
  const [statuses, waits]: [number[], number[]] = [[], []];
  const [codes, params, words]: [string[], string[], string[]] = [[], [], []];
  const seen = new Set<unknown>();

  function visit(value: unknown, depth: number): void {
    if (depth > DEEPEST || seen.has(value)) return;
    seen.add(value);
    if (Array.isArray(value)) for (const item of value) visit(item, depth + 1);
    else if (isObject(value)) visitFields(value, depth);
    else if (typeof value === 'string') {
      const [before, json] = splitJson(value);
      if (before) words.push(before);
      visit(json, depth + 1);
    }
  }

  function visitFields(fields: Record<string, unknown>, depth: number): void {
    // An `Error` and a `Response` do not list these.
    const keys = new Set(['name', 'status', 'message', 'headers', ...Object.keys(fields), 'cause']);
    const inner: unknown[] = [];
    for (const key of keys) {
      const value = fields[key];
      const text = typeof value === 'string' || typeof value === 'number' ? String(value) : '';
      if (STATUS_KEYS.test(key) && /^[2-5]\d\d$/.test(text)) statuses.push(Number(text));
      else if (CODE_KEYS.test(key) && text) codes.push(text.toLowerCase().replace(/[\W_]/g, ''));
      else if (WORD_KEYS.test(key) || INNER_KEYS.test(key)) inner.push(value);
      else if (/^(?:param|field|loc)$/.test(key)) params.push(...namesIn(value));
      else if (/^(?:responseH|h)eaders$/.test(key)) waits.push(waitInHeaders(value));
      else if (key === 'retryDelay') waits.push(duration(text));
      else if (key === 'flagged_input') codes.push('contentfilter');
    }
    for (const value of inner) visit(value, depth + 1);
  }

  visit(error, 0);
  const said = words.reduce((all, text) => {
    if (all.includes(text)) return all;
    return text.includes(all) ? text : `${all}: ${text}`;
  }, '');
  const quoted = /(?:^|\b(?:HTTP|status|status code|error code|API error)\W{1,2})([45]\d\d)\b/i;
  if (statuses.length === 0) statuses.push(...(quoted.exec(said)?.slice(1).map(Number) ?? []));
  waits.push(duration(/(?:retry|try again) (?:in|after) (\d.{0,24})/i.exec(said)?.[1] ?? ''));
  const wait = waits.find(Number.isFinite);
  return {
    status: statuses[0],
    cause: statuses.findLast((status) => status >= 300),
    codes,
    params,
    words: said,
    retryAfterMs: wait === undefined ? undefined : Math.max(0, Math.ceil(wait)),
  };
}

/** Gateways and SDKs put the vendor's JSON into a message, after some words of their own. */
function splitJson(text: string): [before: string, json?: unknown] {
  const start = text.search(/(?:\[\s*)?\{\s*"/);
  const end = text.lastIndexOf(text[start] === '[' ? ']' : '}');
  try {
    if (start >= 0) {
      return [
        text.slice(0, start).replace(/(?<![\s:-])[\s:-]+$/, ''),
        JSON.parse(text.slice(start, end + 1)),
      ];
    }
  } catch {
    // It only looked like JSON.
  }
  return [text.trim()];
}

/** Python servers give a path such as `["body", "stream_options"]`, and `"None"` for nothing. */
function namesIn(value: unknown): string[] {
  const name = [value].flat().find((part) => part !== 'body');
  return typeof name === 'string' && name && name !== 'None' ? [name] : [];
}

function waitInHeaders(headers: unknown): number {
  if (!isObject(headers)) return NaN;
  const header = (name: string): string => {
    if (typeof headers.get === 'function') return (headers as unknown as Headers).get(name) ?? '';
    return String(Object.entries(headers).find(([key]) => key.toLowerCase() === name)?.[1]);
  };
  const [exact, after] = [header('retry-after-ms'), header('retry-after')];
  if (/^[\d.]+$/.test(exact)) return Number(exact);
  return /^[\d.]+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now();
}

/** Reads `12s`, `1m4.5s`, `20ms` and `6 seconds`. */
function duration(text: string): number {
  const parts = [...text.matchAll(/(\d+(?:\.\d+)?) ?(ms|milli|[smh])[a-z]* ?/gy)];
  if (parts.length === 0) return NaN;
  return parts.reduce(
    (ms, [, amount, unit = '']) => ms + Number(amount) * (MS_PER_UNIT[unit] ?? 1),
    0,
  );
}
