import assert from 'node:assert/strict';
import net from 'node:net';
import { before, test } from 'node:test';
import { startOllama } from './support/servers.js';
import { ask, configure, GOAL_CHECK, plenum, post } from './support/turns.js';

const HOST = '127.0.0.1:11434';
const ollama = { provider: 'ollama' };
const words = (count) => 'word '.repeat(count);
let log;

before(async () => {
  log = await startOllama(HOST, {
    tiny: { context: 32_768 },
    small: { context: 2048 },
    talker: { context: 2048, stops: false },
  });
});

test('a prompt beyond the default context is read whole', async () => {
  const { text, usage } = await ask(ollama, { prompt: words(1200) });
  assert.equal(text, 'PONG');
  assert.ok(usage.inputTokens > 6000, `it read ${usage.inputTokens}`);
  assert.doesNotMatch(log(), /truncating input/);
});

test('a prompt with more tokens than expected gets a larger context', async () => {
  const { text, usage } = await ask({ ...ollama, maxOutputTokens: 50 }, { prompt: words(1000) });
  assert.equal(text, 'PONG');
  assert.ok(usage.inputTokens > 5000);
});

test('a prompt beyond the model fails', async () => {
  const { text, failure } = await ask({ ...ollama, model: 'small' }, { prompt: words(9000) });
  assert.deepEqual([text, failure.code], ['', 'PROVIDER_UNSUPPORTED']);
  assert.match(failure.message, /too long for small/);
});

test('at a port that does not give it away, Ollama cuts the prompt, and the reply does not count', async (t) => {
  const relay = net.createServer((socket) => {
    socket.pipe(net.connect(11434, '127.0.0.1')).pipe(socket);
    t.after(() => socket.destroy());
  });
  relay.listen(8080).unref();
  const { text, failure } = await ask(
    { baseUrl: 'http://127.0.0.1:8080/v1' },
    { prompt: words(4000) },
  );
  assert.equal(text, '');
  assert.match(failure.message, /cut the prompt: it read 4096 tokens/);
  assert.match(log(), /truncating input/);
});

test('a reply that meets the cap, or the end of the context, does not count', async () => {
  const talker = { ...ollama, model: 'talker' };
  const capped = await ask({ ...talker, maxOutputTokens: 5 });
  assert.match(capped.failure.message, /cut off by the token limit, at 5 tokens/);
  // Ollama breaks off after 30 repeats of a token, so this leaves room for fewer.
  const full = await ask(talker, { prompt: words(405) });
  assert.deepEqual([full.text, full.failure.code], ['', 'PROVIDER_TRUNCATED']);
});

test("the goal check's schema crashes Ollama, and works without its bounds", async () => {
  const messages = [{ role: 'user', content: 'Hello?' }];
  const { text } = await ask(ollama, { schema: GOAL_CHECK });
  assert.deepEqual(Object.keys(JSON.parse(text)).sort(), ['reason', 'verdict']);
  const request = { model: 'small', messages, format: GOAL_CHECK, stream: false };
  assert.equal((await post(`http://${HOST}/api/chat`, request)).status, 500);
});

test('a model that is not there is to be pulled', async () => {
  const { failure } = await ask({ ...ollama, model: 'absent' });
  assert.match(failure.remedy, /ollama pull absent/);
});

test('the command runs a panel, and warns of an effort that the model refuses', async () => {
  configure(
    '[agents.keen]',
    'base_url = "http://127.0.0.1:11434"',
    'model = "tiny"',
    'effort = "high"',
  );
  const { code, output } = await plenum([
    'panel',
    'word '.repeat(900),
    '--agents',
    'ollama:tiny,keen',
  ]);
  assert.equal(code, 0, output);
  assert.match(output, /refuses the effort that you set/);
});
