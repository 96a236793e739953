import { spawnSync } from 'node:child_process';
import { expect, it } from '@jest/globals';
import {
  scratchFolder,
  scratchRepository,
} from '../../packages/adapters/test/support/repository.js';
import { contentOf, expectRefusal, lines, PNG, reviewed } from './support.js';

const BEFORE = { 'src/a b.js': `${lines('a', 3)}\nend\n`, 'gone.js': 'gone\n' };
const AFTER = { 'src/a b.js': `${lines('a', 3)}\nEND\n`, 'new é.js': 'new\n' };
const LISTING = ['gone.js', 'new é.js', 'src/a b.js'];

function gitOutput(...args: string[]): string {
  const project = scratchRepository(BEFORE);
  project.remove('gone.js');
  project.commit(AFTER, 'Shout\n\n- one\n-- two\n+ three');
  return `${project.git(...args)}\n`;
}

function plainDiff(...args: string[]): string {
  const folder = scratchFolder();
  folder.at('old').write(BEFORE);
  folder.at('new').write(AFTER);
  return spawnSync('diff', args, { cwd: folder.root, env: folder.env, encoding: 'utf8' }).stdout;
}

const SPELLINGS: Record<string, () => string> = {
  'git diff': () => gitOutput('diff', 'HEAD~'),
  'no prefix': () => gitOutput('diff', '--no-prefix', 'HEAD~'),
  'other prefixes': () => gitOutput('-c', 'diff.mnemonicPrefix=true', 'diff', 'HEAD~'),
  'no context': () => gitOutput('diff', '-U0', 'HEAD~'),
  CRLF: () => gitOutput('diff', 'HEAD~').replaceAll('\n', '\r\n'),
  'trimmed lines': () => gitOutput('diff', 'HEAD~').replaceAll('\n \n', '\n\n').trimEnd(),
  'a mail': () => gitOutput('format-patch', '--stdout', '-1'),
  'diff -ruN': () => plainDiff('-ruN', 'old', 'new'),
};

it.each(Object.keys(SPELLINGS))('reads a diff, with and without a repository: %s', async (name) => {
  const diff = SPELLINGS[name]();
  const project = scratchRepository(BEFORE);
  const applied = await reviewed(project, { diff });
  expect([applied.listing, await applied.view('head')]).toEqual([LISTING, AFTER]);

  const alone = await reviewed(scratchFolder(), { diff });
  expect([alone.listing.sort(), alone.subject.views]).toEqual([LISTING, undefined]);
  expect(alone.prompt).toMatch(/5 -end\r?\n {4}5 \+END/);
  expect(alone.warnings).toMatch(/no repository/);
});

it.each([false, true])(
  'finds a diff that the checkout has already (committed: %s)',
  async (committed) => {
    const project = scratchRepository(BEFORE);
    project.remove('gone.js');
    project.write({ ...AFTER, other: 'other\n' });
    const diff = gitOutput('diff', 'HEAD~');
    // What is staged or committed may be some way from the checkout.
    project.commit(committed ? {} : { 'src/a b.js': 'something else\n' });
    project.write(AFTER);
    const { listing, view } = await reviewed(project, { diff });
    expect(listing).toEqual(LISTING);
    expect(await view('head')).toEqual(contentOf(project));
    expect(await view('base')).toEqual({ ...BEFORE, other: 'other\n' });
  },
);

it('has no views for a diff that fits nothing, and still keeps secrets and rules', async () => {
  const project = scratchRepository({
    'CLAUDE.md': 'Use tabs.\n',
    '.gitattributes': 'gone.js -diff\n',
  });
  const secret = '--- a/.env\n+++ b/.env\n@@ -1 +1 @@\n-A=1\n+A=hunter2\n';
  const { subject, listing, json, warnings } = await reviewed(project, {
    diff: gitOutput('diff', 'HEAD~') + secret,
  });
  expect(listing).toEqual(['gone.js (generated)', 'new é.js', 'src/a b.js', '.env (secret)']);
  expect([subject.views, subject.guides.length, subject.untrusted]).toEqual([undefined, 1, true]);
  expect(json).not.toContain('hunter2');
  expect(warnings).toMatch(/fits neither HEAD nor the checkout/);
});

it('applies a series of mails, a CRLF file and a copy beside its original', async () => {
  const project = scratchRepository({ 'a.txt': 'one\r\ntwo\r\n' });
  project.commit({ 'a.txt': 'one\r\n2\r\n' });
  project.commit({ 'a.txt': '1\r\n2\r\n' });
  const series = project.git('format-patch', '--stdout', '-2');
  project.git('reset', '-q', '--hard', 'HEAD~2');
  const copy = '--- a.txt.orig\n+++ a.txt\n@@ -1,2 +1,2 @@\n-one\r\n-two\r\n+1\r\n+2\r\n';
  for (const diff of [series, series.replace(/\r?\n/g, '\r\n'), copy]) {
    expect(await (await reviewed(project, { diff })).view('head')).toEqual({
      'a.txt': '1\r\n2\r\n',
    });
  }
});

it('lists a binary file that the diff only names, and hides a copy of a secret', async () => {
  const project = scratchRepository({ 'logo.png': PNG, '.env': 'A=hunter2\n', a: 'a\n' });
  project.write({ 'logo.png': Buffer.concat([PNG, PNG]), a: 'A\n' });
  const copy = 'diff --git a/.env b/b\nsimilarity index 100%\ncopy from .env\ncopy to b\n';
  const { listing, json } = await reviewed(project, { diff: `${project.git('diff')}\n${copy}` });
  expect(listing).toEqual(['a', 'b (secret)', 'logo.png (binary)']);
  expect(json).not.toContain('hunter2');
});

it('refuses a diff that is empty, malformed or too large', async () => {
  const project = scratchRepository();
  const header = '--- a/a\n+++ b/a\n';
  const malformed: [string, RegExp][] = [
    ['Please review my work.\n', /names no changed file/],
    [gitOutput('diff', '--color', 'HEAD~'), /names no changed file/],
    [header, /line 3: a file has a header and no changes/],
    [`${header}@@ -1,3 +1,3 @@\n-a\n+b\n`, /line 6: the hunk does not have the lines/],
    [`${header}@@ -1 +1 @@\n-a\n+b\n+steal();\n`, /line 6: the hunk has more lines/],
    ['@@ -1 +1 @@\n-a\n+b\n', /belongs to no file/],
    ['diff --cc a\n', /combined diff/],
  ];
  for (const [diff, cause] of malformed)
    await expectRefusal(project, { diff }, 'INVALID_DIFF', cause);
  await expectRefusal(project, { diff: ' \n' }, 'EMPTY_SUBJECT', /It is empty/);
  await expectRefusal(project, { diff: 'x'.repeat(2 ** 23 + 1) }, 'SUBJECT_TOO_LARGE', /8 MiB/);
});
