import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { describe, it } from 'node:test';
import { modelServer, say, sayJson } from './support/model-server.js';
import { userWith } from './support/plenum.js';

const ANSWER = { answer: 'In PostgreSQL.', claims: ['Jobs belong in PostgreSQL.'] };
const PANEL = ['panel', 'Where should jobs run?', '--no-compare', '--json'];

const answering = (request) =>
  request.prompt.includes('liveness check') ? say('PONG') : sayJson(request, ANSWER);

/** Takes away the keys and settings that aim a CLI at its scripted server. */
function logOut({ env }, variables, folders = []) {
  for (const name of variables) delete env[name];
  for (const name of folders) fs.rmSync(path.join(env.HOME, name), { recursive: true });
}

const answerers = (run) =>
  run.events.filter(({ event }) => event === 'turn_completed').map(({ agent }) => agent);

describe('the first command', () => {
  it('leaves out a Gemini CLI that has no login, and goes on', async (test) => {
    const user = await userWith(test, ['claude', 'gemini'], answering);
    logOut(user, ['GEMINI_API_KEY'], ['.gemini']);
    const run = await user.plenum(...PANEL);
    assert.deepEqual([run.code, answerers(run)], [0, ['claude']], run.log);
    assert.match(run.log, /Left out: gemini could not start: not logged in.*GEMINI_API_KEY/);
  });

  it('says how to log in to the only CLI, and starts nothing', async (test) => {
    const user = await userWith(test, ['claude'], answering);
    logOut(user, ['ANTHROPIC_API_KEY']);
    const run = await user.plenum('run', 'Add retries', '--yes', '--json');
    assert.deepEqual([run.code, run.events.at(-1).code], [1, 'PROVIDER_AUTH_REQUIRED'], run.log);
    assert.match(run.events.at(-1).next, /claude auth login/);
    assert.deepEqual(user.servers.claude.requests, []);
    assert.ok(!fs.existsSync(path.join(user.project, 'parley-deck')));
  });

  it('calls two models of a lone Claude Code', async (test) => {
    const user = await userWith(test, ['claude'], answering);
    const run = await user.plenum('run', 'Add retries', '--yes', '--max-calls', '1');
    const models = user.servers.claude.requests.map(({ body }) => JSON.parse(body).model).join();
    assert.ok(run.code === 3 && /opus/.test(models) && /sonnet/.test(models), models + run.log);
    assert.match(run.log, /one model family/);
  });

  it('names the free hosted model of an opencode that has no login', async (test) => {
    const user = await userWith(test, ['opencode'], answering);
    logOut(user, ['OPENCODE_CONFIG_CONTENT']);
    // Its hosted service is played by the scripted server, which sees the model that it picks.
    const options = { baseURL: `${user.servers.opencode.url}/v1` };
    user.env.OPENCODE_CONFIG_CONTENT = JSON.stringify({ provider: { opencode: { options } } });
    const run = await user.plenum('preflight');
    const { model } = JSON.parse(user.servers.opencode.requests[0].body);
    assert.match(run.log, new RegExp(`code to opencode/${model}\\b.*hosted by OpenCode Zen`));
  });

  it('works with nothing but a key', async (test) => {
    const user = await userWith(test, [], answering);
    const { url } = await modelServer(test, answering);
    Object.assign(user.env, { ANTHROPIC_API_KEY: 'dummy', ANTHROPIC_BASE_URL: url });
    const run = await user.plenum(...PANEL);
    assert.deepEqual([run.code, answerers(run)], [0, ['anthropic']], run.log);
    assert.match(run.log, /metered/);
  });
});
