// The real programs meet their vendors' errors, and put them in their own words.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { it } from 'node:test';
import * as adapters from './dist/adapters.js';
import { CLIS } from './support/clis.js';
import { serve } from './support/loopback.js';
import { machine, writeFiles } from './support/machine.js';
import { take } from './support/turn.js';

const SPENT = {
  'anthropic-ratelimit-unified-status': 'rejected',
  'anthropic-ratelimit-unified-reset': '4000000000',
  'anthropic-ratelimit-unified-representative-claim': 'five_hour',
};
const CASES = [
  ['claude', 429, { type: 'rate_limit_error' }, 'PROVIDER_RATE_LIMITED', /not your usage limit/],
  ['claude', 429, { type: 'rate_limit_error' }, 'PROVIDER_QUOTA_EXHAUSTED', /resets/, SPENT],
  ['claude', 413, { type: 'request_too_large' }, 'PROVIDER_UNSUPPORTED', /does not fit/],
  ['codex', 503, { code: 'server_is_overloaded' }, 'PROVIDER_UNAVAILABLE', /at capacity/],
  ['codex', 400, { code: 'context_length_exceeded' }, 'PROVIDER_UNSUPPORTED', /ran out of room/],
  ['codex', 429, { type: 'usage_limit_reached' }, 'PROVIDER_QUOTA_EXHAUSTED', /spent/],
  ['opencode', 400, { code: 'context_length_exceeded' }, 'PROVIDER_UNSUPPORTED', /does not fit/],
  ['copilot', 402, { code: 'quota_exceeded' }, 'PROVIDER_QUOTA_EXHAUSTED', /spent/],
];

async function failureOf(name, { env, project }, more) {
  // A dummy subscription, since only a subscriber is told of a usage limit.
  const login = { ANTHROPIC_API_KEY: undefined, CLAUDE_CODE_OAUTH_TOKEN: 'dummy' };
  const all = { ...env, ...login, CLAUDE_CODE_MAX_RETRIES: '0', ...more };
  const agent = adapters[name]({ env: all, model: CLIS[name].model });
  return take(agent, { access: 'none', cwd: project, timeoutMs: 60_000 });
}

for (const [name, status, error, code, words, headers] of CASES) {
  it(`${name}: ${status} ${Object.values(error)} is ${code}`, async (test) => {
    const body = { type: 'error', error: { message: 'No.', ...error } };
    const user = machine(test, { [name]: await serve(test, () => [status, body, headers]) });
    if (name === 'codex') {
      const once = 'request_max_retries = 0\nstream_max_retries = 0\n';
      fs.appendFileSync(path.join(user.env.HOME, '.codex/config.toml'), once);
    }

    const { failure, log } = await failureOf(name, user);

    assert.equal(failure?.code, code, log);
    assert.match(failure.message, words);
  });
}

it('codex: a refresh token that was already used is a login failure', async (test) => {
  const url = await serve(test, () => [401, { error: { code: 'refresh_token_reused' } }]);
  const user = machine(test, { codex: url });
  const config = path.join(user.env.HOME, '.codex/config.toml');
  const text = fs
    .readFileSync(config, 'utf8')
    .replace(/^env_key.*/m, 'requires_openai_auth = true');
  const claims = Buffer.from('{"email":"test@example.invalid"}').toString('base64url');
  const tokens = {
    id_token: `e30.${claims}.x`,
    access_token: 'dummy',
    refresh_token: 'dummy',
    account_id: 'a',
  };
  writeFiles(user.env.HOME, {
    '.codex/config.toml': `chatgpt_base_url = "${url}"\n${text}stream_max_retries = 0\n`,
    '.codex/auth.json': JSON.stringify({ tokens, last_refresh: new Date() }),
  });

  const { failure, log } = await failureOf('codex', user, {
    CODEX_REFRESH_TOKEN_URL_OVERRIDE: url,
  });

  assert.equal(failure?.code, 'PROVIDER_AUTH_REQUIRED', log);
  assert.match(failure.message, /already used/, log);
});
