import { describe, expect, it } from '@jest/globals';
import { scratchFolder } from '../system/support.js';
import { shellAgent, take, TURN } from './command-support.js';

const printing = (text: string, rest = '') =>
  shellAgent(`printf '%s\\n' "$1" ${rest}`, { args: [text] });

describe('a misbehaving agent', () => {
  it.each([
    ['hangs', 'sleep 600', 50, 'PROVIDER_TIMEOUT'],
    ['floods its output', 'yes', 60_000, 'PROVIDER_OUTPUT_CAP_EXCEEDED'],
    ['crashes', 'kill -9 $$', 60_000, 'PROVIDER_EXIT'],
    ['wraps a program that is missing', 'no-such-program', 60_000, 'PROVIDER_MISSING'],
  ])('that %s fails by name', async (_name, script, timeoutMs, code) => {
    expect((await take(shellAgent(script), { timeoutMs })).failure?.code).toBe(code);
  });

  it('is interrupted by the signal', async () => {
    const controller = new AbortController();
    const request = { signal: controller.signal, onOutput: () => controller.abort() };
    expect((await take(shellAgent('echo hi; sleep 600'), request)).failure?.code).toBe(
      'INTERRUPTED',
    );
  });

  it('keeps its reply when it exits badly, and its secrets out of the message', async () => {
    const agent = shellAgent(
      `echo '{"note":"a 429 rate limit"}'; echo 'bad sk-${'a'.repeat(30)}' >&2; exit 7`,
    );
    expect(await take(agent)).toMatchObject({
      text: '{"note":"a 429 rate limit"}\n',
      failure: { code: 'PROVIDER_EXIT', message: 'exited with 7: bad [redacted]' },
    });
  });
});

describe('what a failing program prints', () => {
  it.each<[string, string, object?]>([
    ['Not logged in · Please run /login', 'PROVIDER_AUTH_REQUIRED'],
    ['\u001b[31mError:\u001b[0m 401 Unauthorized', 'PROVIDER_AUTH_REQUIRED'],
    [
      "You've hit your usage limit. Try again at 3:05 PM.",
      'PROVIDER_QUOTA_EXHAUSTED',
      { message: 'its quota is spent; Try again at 3:05 PM' },
    ],
    [
      'Claude AI usage limit reached|1800000000',
      'PROVIDER_QUOTA_EXHAUSTED',
      { message: 'its quota is spent; resets at 2027-01-15T08:00:00.000Z' },
    ],
    ['Error 429: You exceeded your current quota', 'PROVIDER_QUOTA_EXHAUSTED'],
    [
      'Error: Quota exceeded for requests per minute. Please retry in 1.5s',
      'PROVIDER_RATE_LIMITED',
      { retryAfterMs: 1500 },
    ],
    ['HTTP 429 Too Many Requests\nRetry-After: 7', 'PROVIDER_RATE_LIMITED', { retryAfterMs: 7000 }],
    ['Prompt is too long', 'PROVIDER_UNSUPPORTED'],
    ['API Error: 529 Overloaded', 'PROVIDER_UNAVAILABLE'],
    ['connect ECONNREFUSED 127.0.0.1:1', 'PROVIDER_UNAVAILABLE'],
    ["error: unknown option '--restricted'", 'PROVIDER_UNSUPPORTED_OPTION'],
    ['TypeError: x is undefined\n    at run (agent.js:401:429)', 'PROVIDER_EXIT'],
  ])('%j is %s on either stream', async (text, code, details = {}) => {
    for (const rest of ['; exit 1', '>&2; exit 1']) {
      expect((await take(printing(text, rest))).failure).toMatchObject({ code, ...details });
    }
  });

  it.each([
    'Not logged in. Please run /login',
    'Please log in to continue.',
    'Welcome to Agent 2.0\nYou are not logged in.',
    'Invalid API key · Please run /login',
    'Error: authentication required',
  ])('%j is a login failure even with exit 0', async (text) => {
    for (const rest of ['', '>&2']) {
      expect((await take(printing(text, rest))).failure?.code).toBe('PROVIDER_AUTH_REQUIRED');
    }
  });
});

describe('a good reply', () => {
  it.each([
    '{"verdict":"REVISE","reasoning":"Not logged in users get 401 Unauthorized"}',
    'Error handling first:\n```json\n{"reasoning":"Error 429: rate limit"}\n```',
    '## Risks\nNot logged in users see HTTP 429.',
    'The client should retry on 429 and ask users who are not logged in to sign in.',
    'Error handling should cover the rate limit and expired sessions.',
  ])('is not misread for talking about failures: %j', async (text) => {
    expect(await take(printing(text))).toEqual({ text: `${text}\n` });
  });

  it('is not misread for noise on stderr', async () => {
    expect(
      (await take(shellAgent('echo "Error: 429, retrying" >&2; echo PONG'))).failure,
    ).toBeUndefined();
  });

  it('is not misread for its closing words, once its file is written', async () => {
    const agent = shellAgent('echo report > out.md; echo "Not logged in is now reported."');
    const request = { cwd: scratchFolder(), turn: { ...TURN, output: 'out.md' } };
    expect((await take(agent, request)).failure).toBeUndefined();
  });
});
