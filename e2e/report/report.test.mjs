/* global document, getComputedStyle */
import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { demo, launch, report, run, scratch } from './support.mjs';

const reports = {};
const requests = [];
const server = http.createServer((request, response) => {
  requests.push(request.url);
  response.end();
});
let browser;
let origin;

before(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  origin = `http://127.0.0.1:${server.address().port}`;
  const project = demo('parley');
  run('git', ['clone', '--quiet', project, 'clone']);
  Object.assign(reports, {
    parley: report(project),
    clone: report(path.join(scratch, 'clone')),
    paused: report(demo('parley', 2)),
    council: report(demo('council')),
    decide: report(demo('decide')),
    untrusted: report(untrustedDeck()),
  });
  browser = await launch();
});

after(async () => {
  await browser?.close();
  server.close();
  fs.rmSync(scratch, { recursive: true, force: true });
});

/** A deck written by hand, with markup wherever a text of it can reach the page. */
function untrustedDeck() {
  const tags = `<img src="${origin}/tag"><script>fetch('${origin}/script')</script>`;
  const text = [
    `</div></details></style>${tags}`,
    `![pixel](${origin}/image) [link](javascript:alert(1)) <iframe src="${origin}/frame">`,
    `<meta http-equiv="refresh" content="0;url=${origin}/refresh">`,
    'long'.repeat(200),
    `| ${'wide | '.repeat(40)}\n|${':-:|'.repeat(40)}`,
  ].join('\n\n');
  const files = {
    '00-prompt.md': `---\nparticipants: [a, "<i>b"]\nnote: ${tags}\n---\n</title>${text}`,
    'round-01/a.md': text,
    'round-01/"><img src=x>.md': text,
    'consensus.md': `## Agreed decisions\n${text}\n## Signoffs\n### Signoff: a\nStatus: ❌ BLOCK\nNotes: ${text}`,
    'review/round-01/a.md': `## Findings\n### [MAJOR] ${text}`,
  };
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(scratch, 'untrusted/parley-deck/ideas/markup', name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, content);
  }
  return path.join(scratch, 'untrusted');
}

async function open(t, name, options) {
  const page = await browser.newPage(options);
  t.after(() => page.close());
  const seen = { urls: [], complaints: [] };
  page.on('request', (request) => seen.urls.push(request.url()));
  page.on('console', (message) => seen.complaints.push(message.text()));
  await page.goto(reports[name]);
  const text = async (selector) => (await page.innerText(selector)).replace(/\s+/g, ' ');
  return { page, seen, text };
}

const unfold = (page) => page.$$eval('details', (all) => all.forEach((it) => (it.open = true)));

for (const name of ['parley', 'clone', 'paused', 'council', 'decide', 'untrusted']) {
  test(`${name}: fits a phone, loads nothing, and names no path of this machine`, async (t) => {
    const { page, seen } = await open(t, name, { viewport: { width: 360, height: 740 } });
    await unfold(page);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    assert.deepEqual(seen, { urls: [reports[name]], complaints: [] });
    const order = await page.$$eval('section', (all) => all.map(({ id }) => id).join(' '));
    assert.match(order, /^outcome dissent chart timeline positions (findings )?usage artifacts$/);
    assert.ok(!(await page.content()).includes(scratch));
  });
}

test('an idea reads without scripts, and a block leads to its artifact', async (t) => {
  const { page, text } = await open(t, 'parley', { javaScriptEnabled: false });
  assert.match(await text('header'), /agents in this run are scripted/);
  assert.match(await text('#outcome'), /Complete Built on feature\/retry-policy .* passed/);
  assert.match(await text('#dissent'), /None is on record.*scripted-c blocks/);
  assert.match(await text('#usage'), /Total \d+ unknown unknown unknown/);
  assert.equal(await page.locator('.skips').count(), 0, 'every step is a transition');

  await page.click('#positions .changed.against');
  assert.match(await text('.artifact[open]'), /consensus-aborted.*BLOCK/);
});

test('a fresh clone tells the same course as the checkout that ran it', async (t) => {
  const [original, clone] = [await open(t, 'parley'), await open(t, 'clone')];
  for (const part of ['.verdict', '#chart', '#positions', '#findings', '#usage', '#artifacts']) {
    assert.equal(await clone.text(part), await original.text(part));
  }
});

test('a paused round is on the timeline, and its texts stay sealed', async (t) => {
  const { page, text } = await open(t, 'paused');
  assert.match(await text('#outcome'), /Paused: round 1/);
  assert.equal(await page.locator('#timeline rect').count(), 2);
  assert.doesNotMatch(await text('#artifacts'), /round-01/);
});

test('a council and a decision end in their final states, by transitions alone', async (t) => {
  for (const [name, state] of Object.entries({ council: 'consensus', decide: 'converged' })) {
    const { page } = await open(t, name);
    assert.equal(await page.textContent('.current'), state);
    assert.equal(await page.locator('.skips').count(), 0);
    assert.ok((await page.locator('#positions .changed').count()) > 0);
  }
});

test('text is legible in light and in dark', async (t) => {
  const luminance = (colour) => {
    const [r, g, b] = colour.match(/\d+/g).map((it) => ((it / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  for (const colorScheme of ['light', 'dark']) {
    const { page } = await open(t, 'parley', { colorScheme });
    const pairs = await page.$$eval('body, .chip, .notice', (all) =>
      all.map((it) => getComputedStyle(it)).map((it) => [it.color, it.backgroundColor]),
    );
    const levels = pairs.map((pair) => pair.map(luminance));
    assert.equal(levels[0][0] > levels[0][1], colorScheme === 'dark');
    for (const level of levels) assert.ok(Math.max(...level) / Math.min(...level) >= 4.5);
  }
});

test('markup in a deck stays text, even with the policy switched off', async (t) => {
  const { page, text } = await open(t, 'untrusted', { bypassCSP: true });
  await unfold(page);
  const active = 'body :is(script, img, iframe, meta, style, i, [style], a:not([href^="#"]))';
  assert.equal(await page.locator(active).count(), 0);
  for (const part of ['h1', '#outcome', '#dissent', '#findings', '#artifacts']) {
    assert.match(await text(part), /<img src=/);
  }
  assert.deepEqual(requests, []);
});

test('the policy stops an image that the page is made to hold', async (t) => {
  for (const bypassCSP of [false, true]) {
    const { page } = await open(t, 'parley', { bypassCSP });
    await page.evaluate(async (src) => {
      const image = Object.assign(document.createElement('img'), { src });
      await image.decode().catch(() => undefined);
    }, `${origin}/added`);
    assert.deepEqual(requests.splice(0), bypassCSP ? ['/added'] : []);
  }
});
