/* global document */
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { after, before, test } from 'node:test';
import { chromium } from 'playwright-core';

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'plenum-service-'));
const HTML = '<img src=x onerror=alert(1)><b>Ship</b> on Friday?';
let [server, origin, browser] = [];

/** Starts the service as `npm run service` does. With no PATH, it can find no agent CLI. */
async function start(PORT = '0') {
  server = spawn(process.execPath, ['--import', 'tsx', 'service/main.ts'], {
    cwd: path.join(import.meta.dirname, '../../examples'),
    env: { PORT, DATA_DIR: path.join(scratch, 'data') },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  for await (const line of createInterface(server.stdout)) {
    [, origin] = /^Open (\S+)\. The agents are scripted\.$/.exec(line);
    return;
  }
  assert.fail('The service did not start.');
}

async function kill() {
  if (server.kill('SIGKILL')) await once(server, 'exit');
}

async function call(url, { body, ...options } = {}) {
  const [response] = await once(http.request(origin + url, options).end(body), 'response');
  response.destroy();
  return response.statusCode;
}

before(async () => {
  await start();
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    env: { PATH: process.env.PATH, HOME: scratch },
    args: ['--disable-gpu', '--disable-background-networking', '--disable-component-update'],
  });
});

after(async () => {
  await browser?.close();
  await kill();
  fs.rmSync(scratch, { recursive: true, force: true });
});

test('a council is watched through a reload, a crash and a pause to its end', async () => {
  const page = await browser.newPage({ viewport: { width: 1100, height: 900 } });
  page.setDefaultTimeout(60_000);
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  const accepted = page.locator('article:not(.writing)');
  const shoot = (name) =>
    process.env.SCREENSHOTS &&
    page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });

  await page.goto(origin);
  await page.getByText('These agents are scripted').waitFor();
  await page.getByLabel('Topic').fill(HTML);
  await page.getByRole('button', { name: 'Start' }).click();
  await page.locator('.writing p:not(:empty)').first().waitFor();
  await shoot('writing');

  await accepted.nth(2).waitFor();
  await page.reload();
  await page.locator('#round-2 .writing').first().waitFor();
  await accepted.nth(3).waitFor();
  const round1 = await page.locator('#round-1').innerText();
  assert.equal(round1.split(HTML).length - 1, 3);

  // The page stays open, and must find its way back by itself.
  await kill();
  await start(new URL(origin).port);
  await page.getByText('reached its limit at round 2').waitFor();
  assert.equal(await page.locator('#round-1').innerText(), round1);
  await page.getByText('Nobody is named to watch the trial.').waitFor();
  await shoot('paused');

  // A restart is no answer to the pause.
  await kill();
  await start(new URL(origin).port);
  await page.reload();
  await page.getByLabel('Direction').fill('Support watches it. <i>All</i> week.');
  await page.getByRole('button', { name: 'Go on' }).click();
  await page.locator('#outcome').getByText('Try it on a small share').waitFor();
  await page.locator('#round-3 article:not(.writing)').nth(2).waitFor();
  await page.getByText('Support watches it. <i>All</i> week.').waitFor();
  const seats = await page.locator('#round-1 h3').allInnerTexts();
  assert.match(seats.join(), /^Builder.*Customer.*Operator.*Facilitator/);
  await shoot('agreed');

  const id = new URL(page.url()).hash.slice(1);
  const { usage } = await (await fetch(`${origin}/runs/${id}`)).json();
  // One card for each call, and one for the user's answer.
  assert.equal(await accepted.count(), usage.calls + 1);
  assert.equal(await page.evaluate(() => document.querySelectorAll('img, b, i').length), 0);
  assert.deepEqual(problems, []);

  const ids = async (headers) =>
    (await (await fetch(`${origin}/runs/${id}/events`, { headers })).text()).match(
      /(?<=^id: ).+/gm,
    );
  const all = await ids();
  assert.deepEqual(await ids({ 'last-event-id': all[4] }), all.slice(5));
  assert.equal(await call(`/runs/${id}/events`, { headers: { 'last-event-id': all.at(-1) } }), 204);
  assert.equal(await call(`/runs/${id}/events`, { headers: { 'last-event-id': 'soon' } }), 400);
});

test('requests from other origins are refused', async () => {
  const { port } = new URL(origin);
  for (const headers of [
    { origin: 'http://127.0.0.1:1' },
    { origin: 'null' },
    { 'sec-fetch-site': 'cross-site' },
    { 'sec-fetch-site': 'same-site' },
    { host: `other.test:${port}`, origin: `http://other.test:${port}` },
  ]) {
    assert.equal(await call('/runs', { method: 'POST', headers, body: 'Ship?' }), 403);
    assert.equal(await call('/', { headers }), 403);
  }
});

test('bad input is refused, and the service goes on', async () => {
  assert.equal(await call('/runs', { method: 'POST', body: ' ' }), 400);
  assert.equal(await call('/runs', { method: 'POST', body: 'x'.repeat(70_000) }), 413);
  assert.equal(await call('/runs/unknown'), 404);
  assert.equal(await call('/runs/unknown/events'), 404);
  assert.equal(await call('/main.ts'), 404);
  assert.equal(await call('/'), 200);
});
