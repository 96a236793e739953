import { expect, test } from '@jest/globals';
import { cautionsAbout } from '../../src/protocols/parley/change/cautions.js';
import type { Idea } from '../../src/protocols/parley/reading/idea.js';
import { memoryCodebase } from '../../../adapters/src/testing.js';

const manifest = (more: object = {}, scripts: object = {}) =>
  JSON.stringify(
    { scripts: { test: 'npm run unit', unit: 'jest && sh ci/lint.sh', ...scripts }, ...more },
    null,
    2,
  );
const JS_TEST = "test('adds', () => {\n  expect(add(1, 1)).toBe(2);\n});\n";
const RUST = 'fn add() {}\n#[test]\nfn adds() {}\n';
const FILES = {
  'package.json': manifest(),
  'jest.config.js': 'export default {};',
  'ci/lint.sh': 'eslint .',
  '.eslintrc.json': '{}',
  'release.sh': 'npm publish',
  'src/add.js': 'export const add = 1;',
  'src/add.test.js': JS_TEST,
  Makefile: 'test: main.c\n\t./scripts/run.py\n',
  'main.c': 'int main;',
  'scripts/run.py': 'run()',
  'check.sh': '# not release.sh\npytest\n',
  'pyproject.toml': '[tool.pytest.ini_options]\n',
  'tests/test_add.py': 'def test_add():\n    assert add(1, 1) == 2\n',
  'Cargo.toml': '[dependencies]\n',
  'src/lib.rs': RUST,
  'build.gradle.kts': 'tasks.test {}',
  'pom.xml': '<project/>',
  'src/AddTest.java': '@Test\nvoid adds() {}\n',
  justfile: 'test:\n  zig build\n',
  'spec/add.lisp': '(is 2 (add 1 1))\n(is 0 (add 0 0))\n',
};

async function cautions(command: string, change: Record<string, string | null>) {
  const codebase = memoryCodebase({ files: FILES });
  const branch = { name: 'work', alsoCode: [] };
  codebase.edit(branch.name, change);
  await codebase.commit(branch, { slug: '', author: '', description: '' });
  const commit = (await codebase.tip(branch))!;
  const idea = { prompt: { checks: command ? [{ name: 'checks', command }] : [] } } as Idea;
  return cautionsAbout(idea, codebase, { commit, diff: await codebase.diff(branch, commit) });
}

test.each<[string, string, string | null]>([
  ['npm test', 'package.json', manifest({}, { test: 'exit 0' })],
  ['pnpm test', 'package.json', manifest({ jest: { testMatch: [] } })],
  ['npm test', 'jest.config.js', null],
  ['npm test', 'ci/lint.sh', 'true'],
  ['npm test', '.eslintrc.json', '{ "rules": {} }'],
  ['make test', 'Makefile', 'test:\n\ttrue\n'],
  ['make test', 'scripts/run.py', 'pass'],
  ['./check.sh', 'check.sh', 'exit 0'],
  ['bash check.sh', 'pyproject.toml', 'addopts = "-k nothing"'],
  ['python -m pytest', 'src/conftest.py', 'collect_ignore_glob = ["*"]'],
  ['cargo test', 'Cargo.toml', '[lib]\ntest = false\n[dependencies]\n'],
  ['./gradlew check', 'build.gradle.kts', 'tasks.test { enabled = false }'],
  ['mvn verify', 'pom.xml', '<skipTests>true</skipTests>'],
  ['just test', 'justfile', 'test:\n  true\n'],
])('`%s` runs %s (%#)', async (command, path, text) => {
  expect(await cautions(command, { [path]: text })).toEqual([
    `The change touches what the checks run: ${path}.`,
  ]);
});

test.each<[string, string | null]>([
  ['src/add.test.js', null],
  ['src/AddTest.java', null],
  ['tests/test_add.py', ''],
  ['tests/test_add.py', 'def test_add():\n    pass\n'],
  ['src/add.test.js', JS_TEST.replace(/^/gm, '// ')],
  ['src/add.test.js', JS_TEST.replace('test(', 'test.skip(')],
  ['src/lib.rs', 'fn add() {}\n'],
  ['src/lib.rs', RUST.replace('#[test]', '#[test]\n#[ignore]')],
  ['spec/add.lisp', '; later\n'],
])('%s loses its tests, with or without checks (%#)', async (path, text) => {
  const what = text === null ? 'deletes test files' : 'removes or switches off tests in';
  expect(await cautions('', { [path]: text })).toEqual([`The change ${what}: ${path}.`]);
});

test.each<[string, Record<string, string>]>([
  ['npm test', { 'src/add.js': 'new', 'src/add.test.js': JS_TEST + JS_TEST }],
  ['npm test', { 'package.json': manifest({ dependencies: { ms: '^2.1.3' } }) }],
  ['npm test', { 'package-lock.json': '{}', 'release.sh': 'true', Makefile: '' }],
  ['make test', { 'main.c': 'int other;' }],
  ['./check.sh', { 'release.sh': 'true', 'tests/test_new.py': 'def test_new(): pass' }],
  ['cargo test', { 'Cargo.toml': '[dependencies]\nserde = "1.0"\n', 'src/lib.rs': `\n${RUST}` }],
])('ordinary work under `%s` raises nothing (%#)', async (command, change) => {
  expect(await cautions(command, change)).toEqual([]);
});
