import { expect, it } from '@jest/globals';
import { classify, type Complaint } from '../../src/launchers/command/failure.js';
import { findPreset } from '../../src/launchers/presets/index.js';

const LOGIN = 'PROVIDER_AUTH_REQUIRED';
const QUOTA = 'PROVIDER_QUOTA_EXHAUSTED';
const THROTTLE = 'PROVIDER_RATE_LIMITED';
const OUTAGE = 'PROVIDER_UNAVAILABLE';
const TOO_LONG = 'PROVIDER_UNSUPPORTED';

it.each([
  ['API Error: Server is temporarily limiting requests (not your usage limit)', THROTTLE],
  ["Sorry, you've hit your rate limit.", THROTTLE],
  ['Error 429: Quota exceeded for metric "Requests per minute"', THROTTLE],
  [
    '429 You exceeded your current quota: GenerateRequestsPerDayPerProject. Please retry in 12s',
    QUOTA,
  ],
  ['You hit your spend cap set in your workspace.', QUOTA],
  ['You’ve hit your usage limit. Try again later.', QUOTA],
  ['Your access token could not be refreshed because your refresh token was revoked.', LOGIN],
  ['Qwen OAuth free tier was discontinued on 2026-04-15.', LOGIN],
  ['Missing environment variable: `OPENAI_API_KEY`.', LOGIN],
  ['unexpected status 403 Forbidden', LOGIN],
  ['Selected model is at capacity. Please try a different model.', OUTAGE],
  ['We’re currently experiencing high demand, which may cause temporary errors.', OUTAGE],
  ["Codex ran out of room in the model's context window.", TOO_LONG],
  ['The input token count (2000000) exceeds the maximum number of tokens allowed', TOO_LONG],
  [
    '429 {"error":{"type":"rate_limit_error","code":"insufficient_quota","message":"Nein."}}',
    QUOTA,
  ],
  [String.raw`{"message":"{\"code\":400,\"reason\": \"API_KEY_INVALID\"}"}`, LOGIN],
  [
    "The 'm' model is not supported when using Codex with a ChatGPT account.",
    'PROVIDER_UNSUPPORTED_OPTION',
  ],
])('the words %j are %s', (message, code) => {
  expect(classify({ message }, '')?.code).toBe(code);
});

it.each<[Complaint, string]>([
  [{ status: 503, message: 'The usage limit service is down. Please log in later.' }, OUTAGE],
  [{ status: 429, message: 'The prompt is too long for this minute.' }, THROTTLE],
  [{ status: 400, names: ['billing_error'], message: 'Try again in 5s.' }, QUOTA],
  [{ status: 429, names: ['overloaded_error'], message: 'Rate limit.' }, OUTAGE],
  [{ status: 429, names: ['rate_limit'], message: "You've hit your weekly limit" }, QUOTA],
  [{ status: 403, message: 'You have no quota.' }, QUOTA],
])('the fields of %j make it %s', (complaint, code) => {
  expect(classify(complaint, '')?.code).toBe(code);
});

it.each<[string, object, object]>([
  [
    'claude',
    { type: 'result', is_error: true, terminal_reason: 'prompt_too_long' },
    { code: TOO_LONG },
  ],
  ['gemini', { error: { type: 'TerminalQuotaError', message: '?', code: 429 } }, { code: QUOTA }],
  [
    'copilot',
    { type: 'session.error', data: { errorType: 'authentication', message: '?' } },
    { code: LOGIN },
  ],
  [
    'opencode',
    {
      type: 'error',
      sessionID: 's',
      error: {
        name: 'APIError',
        data: { statusCode: 429, responseHeaders: { 'retry-after': '7' } },
      },
    },
    { code: THROTTLE, retryAfterMs: 7000 },
  ],
])('the report of %s is read by its fields', (name, event, failure) => {
  const report = findPreset(name)?.read?.({
    stdout: JSON.stringify(event),
    stderr: '',
    file: () => '',
  });
  expect(classify({ ...report, message: report?.error ?? '' }, '')).toMatchObject(failure);
});
