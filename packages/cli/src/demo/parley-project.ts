// The demo's project, and the code that its scripted implementer writes.

const TEST_HEADER = `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { get } from './client.js';

const replying = (...statuses) => {
  const send = async () => ({ status: statuses[send.calls++] ?? statuses.at(-1) });
  send.calls = 0;
  return send;
};

test('returns the response', async () => {
  assert.equal((await get('/items', { send: replying(200) })).status, 200);
});
`;

const RETRY_TESTS = `${TEST_HEADER}
test('retries a 503, waiting twice as long each time', async () => {
  const waits = [];
  const response = await get('/items', { send: replying(503, 503, 200), sleep: (ms) => waits.push(ms) });
  assert.equal(response.status, 200);
  assert.deepEqual(waits, [100, 200]);
});

test('does not retry a 404', async () => {
  const send = replying(404);
  await get('/items', { send });
  assert.equal(send.calls, 1);
});
`;

const REGRESSION_TEST = `${RETRY_TESTS}
test('gives up after three attempts, and returns the last response', async () => {
  const send = replying(503);
  const response = await get('/items', { send, sleep: () => {} });
  assert.equal(send.calls, 3);
  assert.equal(response?.status, 503);
});
`;

const client = (loop: string): string => `import { setTimeout } from 'node:timers/promises';

const ATTEMPTS = 3;

export async function get(url, { send = fetch, sleep = setTimeout } = {}) {
${loop}
}
`;

const loop = (condition: string, giveUp = ''): string =>
  client(`  for (let attempt = 0; ${condition}; attempt++) {
    const response = await send(url);
    if (response.status < 500${giveUp}) return response;
    await sleep(100 * 2 ** attempt);
  }`);

export const FILES = {
  'package.json': `${JSON.stringify({ name: 'http-client', type: 'module', scripts: { test: 'node --test' } }, null, 2)}\n`,
  'client.js': 'export async function get(url, { send = fetch } = {}) {\n  return send(url);\n}\n',
  'client.test.js': TEST_HEADER,
};

/** It has a real bug: when every attempt fails it makes four, and returns nothing. */
export const IMPLEMENTED = {
  'client.js': loop('attempt <= ATTEMPTS'),
  'client.test.js': RETRY_TESTS,
};

/** The first try mends only the count, so its own regression test fails. */
export const FIXED = (checksFailed: boolean): Record<string, string> => ({
  'client.js': loop('attempt < ATTEMPTS', checksFailed ? ' || attempt === ATTEMPTS - 1' : ''),
  'client.test.js': REGRESSION_TEST,
});
