import { messageOf, scrubSecrets, type Clock } from '@plenum/core';
import { httpFetch } from '../system/fetch.js';
import { orUndefined } from '../system/files.js';

/** A request that failed. It never holds the request, whose headers hold a token. */
export class ForgeError extends Error {
  override readonly name = 'ForgeError';

  /** `status` is 0 if no answer came. `waitMs` is how long a rate limit has left to run. */
  constructor(
    readonly status: number,
    message: string,
    readonly waitMs?: number,
  ) {
    super(scrubSecrets(message));
  }

  /**
   * Whether the failure may be temporary. A write that failed this way may or may not have
   * happened.
   */
  get isOutage(): boolean {
    return this.status === 0 || this.status >= 500 || this.waitMs !== undefined;
  }
}

export interface HttpOptions {
  /** The only origin that requests, redirects and further pages may go to. */
  origin: string;
  clock: Clock;
  /** The public services ask for a second between writes. */
  spaceWrites: boolean;
  signal?: AbortSignal;
}

/** Like `fetch`, but it throws a `ForgeError` for anything but success. */
export type Send = (url: string, init: RequestInit) => Promise<Response>;

type Page<TItem> = { data: TItem[]; headers: { link?: string | null } };

const TIMEOUT_MS = 30_000;
const WRITE_GAP_MS = 1000;
const UNSTATED_WAIT_MS = 60_000;
/** A longer rate limit is an outage: the deliberation goes on and the forge catches up later. */
const LONGEST_WAIT_MS = 65_000;
const MOST_TRIES = 4;
export const MOST_PAGES = 100;

/**
 * Makes a forge's `fetch`. It retries only after a rate limit, when the request surely had no
 * effect.
 */
export function forgeHttp({ origin, clock, spaceWrites, signal }: HttpOptions): Send {
  let lastWrite = -Infinity;
  let limitedUntil = 0;
  const now = (): number => clock.now().getTime();

  async function once(url: string, init: RequestInit): Promise<Response> {
    if (new URL(url).origin !== origin) {
      throw new ForgeError(421, `${origin} pointed to another host, which gets no token.`);
    }
    if (spaceWrites && init.method !== 'GET') {
      if (now() < lastWrite + WRITE_GAP_MS)
        await clock.sleep(lastWrite + WRITE_GAP_MS - now(), signal);
      lastWrite = now();
    }
    try {
      const stops = [AbortSignal.timeout(TIMEOUT_MS), ...(signal ? [signal] : [])];
      const response = await httpFetch(url, {
        ...init,
        redirect: 'manual',
        signal: AbortSignal.any(stops),
      });
      // Read here, so that a connection that breaks half way is an outage like any other.
      return new Response((await response.text()) || null, response);
    } catch (error) {
      // Only the cause is quoted: fetch's own message may repeat a header.
      const { cause = 'no answer' } = error as { cause?: unknown };
      throw new ForgeError(0, `${origin} could not be reached (${messageOf(cause)}).`);
    }
  }

  return async (first, init) => {
    if (now() < limitedUntil) throw rateLimited(origin, limitedUntil - now());
    for (let tries = 1, url = first; ; tries++) {
      const response = await once(url, init);
      if (response.ok) return response;
      const said = reasonIn(await response.text());
      const wait = rateLimitWait(response, said, now());
      const location = response.headers.get('location');
      if (location && tries < MOST_TRIES) url = new URL(location, url).href;
      else if (wait === undefined)
        throw new ForgeError(response.status, `${said} (HTTP ${response.status})`);
      else if (wait <= LONGEST_WAIT_MS && tries < MOST_TRIES) await clock.sleep(wait, signal);
      else {
        limitedUntil = now() + wait;
        throw rateLimited(origin, wait);
      }
    }
  };
}

/** Every item of a listing. `get` returns one page, with the header that names the next. */
export async function allPages<TItem>(
  get: (query: { per_page: number; page: number }) => Promise<Page<TItem>>,
): Promise<TItem[]> {
  const all: TItem[] = [];
  for (let page = 1; page <= MOST_PAGES; page++) {
    const { data, headers } = await get({ per_page: 100, page });
    all.push(...data);
    if (!headers.link?.includes('rel="next"')) break;
  }
  return all;
}

/** Resolves to `undefined` if the forge answers with one of these statuses. */
export async function unless<T>(statuses: number[], request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    const isExpected =
      error instanceof ForgeError && !error.isOutage && statuses.includes(error.status);
    if (isExpected) return undefined;
    throw error;
  }
}

function rateLimited(origin: string, waitMs: number): ForgeError {
  const message = `The rate limit of ${origin} lasts another ${Math.ceil(waitMs / 60_000)} min.`;
  return new ForgeError(429, message, waitMs);
}

function rateLimitWait({ status, headers }: Response, said: string, now: number) {
  const [after, reset] = [
    headers.get('retry-after'),
    headers.get('x-ratelimit-remaining') === '0' ? headers.get('x-ratelimit-reset') : null,
  ];
  const isLimit =
    status === 429 || (status === 403 && (after ?? reset ?? /rate limit/i.test(said)));
  if (!isLimit) return undefined;
  const stated = after === null ? Number(reset ?? NaN) * 1000 - now : Number(after) * 1000;
  return Number.isNaN(stated) ? UNSTATED_WAIT_MS : Math.max(stated, 0);
}

/** Forges put reasons in `message`, `error` or `errors`: as texts, lists or objects. */
function reasonIn(body: string): string {
  const textsOf = (value: unknown): string[] => {
    if (typeof value === 'string') return [value];
    if (typeof value !== 'object' || value === null) return [];
    const { message, errors, error } = value as Record<string, unknown>;
    const parts = (message ?? errors ?? error) ? [message, errors, error] : Object.values(value);
    return parts.flatMap(textsOf);
  };
  return orUndefined(() => textsOf(JSON.parse(body)).join(': ').slice(0, 500)) || 'No reason given';
}
