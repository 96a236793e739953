import { expect, test } from '@jest/globals';
import type { LaunchRequest, Turn } from '@plenum/core';
import { functionAgent, type AgentFunction } from '@plenum/core';

const turn = { id: 't', kind: 'vote', agent: 'a', round: 1, data: {} } as Turn;

function launch(reply: AgentFunction, request: Partial<LaunchRequest> = {}) {
  const { launcher } = functionAgent('a', reply);
  return launcher.launch({ turn, prompt: 'Well?', access: 'none', timeoutMs: 60_000, ...request });
}

test('a text is the reply, and any other value is sent as JSON', async () => {
  expect(await launch(({ prompt, kind }) => `${kind}: ${prompt}`)).toEqual({ text: 'vote: Well?' });
  expect(await launch(async () => ({ vote: 'yes' }))).toEqual({ text: '{"vote":"yes"}' });
});

test('an error is a failure without its secrets, and the usage before it still counts', async () => {
  const result = await launch(({ reportUsage }) => {
    reportUsage({ costUsd: 0.5 });
    throw new Error(`bad key sk-${'x'.repeat(24)}`);
  });
  expect(result).toEqual({
    text: '',
    usage: { costUsd: 0.5 },
    failure: { code: 'PROVIDER_EXIT', message: 'bad key [redacted]' },
  });
});

test('an error that carries a failure code is retried as that code says', async () => {
  const error = Object.assign(new Error('slow down'), {
    code: 'PROVIDER_RATE_LIMITED',
    retryAfterMs: 5,
  });
  expect((await launch(() => Promise.reject(error))).failure).toMatchObject({
    code: error.code,
    retryAfterMs: 5,
  });
});

test('a function that never returns times out, and its signal says so', async () => {
  let seen: AbortSignal | undefined;
  const result = await launch(({ signal }) => new Promise(() => (seen = signal)), { timeoutMs: 1 });
  expect([result.failure?.code, seen?.aborted]).toEqual(['PROVIDER_TIMEOUT', true]);
});

test('an abort ends the turn, and after one the function is not called', async () => {
  const abort = new AbortController();
  let calls = 0;
  const hang = () => new Promise<string>(() => (calls++, abort.abort()));
  for (let time = 0; time < 2; time++) {
    expect((await launch(hang, { signal: abort.signal })).failure?.code).toBe('INTERRUPTED');
  }
  expect(calls).toBe(1);
});
