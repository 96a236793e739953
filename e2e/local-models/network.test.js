// A real proxy and Node's real client, in front of a scripted model.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { home, startProxy } from './support/servers.js';
import { ask, plenum } from './support/turns.js';

/** `run` gives this address to the loopback device. */
const HOST = '192.0.2.1';
const PROXY = 'http://me:dummy-password@127.0.0.1:3128';
const [key, cert] = ['key.pem', 'cert.pem'].map((name) => path.join(home, name));
const servers = [];
let log;

async function model(request, response) {
  const silence = () => sleep(request.url.startsWith('/slow') ? 2500 : 0);
  await silence();
  response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
  await silence();
  const content = JSON.stringify({ answer: 'Scripted.', claims: ['Scripted.'] });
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

function askWith(env, baseUrl) {
  return proxied(async () => {
    Object.assign(process.env, env);
    const { text, failure } = await ask({ baseUrl });
    for (const name of Object.keys(env)) delete process.env[name];
    assert.match(text, /Scripted/, failure?.message);
  });
}

test('HTTP_PROXY is used, but not for NO_PROXY or this machine', async () => {
  const [url, env] = [`http://${HOST}:8000/v1`, { HTTP_PROXY: PROXY }];
  assert.deepEqual(await askWith(env, url), [`POST ${url}/chat/completions`]);
  for (const NO_PROXY of [HOST, `${HOST}:8000`, 'a.test, 192.0.2.0/24', '*'])
    assert.deepEqual(await askWith({ ...env, NO_PROXY }, url), [], NO_PROXY);
  assert.deepEqual(await askWith(env, 'http://localhost:8000/v1'), []);
  assert.deepEqual(await askWith({ HTTPS_PROXY: PROXY }, url), []);
});

test('the command tunnels to a model through HTTPS_PROXY', async () => {
  const env = {
    HTTPS_PROXY: PROXY,
    NODE_EXTRA_CA_CERTS: cert,
    OPENAI_BASE_URL: `https://${HOST}:8443/v1`,
  };
  const asked = await proxied(async () => {
    const { output } = await plenum(['panel', 'Why?', '--agents', 'openai:a,openai:b'], env);
    console.log(output);
    assert.match(output, /Scripted/);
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
