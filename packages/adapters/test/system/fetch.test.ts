import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import { httpFetch } from '../../src/system/fetch.js';

// e2e/local-models has a real proxy, with TLS and NO_PROXY, and the test of timeouts.
const server = http.createServer((request, response) => response.end(request.url));
const before = process.env;
let host: string;

beforeAll(async () => {
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
});
afterEach(() => void (process.env = before));
afterAll(() => void server.close().closeAllConnections());

/** A proxy is asked for the whole URL, and any other server for its path. */
async function askedFor(url: string, env: NodeJS.ProcessEnv): Promise<string> {
  process.env = env;
  return (await httpFetch(url)).text();
}

test('a proxy may be named in either case, and without its scheme', async () => {
  const url = 'http://models.test/v1';
  expect(await askedFor(url, { HTTP_PROXY: `http://${host}`, http_proxy: '' })).toBe(url);
  expect(await askedFor(url, { http_proxy: host, NO_PROXY: 'other.test,10.0.0.0/8' })).toBe(url);
});

test('this machine is reached directly', async () => {
  expect(await askedFor(`http://${host}/v1`, { HTTP_PROXY: host })).toBe('/v1');
});

test('a proxy that is no URL is named, and its password is not', async () => {
  const asked = askedFor('https://models.test', { HTTPS_PROXY: 'http://me:hunter2@[' });
  await expect(asked).rejects.toMatchObject({
    cause: { message: 'HTTPS_PROXY is not a URL of an HTTP or SOCKS5 proxy' },
  });
});
