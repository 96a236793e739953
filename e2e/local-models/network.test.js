// A real proxy and Node's real client, in front of a scripted model and forge.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { after, before, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { env, home, startProxy } from './support/servers.js';
import { ask, plenum } from './support/turns.js';

/** `run` gives this address to the loopback device. */
const HOST = '192.0.2.1';
const PROXY = 'http://me:dummy-password@127.0.0.1:3128';
const [key, cert] = ['key.pem', 'cert.pem'].map((name) => path.join(home, name));
const servers = [];
let log;

async function model(request, response) {
  if (request.url.startsWith('/api/'))
    return response.writeHead(400).end('{"message":"Scripted refusal"}');
  const isComparing = (await text(request)).includes('groups');
  const answer = { answer: 'Scripted.', claims: ['Scripted.'] };
  const comparison = {
    summary: 'Scripted.',
    groups: [{ text: 'Scripted.', from: ['c1', 'c2'], against: null }],
  };
  const silence = () => sleep(request.url.startsWith('/slow') ? 2500 : 0);
  await silence();
  response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
  await silence();
  const content = JSON.stringify(isComparing ? comparison : answer);
  response.end(
    `data: ${JSON.stringify({ choices: [{ delta: { content } }] })}\n\ndata: [DONE]\n\n`,
  );
}

before(async () => {
  const subject = `-subj /CN=test -addext subjectAltName=IP:${HOST} -keyout ${key} -out ${cert}`;
  execFileSync('openssl', `req -x509 -nodes -newkey rsa:2048 ${subject}`.split(' '), {
    stdio: 'pipe',
  });
  const tls = { key: fs.readFileSync(key), cert: fs.readFileSync(cert) };
  servers.push(http.createServer(model).listen(8000), https.createServer(tls, model).listen(8443));
  log = await startProxy(3128, 'BasicAuth me dummy-password', 'ConnectPort 8443');
});
after(() => servers.forEach((server) => server.close().closeAllConnections()));

/** Resolves to what the proxy was asked for while `work` ran. */
async function proxied(work) {
  const start = log().length;
  await work();
  await sleep(100);
  return [
    ...log()
      .slice(start)
      .matchAll(/Request \(.*\): (\S+ \S+)/g),
  ].map((match) => match[1]);
}

function askWith(variables, baseUrl) {
  return proxied(async () => {
    Object.assign(process.env, variables);
    const result = await ask({ baseUrl });
    for (const name of Object.keys(variables)) delete process.env[name];
    assert.match(result.text, /Scripted/, result.failure?.message);
  });
}

test('HTTP_PROXY is used, but not for NO_PROXY or this machine', async () => {
  const [url, plain] = [`http://${HOST}:8000/v1`, { HTTP_PROXY: PROXY }];
  assert.deepEqual(await askWith(plain, url), [`POST ${url}/chat/completions`]);
  for (const NO_PROXY of [HOST, `${HOST}:8000`, 'a.test, 192.0.2.0/24', '*'])
    assert.deepEqual(await askWith({ ...plain, NO_PROXY }, url), [], NO_PROXY);
  assert.deepEqual(await askWith(plain, 'http://localhost:8000/v1'), []);
  assert.deepEqual(await askWith({ HTTPS_PROXY: PROXY }, url), []);
});

test('the command reaches a forge through HTTPS_PROXY', async () => {
  const git = (line) => execFileSync('git', line.split(' '), { cwd: home, env, stdio: 'pipe' });
  git('init -q');
  git('-c user.name=Test -c user.email=test@example.test commit -q --allow-empty -m Start');
  git(`remote add origin https://${HOST}:8443/team/project.git`);
  const forge = { GITLAB_HOST: `https://${HOST}:8443`, GITLAB_TOKEN: 'dummy-token-0123456789' };
  const asked = await proxied(async () => {
    const args = ['review', '--pr', '1', '--agents', 'manual,manual'];
    const { output } = await plenum(args, {
      ...forge,
      HTTPS_PROXY: PROXY,
      NODE_EXTRA_CA_CERTS: cert,
    });
    assert.match(output, /Scripted refusal/);
  });
  assert.deepEqual(new Set(asked), new Set([`CONNECT ${HOST}:8443`]));
});

test('the command tunnels to a model through HTTPS_PROXY', async () => {
  const variables = {
    HTTPS_PROXY: PROXY,
    NODE_EXTRA_CA_CERTS: cert,
    OPENAI_BASE_URL: `https://${HOST}:8443/v1`,
  };
  const asked = await proxied(async () => {
    const { code, output } = await plenum(
      ['panel', 'Why?', '--agents', 'openai:a,openai:b'],
      variables,
    );
    assert.equal(code, 0, output);
    assert.doesNotMatch(output, /dummy-password/);
  });
  assert.deepEqual(new Set(asked), new Set([`CONNECT ${HOST}:8443`]));
});

test("only the turn's timeout ends a silence, before the headers or after them", async () => {
  // Node's own kind of client, with its limits of 300 s made short enough to wait for.
  const slot = Symbol.for('undici.globalDispatcher.1');
  const baseUrl = 'http://127.0.0.1:8000/slow';
  await fetch('http://127.0.0.1:8000/');
  globalThis[slot] = new globalThis[slot].constructor({ headersTimeout: 200, bodyTimeout: 200 });

  const [plain, patient, hasty] = await Promise.all([
    fetch(baseUrl).catch((error) => error.cause.code),
    ask({ baseUrl }),
    ask({ baseUrl }, { timeoutMs: 500 }),
  ]);
  assert.equal(plain, 'UND_ERR_HEADERS_TIMEOUT');
  assert.match(patient.text, /Scripted/);
  assert.equal(hasty.failure.code, 'PROVIDER_TIMEOUT');
});
