import assert from 'node:assert/strict';
import { before, test } from 'node:test';
import { startLlamaCpp } from './support/servers.js';
import { ask, configure, GOAL_CHECK, plenum } from './support/turns.js';

const KEY = 'dummy-key-0123456789';
const keyed = { baseUrl: 'http://127.0.0.1:8080/v1', apiKeyEnv: 'KEY', env: { KEY } };
const talker = { baseUrl: 'http://127.0.0.1:8081/v1' };

before(async () => {
  await startLlamaCpp(8080, { context: 2048 }, '--api-key', KEY);
  await startLlamaCpp(8081, { context: 2048, stops: false });
});

for (const provider of ['openai-compatible', 'anthropic']) {
  test(`${provider}: a reply comes with its tokens`, async () => {
    const { text, usage } = await ask({ ...keyed, provider });
    assert.deepEqual([text, usage.outputTokens], ['PONG', 2]);
  });

  test(`${provider}: a wrong key is named`, async () => {
    const { failure } = await ask({ ...keyed, provider, env: { KEY: 'another-dummy-key' } });
    assert.equal(failure.code, 'PROVIDER_AUTH_REQUIRED');
    assert.match(failure.remedy, /Set KEY/);
  });

  test(`${provider}: a prompt beyond the context fails`, async () => {
    const { failure } = await ask({ ...keyed, provider }, { prompt: 'word '.repeat(1000) });
    assert.match(failure.message, /the prompt is too long/);
  });

  test(`${provider}: a reply that meets the cap, or the end of the context, does not count`, async () => {
    const capped = await ask({ ...talker, provider, maxOutputTokens: 5 });
    assert.match(capped.failure.message, /cut off by the token limit, at 5 tokens/);
    const full = await ask({ ...talker, provider }, { prompt: 'word '.repeat(400) });
    assert.deepEqual([full.text, full.failure.code], ['', 'PROVIDER_TRUNCATED']);
  });
}

test("the goal check's schema becomes a grammar", async () => {
  const { text } = await ask(keyed, { schema: GOAL_CHECK });
  assert.deepEqual(Object.keys(JSON.parse(text)).sort(), ['reason', 'verdict']);
});

test("agents.toml caps a model that is not Claude on Anthropic's API, and a cut reply says so", async () => {
  configure('[agents.anthropic]', 'max_output_tokens = 7');
  const args = ['panel', 'Why?', '--agents', 'anthropic:a,anthropic:b'];
  const { code, output } = await plenum(args, { ANTHROPIC_BASE_URL: talker.baseUrl });
  assert.equal(code, 3, output);
  assert.match(output, /at 7 tokens.*Raise `max_output_tokens`/);
});
