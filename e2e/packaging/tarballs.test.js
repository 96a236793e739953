import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import vm from 'node:vm';
import { build } from 'esbuild';
import {
  assertDemoFinished,
  assertDemoRuns,
  assertLibraryWorks,
  install,
  NEWEST,
} from './consumer.js';
import { checkout, folder, npmAlone, once, origin, run } from './support.js';

const read = (...parts) => fs.readFileSync(path.join(...parts), 'utf8');
const tool = (name) => path.join(import.meta.dirname, 'node_modules/.bin', name);
const filesIn = (dir) => fs.readdirSync(dir).map((name) => path.join(dir, name));

const clone = once(() => {
  const dir = folder('clone');
  run(dir, 'git', ['clone', '--quiet', origin(), '.']);
  assertDemoFinished(npmAlone(dir, ['start', '--', 'demo', '--json']));
  return dir;
});

const tarball = once(() => {
  run(clone(), 'npm', ['pack', '--pack-destination', folder('root-tarball')]);
  return filesIn(folder('root-tarball'))[0];
});

const workspaceTarballs = once(() => {
  const pack = ['--filter', './packages/*', 'pack', '--pack-destination', folder('tarballs')];
  const [pnpm] = /pnpm@[\d.]+/.exec(read(checkout, 'scripts/install.mjs'));
  run(clone(), 'npx', ['--yes', pnpm, '--recursive', ...pack]);
  return filesIn(folder('tarballs'));
});

const fromTarball = once(() => install('from-tarball', [tarball(), ...NEWEST]));

test('a fresh clone runs the demo with `npm start`', () => void clone());

test('from a tarball, the bin and the library work, and bring nothing but xstate', () => {
  const dir = fromTarball();
  assertDemoRuns(path.join(dir, 'node_modules/.bin/plenum'));
  assertLibraryWorks(dir);
  const installed = fs.readdirSync(path.join(dir, 'node_modules')).filter((it) => it[0] !== '.');
  assert.deepEqual(installed.sort(), ['@types', 'plenum', 'typescript', 'undici-types', 'xstate']);
  const notices = read(dir, 'node_modules/plenum/dist/THIRD-PARTY-NOTICES.txt');
  assert.match(notices, /^commander [\d.]+ \(MIT\)\n\n[^]{0,100}Copyright/m);
});

test('the tarball has the manual, and every file that it links to', () => {
  const plenum = path.join(fromTarball(), 'node_modules/plenum');
  const pages = run(checkout, 'git', ['ls-files', 'README.md', 'docs/*.md']).trim().split('\n');
  const targets = pages.flatMap((page) =>
    [...read(plenum, page).matchAll(/\]\(([\w./-]+)[#)]/g)].map(([, link]) =>
      path.join(path.dirname(page), link),
    ),
  );
  assert.ok(targets.includes('docs/api/README.md'));
  assert.deepEqual(
    targets.filter((file) => !fs.existsSync(path.join(plenum, file))),
    [],
  );
});

test('from the three workspace tarballs, the bin and the library work', () => {
  assert.equal(workspaceTarballs().length, 3);
  const dir = install('from-workspace', [...workspaceTarballs(), ...NEWEST]);
  assertDemoRuns(path.join(dir, 'node_modules/.bin/plenum'));
  const entries = {
    plenum: '@plenum/adapters/library',
    'plenum/machines': '@plenum/core/machines',
    'plenum/text': '@plenum/core/text',
    'plenum/adapters': '@plenum/adapters',
    'plenum/testing': '@plenum/adapters/testing',
  };
  assertLibraryWorks(dir, (entry) => entries[entry]);
});

test('publint and are-the-types-wrong find nothing in any tarball', () => {
  for (const file of [tarball(), ...workspaceTarballs()]) {
    run(checkout, tool('publint'), ['run', '--strict', file]);
    if (file.includes('plenum-cli')) continue; // It has a bin, and nothing to import.
    run(checkout, tool('attw'), ['--profile', 'esm-only', '--no-definitely-typed', file]);
  }
});

test('plenum/machines bundles for a browser with only xstate, and runs a council', async () => {
  const { outputFiles, metafile } = await build({
    absWorkingDir: fromTarball(),
    stdin: {
      contents: read(checkout, 'examples/orchestrator.ts'),
      loader: 'ts',
      resolveDir: fromTarball(),
    },
    bundle: true,
    platform: 'browser',
    write: false,
    metafile: true,
  });
  const { imports } = metafile.inputs['node_modules/plenum/dist/lib/machines.js'];
  assert.deepEqual([...new Set(imports.map(({ original }) => original))], ['xstate']);

  const lines = [];
  const console = { log: (line) => lines.push(line) };
  vm.runInNewContext(
    outputFiles[0].text,
    { console },
    { contextCodeGeneration: { strings: false } },
  );
  assert.equal(lines.at(-1), 'Scripted consensus in round 3.');
});

test('no page installs Plenum by a registry name', () => {
  const pages = run(checkout, 'git', ['ls-files', '*.md', '*.yml']).trim().split('\n');
  const byName = /\b(npm (i|install)|(pnpm|yarn) add)( -\S+)* @?plenum\b/;
  assert.deepEqual(
    pages.filter((page) => byName.test(read(checkout, page))),
    [],
  );
});
