import { describe, expect, test } from '@jest/globals';
import { functionAgent, type Failure } from '@plenum/core';
import { agentAt, launch, serve } from './mock.js';

// Scripted replies, in the shapes that each vendor's documentation and bug reports show.
const openai = (message: string, fields: object = {}) => ({
  error: { message, type: 'invalid_request_error', param: null, code: null, ...fields },
});
const anthropic = (type: string, message: string, more = {}) => ({
  type: 'error',
  error: { type, message, ...more },
});
const google = (code: number, status: string, message: string, ...details: object[]) => [
  { error: { code, message, status, details } },
];
const QUOTA = 'You exceeded your current quota, please check your plan and billing details.';
const gemini = (quotaId: string) =>
  google(429, 'RESOURCE_EXHAUSTED', QUOTA, { violations: [{ quotaId }] }, { retryDelay: '12s' });
const TPM = { type: 'tokens', code: 'rate_limit_exceeded' };

const of = (code: Failure['code'], remedy: RegExp, retryAfterMs?: number) => ({
  code,
  remedy: expect.stringMatching(remedy),
  retryAfterMs,
});
const waits = (ms?: number) => of('PROVIDER_RATE_LIMITED', /Wait/, ms);
const noCredit = of('PROVIDER_QUOTA_EXHAUSTED', /Add credit/);
const badKey = of('PROVIDER_AUTH_REQUIRED', /OPENAI_API_KEY/);
const tooLong = of('PROVIDER_UNSUPPORTED', /larger context/);
const filtered = of('PROVIDER_UNSUPPORTED', /another model/);
const noModel = of('PROVIDER_UNSUPPORTED_OPTION', /model's name/);
const down = of('PROVIDER_UNAVAILABLE', /is running/);

// prettier-ignore
const ERRORS: [string, number, unknown, object][] = [
  ['OpenAI, a spent quota', 429, openai(QUOTA, { type: 'insufficient_quota' }), noCredit],
  ['OpenAI, a spend limit', 429, openai('No.', { code: 'project_spend_limit_exceeded' }), noCredit],
  ['OpenAI, a long prompt', 400, openai('No.', { param: 'messages', code: 'context_length_exceeded' }), tooLong],
  ['OpenAI, no access to a model', 403, openai('No.', { code: 'model_not_found' }), noModel],
  ['OpenAI, a region', 403, openai('No.', { code: 'unsupported_country_region_territory' }), of('PROVIDER_UNSUPPORTED', /another provider/)],
  ['OpenAI, a large cap', 400, openai('max_tokens is too large: 99999.', { param: 'max_tokens' }), of('PROVIDER_UNSUPPORTED_OPTION', /Lower `max_output_tokens`/)],
  ['Azure, a filter', 400, openai('No.', { param: 'prompt', code: 'content_filter' }), filtered],
  ['Azure, a rate limit', 429, { error: { code: '429', message: 'Please retry after 6 seconds.' } }, waits(6000)],
  ['Anthropic, no credit', 400, anthropic('invalid_request_error', 'Your credit balance is too low.'), noCredit],
  ['Anthropic, a spend cap', 429, anthropic('rate_limit_error', 'No.', { details: { error_code: 'enforced_spend_limit_reached' } }), noCredit],
  ['Anthropic, a rate limit', 429, anthropic('rate_limit_error', 'Reduce the prompt length or the maximum tokens. See your usage limits.'), waits()],
  ['Anthropic, a long prompt', 400, anthropic('invalid_request_error', 'prompt is too long: 210000 tokens > 200000 maximum'), tooLong],
  ['Gemini, a minute', 429, gemini('GenerateRequestsPerMinutePerProjectPerModel'), waits(12_000)],
  ['Gemini, words only', 429, { error: { message: `${QUOTA} Please retry in 12.5s.` } }, waits(12_500)],
  ['Gemini, a day', 429, gemini('GenerateRequestsPerDayPerProjectPerModel'), of('PROVIDER_QUOTA_EXHAUSTED', /renewed/, 12_000)],
  ['Gemini, a key', 400, google(400, 'INVALID_ARGUMENT', 'No.', { reason: 'API_KEY_INVALID' }), badKey],
  ['OpenRouter, moderation', 403, { error: { code: 403, message: 'No.', metadata: { flagged_input: 'rate limit' } } }, filtered],
  ['OpenRouter, in a 200', 200, { error: { code: 402, message: 'No.' } }, noCredit],
  ["OpenRouter, a host's error", 502, { error: { code: 502, message: 'Provider returned error', metadata: { raw: JSON.stringify(openai('No.', { code: 'context_length_exceeded' })) } } }, tooLong],
  ['Groq, a minute', 429, openai('Limit 6000, Used 5034, Requested 1443. Please try again in 1m4.5s. See billing.', TPM), waits(64_500)],
  ['Groq, more than a minute allows', 413, openai('Request too large: Limit 6000, Requested 12328', TPM), of('PROVIDER_UNSUPPORTED', /Raise that limit/)],
  ['Mistral, a model', 400, { object: 'error', message: 'No.', type: 'invalid_model', code: '1500' }, noModel],
  ['DeepSeek, no credit', 402, openai('Insufficient Balance', { type: 'unknown_error', code: 'invalid_request_error' }), noCredit],
  ['xAI, a key', 400, { code: 'Client specified an invalid argument', error: 'Incorrect API key provided' }, badKey],
  ['xAI, no credit', 403, { code: 'permission-denied', error: 'Your team has used all available credits.' }, noCredit],
  ['vLLM, a long prompt', 400, { object: 'error', message: "This model's maximum context length is 4096 tokens.", type: 'BadRequestError', code: 400 }, tooLong],
  ['vLLM, no room for a reply', 400, { object: 'error', message: 'max_tokens must be at least 1, got -186.', type: 'BadRequestError', param: null, code: 400 }, tooLong],
  ['vLLM, a long prompt by its field', 400, openai("This model's maximum context length is 128000 tokens.", { type: 'BadRequestError', param: 'input_tokens', code: 400 }), tooLong],
  ['TGI, a long prompt', 422, { error: 'Input validation error: `inputs` tokens + `max_new_tokens` must be <= 4096. Given: 5000 `inputs` tokens', error_type: 'validation' }, tooLong],
  ['Anthropic, no room for a reply', 400, anthropic('invalid_request_error', 'input length and `max_tokens` exceed context limit: 190000 + 20000 > 200000'), tooLong],
  ['Moonshot, a long prompt', 400, openai('Invalid request: Your request exceeded model token limit: 131072'), tooLong],
  ['Alibaba, a long prompt', 400, openai('Range of input length should be [1, 30720]', { code: 'invalid_parameter_error' }), tooLong],
  ['Alibaba, no credit', 400, openai('Access denied.', { type: 'Arrearage', code: 'Arrearage' }), noCredit],
  ['Alibaba, a filter', 400, openai('No.', { code: 'data_inspection_failed' }), filtered],
  ['Groq, a long prompt', 400, openai('Please reduce the length of the messages or completion.', { param: 'messages' }), tooLong],
  ['OpenRouter, a day', 429, { error: { code: 429, message: 'Rate limit exceeded: free-models-per-day. Add 10 credits to unlock 1000 free model requests per day' } }, of('PROVIDER_QUOTA_EXHAUSTED', /renewed/)],
  ["OpenRouter, a key's limit", 403, { error: { code: 403, message: 'Key limit exceeded (total limit).' } }, noCredit],
  ['Azure, a day', 429, { error: { code: '429', message: 'Requests have exceeded token rate limit of your current OpenAI S0 pricing tier. Please retry after 86400 seconds.' } }, waits(86_400_000)],
  ['LM Studio, a long prompt', 400, { error: 'The initial prompt is greater than the context length' }, tooLong],
  ['LiteLLM, a budget', 400, openai('No.', { type: 'budget_exceeded', param: 'None', code: '400' }), noCredit],
  ["LiteLLM, a vendor's 429", 500, { error: { message: `litellm.APIError: ${JSON.stringify(anthropic('rate_limit_error', 'No.'))}`, code: '500' } }, waits()],
  ['Ollama, memory', 500, { error: 'model requires more system memory (9 GiB) than is available' }, of('PROVIDER_UNSUPPORTED', /smaller model/)],
  ['a gateway, a key in a 500', 500, anthropic('authentication_error', 'No.'), badKey],
  ['a gateway, an overload in a 400', 400, anthropic('overloaded_error', 'No.'), down],
  ['a gateway, a timeout', 504, 'The request took too long', down],
];

test.each(ERRORS)('%s', async (_, status, body, expected) => {
  let requests = 0;
  const url = await serve((_, response) => {
    requests++;
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  });
  const { failure } = await launch(agentAt(url, 'openai'), { schema: { type: 'object' } });
  expect(failure).toMatchObject(expected);
  expect(requests).toBe(1);
});

describe('a function agent that throws', () => {
  const error = (fields: object, message = 'No.') => Object.assign(new Error(message), fields);
  const after = { 'retry-after': '7' };
  const thrown = async (value: unknown) =>
    (await launch(functionAgent('f', () => Promise.reject(value as Error)))).failure;

  test.each([
    ["OpenAI's SDK", error({ status: 429, headers: new Headers(after) })],
    ['the AI SDK', error({ lastError: error({ statusCode: 429, responseHeaders: after }) })],
    [
      "Google's SDK",
      error({ status: 429 }, JSON.stringify({ error: { details: [{ retryDelay: '7s' }] } })),
    ],
    ['axios', error({ code: 'ERR_BAD_REQUEST', response: { status: 429, headers: after } })],
    ['fetch', new Response(null, { status: 429, headers: after })],
    ['its own', new Error('HTTP 429: try again in 7s')],
  ])('a 429 of %s backs off as long as it was told to', async (_, value) => {
    expect(await thrown(value)).toMatchObject({
      code: 'PROVIDER_RATE_LIMITED',
      retryAfterMs: 7000,
    });
  });

  test.each([
    ['PROVIDER_RATE_LIMITED', error({ status: 429, headers: new Headers() })],
    ['PROVIDER_QUOTA_EXHAUSTED', error({ status: 429, code: 'insufficient_quota' })],
    ['PROVIDER_AUTH_REQUIRED', error({ status: 401 })],
    ['PROVIDER_UNAVAILABLE', error({ cause: error({ code: 'ECONNRESET' }) })],
    [
      'PROVIDER_UNAVAILABLE',
      error({ name: 'InvalidArgumentError' }, 'Proxy Authentication Required (407)'),
    ],
    ['PROVIDER_TIMEOUT', error({ code: 'PROVIDER_TIMEOUT', status: 429 })],
    ['PROVIDER_EXIT', new TypeError('Cannot read line 429')],
  ])('is classed as %s', async (code, value) => {
    expect(await thrown(value)).toMatchObject({ code, retryAfterMs: undefined });
  });
});
