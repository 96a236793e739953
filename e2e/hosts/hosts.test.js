import assert from 'node:assert/strict';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { chromium } from 'playwright-core';
import { bundle, inProject, project, run } from './project.js';

const workerd = createRequire(import.meta.url)('workerd').default;
const node = (...args) => JSON.parse(run(process.execPath, args));

const DELIBERATED = {
  decide: ['converged', 'Use Postgres.'],
  models: 'impasse',
  council: ['paused', 'consensus', ['Ship it on Monday.']],
  // As many as a council takes that never pauses.
  calls: 11,
};

const lacks = (user, ability) =>
  `HOST_LACKS: ${user} needs "${ability}", which the memory host lacks.`;
const REFUSALS = {
  cwd: lacks('`cwd`', 'directories'),
  runDir: lacks('`runDir`', 'directories'),
  output: lacks('`output`', 'files'),
  context: lacks('A path in `context`', 'files'),
  worker: lacks('The agent worker, which works among files,', 'projects'),
};
const PORTABLE = {
  ofNode: [],
  deliberated: DELIBERATED,
  refused: { decide: REFUSALS, council: REFUSALS, parley: lacks('Parley', 'decks'), calls: 0 },
};

test('in Chromium, on a page that may neither evaluate text nor connect', async (t) => {
  const script = await bundle('portable.js', { platform: 'browser', globalName: 'program' });
  assert.ok(!/gray-matter|js-yaml|["']node:/.test(script));
  fs.writeFileSync(inProject('page.js'), `${script}\nglobalThis.reported = program.report();`);
  fs.writeFileSync(
    inProject('page.html'),
    `<!doctype html><meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src file:">
    <script src="page.js"></script>`,
  );
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    env: { PATH: process.env.PATH, HOME: project },
    args: ['--disable-gpu', '--host-resolver-rules=MAP * ~NOTFOUND'],
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  await page.goto(`file://${inProject('page.html')}`);
  const reported = await page.evaluate(() => globalThis.reported);
  assert.deepEqual(errors, []);
  assert.deepEqual(JSON.parse(reported), PORTABLE);
});

test('in workerd, without nodejs_compat and without a network', async () => {
  // A tool that builds for workers may set `node` as well.
  const conditions = ['workerd', 'node'];
  const script = await bundle('portable.js', { platform: 'browser', format: 'esm', conditions });
  fs.writeFileSync(inProject('worker.js'), script);
  fs.writeFileSync(
    inProject('worker.capnp'),
    `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (services = [
      (name = "main", worker = (
        compatibilityDate = "2025-01-01",
        modules = [(name = "worker.js", esModule = embed "worker.js")],
      )),
      (name = "internet", network = (allow = [])),
    ]);`,
  );
  const printed = run(workerd, ['test', 'worker.capnp']);
  assert.deepEqual(JSON.parse(/^\{.*\}$/m.exec(printed)?.[0] ?? printed), PORTABLE);
});

test('in a CommonJS bundle on Node, in memory and with a run directory', async () => {
  const script = await bundle('on-node.js', { platform: 'node', format: 'cjs' });
  fs.writeFileSync(inProject('bundle.cjs'), script);
  assert.deepEqual(node('bundle.cjs'), DELIBERATED);
  assert.deepEqual(node('bundle.cjs', 'runs'), DELIBERATED);
  const journal = fs.readFileSync(inProject('runs/council/journal.jsonl'), 'utf8');
  assert.equal(journal.match(/"turn\.accepted"/g).length, DELIBERATED.calls);
});

test('`require` gives the entries for Node', () => {
  const script = `console.log(JSON.stringify([
    typeof require('plenum').council,
    require('plenum').memoryHost.name,
    require('plenum/adapters').nodeHost.name,
    typeof require('plenum/testing').journalContract,
  ]))`;
  const given = node('--input-type=commonjs', '-e', script);
  assert.deepEqual(given, ['function', 'memory', 'Node', 'function']);
});

test('importing the package and running a protocol change no global', () => {
  const none = { importing: [], inMemory: [], onDisk: [] };
  assert.deepEqual(node('globals.js'), { ...none, control: ['globalThis.changed'] });
});
