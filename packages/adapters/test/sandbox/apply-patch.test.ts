import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import { applyPatch } from '../../src/sandbox/apply-patch.js';
import { scratchFolder } from '../support/repository.js';

const OLD = 'function a() {\n  return 1;\n}\n\nfunction b() {\n  return 1;\n}\n';
const NEW = 'function a() {\n  return 1;\n}\n\nfunction b() {\n  return 2;\n}\n';
const HEADER = '--- a/src/é f.js\n+++ b/src/é f.js\n';
const CHANGE = '-  return 1;\n+  return 2;\n';
const HUNK = `@@ -5,3 +5,3 @@\n function b() {\n${CHANGE} }\n`;

const folder = scratchFolder();
const project = folder.at('project');

test.each(
  Object.entries({
    'as git writes it': `diff --git a/x b/x\nindex 1..2 100644\n--- "a/src/\\303\\251 f.js"\t\n+++ "b/src/\\303\\251 f.js"\t\n${HUNK}`,
    'with wrong counts and a wrong line': HEADER + HUNK.replace('-5,3 +5,3', '-1,9 +1,1'),
    'without counts': HEADER + HUNK.replace('-5,3 +5,3', '...'),
    'without context': `${HEADER}@@ -6 +6 @@\n${CHANGE}`,
    'without a prefix': HEADER.replace(/ [ab]\//g, ' ') + HUNK,
    'with other prefixes': HEADER.replace(' a/', ' old/').replace(' b/', ' /tmp/copy/') + HUNK,
    'in a fence, among prose': `Try this:\n\`\`\`diff\n${HEADER}${HUNK}\`\`\`\nThat is all.`,
    'without its last line break': (HEADER + HUNK).trimEnd(),
    'with CRLF': (HEADER + HUNK).replaceAll('\n', '\r\n'),
    'with context that lost its spaces': `${HEADER}@@\n}\n\nfunction b() {\n${CHANGE}}\n\n`,
    'with other indentation': HEADER + HUNK.replace('-  ', '-\t'),
    'with a wrong outer line': `${HEADER}@@\n // b\n function b() {\n${CHANGE}`,
    'as Codex writes it': `*** Begin Patch\n*** Update File: src/é f.js\n@@\n function b() {\n${CHANGE}*** End Patch`,
  }),
)('a patch applies %s', (_how, patch) => {
  project.write({ 'src/é f.js': OLD });
  applyPatch(project.root, patch);
  expect(project.read('src/é f.js')).toBe(NEW);
});

test("it keeps a file's line endings, encoding and mode", () => {
  project.write({ run: Buffer.from('\xe9\r\nold\r\n', 'latin1') }, 0o755);
  applyPatch(project.root, '--- a/run\n+++ b/run\n@@\n-old\n+new\n');
  expect(fs.readFileSync(`${project.root}/run`, 'latin1')).toBe('\xe9\r\nnew\r\n');
  expect(fs.statSync(`${project.root}/run`).mode & 0o100).toBe(0o100);
});

test('it reads the escapes in a name that git quoted', () => {
  applyPatch(project.root, '--- /dev/null\n+++ "b/a\\tb\\303\\251"\n@@ -0,0 +1 @@\n+x\n');
  expect(project.read('a\tbé')).toBe('x\n');
});

test('it creates, deletes, and counts the lines that earlier hunks add', () => {
  project.write({ gone: 'x\n', same: 'x\nx\nx\n' });
  applyPatch(
    project.root,
    '--- /dev/null\n+++ b/new/file\n@@ -0,0 +1 @@\n+é\n--- a/gone\n+++ /dev/null\n@@ -1 +0,0 @@\n-x\n' +
      '--- a/same\n+++ b/same\n@@ -1,0 +2,2 @@\n+1\n+2\n@@ -3 +5 @@\n-x\n+y\n',
  );
  expect([project.read('new/file'), project.has('gone')]).toEqual(['é\n', false]);
  expect(project.read('same')).toBe('x\n1\n2\nx\ny\n');
});

test.each([
  ['Return 2 from b.', 'not a unified diff'],
  [HEADER + HUNK.replace('-  return 1', '-  return 3'), 'lacks the lines'],
  [`${HEADER}@@\n function c() {\n${CHANGE}`, 'lacks the lines'],
  [`diff --git a/x b/y\nrename from x\nrename to y\n${HEADER}${HUNK}`, 'renames'],
  ...['../outside', 'b/../outside', `${folder.root}/outside`, '.git/config'].flatMap((path) => [
    [`--- /dev/null\n+++ ${path}\n@@\n+new\n`, 'not a file in the project'],
    [`--- ${path}\n+++ ${path}\n@@\n-old\n+new\n`, 'not a file in the project'],
    [`--- ${path}\n+++ /dev/null\n`, 'not a file in the project'],
  ]),
])('it refuses patch %#', (patch, reason) => {
  folder.write({ outside: 'old\n', 'project/src/é f.js': OLD });
  expect(() => applyPatch(project.root, patch)).toThrow(reason);
  expect([folder.read('outside'), project.read('src/é f.js')]).toEqual(['old\n', OLD]);
});
