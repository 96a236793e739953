import { BlockList, isIP } from 'node:net';
import type { Dispatcher } from 'undici';

/**
 * The global that holds the dispatcher of `fetch`: Node's own, or one that the program installed.
 */
const GLOBAL_DISPATCHER = Symbol.for('undici.globalDispatcher.1');
const THIS_MACHINE = ['127.0.0.0/8', '0.0.0.0/32', '::1/128', '::/128'];

const proxies = new Map<string, Dispatcher>();

/**
 * Node's `fetch`, through the proxy that the environment names. It waits until its signal ends it,
 * where Node's own gives up after five minutes of silence.
 */
export const httpFetch: typeof fetch = async (input, init) => {
  const proxy = await proxyFor(new URL(input instanceof Request ? input.url : input));
  const route = proxy ?? (Reflect.get(globalThis, GLOBAL_DISPATCHER) as Dispatcher | undefined);
  // Code in a `vm` context, as under jest, has `fetch` but cannot see its connections.
  if (!route) return fetch(input, init);
  const dispatch: Dispatcher['dispatch'] = (request, handler) =>
    route.dispatch({ ...request, headersTimeout: 0, bodyTimeout: 0 }, handler);
  return fetch(input, { ...init, dispatcher: { dispatch } } as RequestInit);
};

async function proxyFor({ protocol, hostname }: URL): Promise<Dispatcher | undefined> {
  const variable = protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY';
  const [given, noProxy] = [setting(variable), setting('NO_PROXY')];
  if (!given || isDirect(hostname, noProxy.split(/[,\s]+/))) return undefined;

  const address = given.includes('://') ? given.replace(/^socks5h:/, 'socks5:') : `http://${given}`;
  if (!URL.canParse(address) || !/^(?:https?|socks5?):/i.test(address)) {
    // The value is not quoted, since it may hold a password.
    throw new TypeError('fetch failed', {
      cause: new Error(`${variable} is not a URL of an HTTP or SOCKS5 proxy`),
    });
  }
  const { EnvHttpProxyAgent } = (await import('undici')).default;
  const key = `${address} ${noProxy}`;
  // Most proxies open a tunnel only for TLS, so plain HTTP is handed to them as it is.
  const options = { httpProxy: address, httpsProxy: address, noProxy, proxyTunnel: false };
  if (!proxies.has(key)) proxies.set(key, new EnvHttpProxyAgent(options));
  return proxies.get(key);
}

function setting(name: string): string {
  return (process.env[name.toLowerCase()] || process.env[name] || '').trim();
}

/** undici matches the names in `NO_PROXY`. It knows neither loopback nor ranges of addresses. */
function isDirect(hostname: string, exempt: readonly string[]): boolean {
  const host = hostname.replace(/^\[|\]$/g, '');
  if (exempt.includes('*') || /(?:^|\.)localhost$/.test(host)) return true;
  const version = isIP(host);
  if (version === 0) return false;
  const [family, bits] = version === 4 ? (['ipv4', 32] as const) : (['ipv6', 128] as const);
  const ranges = new BlockList();
  for (const entry of [...THIS_MACHINE, ...exempt]) {
    const [, network = entry, prefix = bits] = /^(.+)\/(\d+)$/.exec(entry) ?? [];
    if (isIP(network) === version && Number(prefix) <= bits)
      ranges.addSubnet(network, Number(prefix), family);
  }
  return ranges.check(host, family);
}
