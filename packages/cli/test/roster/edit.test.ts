import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { applyEdits, editOf } from '@plenum/adapters/internal';
import type { Project } from '../support/project.js';
import { DECK, LOCAL_JSON, MACHINE, projectWith, PROTOCOL, rowsOf } from './support.js';

const roster = (project: Project, args: string) => project.plenum(['roster', ...args.split(' ')]);
const COMMENTED = `# Our agents
[roster.a] # the first
adapter = "claude"
# Chosen in March
model = "opus" # not #2

# About b
[roster."b.1"]
adapter = 'codex'
`;
const TABLE = `# Ours\n\n| Agent ID | Workspace | Role |\n|---|---|---|\n| \`claude-1\` | \`../c\` | lead |\n| \`odd\` | . | retired |\n\nAfter.\n`;

describe('roster set', () => {
  test('previews, then changes one member and keeps every comment in its place', async () => {
    const project = projectWith({ [DECK]: COMMENTED });
    expect((await roster(project, 'set a --model sonnet --effort high')).stdout).toContain(
      '+ effort = "high"',
    );
    await roster(project, 'set a --model sonnet --yes --dry-run');
    expect(project.read(DECK)).toBe(COMMENTED);

    await roster(project, 'set a --model sonnet --effort high --yes');
    expect(project.read(DECK)).toBe(
      COMMENTED.replace('"opus" # not #2', '"sonnet" # not #2\neffort = "high"'),
    );
  });

  test.each([
    ['set c --adapter gemini', '\n[roster.c]\nadapter = "gemini"\n'],
    ['set b.1 --state inactive', 'active = false\n'],
  ])('%s needs --confirm-breaking', async (args, added) => {
    const project = projectWith({ [DECK]: COMMENTED });
    expect([(await roster(project, `${args} --yes`)).code, project.read(DECK)]).toEqual([
      2,
      COMMENTED,
    ]);
    expect((await roster(project, `${args} --yes --confirm-breaking`)).code).toBe(0);
    expect(project.read(DECK)).toBe(COMMENTED + added);
  });

  test("says who leaves when a deck's first member ends the inherited roster", async () => {
    const project = projectWith({ [MACHINE]: COMMENTED });
    const { code, stdout } = await roster(project, 'set a --speed fast --yes');
    expect([code, stdout]).toEqual([2, expect.stringContaining('b.1 stops being a member')]);
  });

  test('edits inline tables, and keeps the encoding and line endings', async () => {
    const project = projectWith();
    const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le');
    const file = project.write(
      MACHINE,
      utf16('[roster]\r\na = { adapter = "claude", model = "x" } # mine\r\n'),
    );
    await roster(project, 'set a --scope machine --model y --yes');
    expect(fs.readFileSync(file)).toEqual(
      utf16('[roster]\r\na = { adapter = "claude", model = "y" } # mine\r\n'),
    );
  });

  test.each([
    [COMMENTED, 'set a --adapter nope'],
    [COMMENTED, 'set new --model m'],
    [COMMENTED, 'set a/b --adapter claude'],
    [COMMENTED, 'set a --speed warp'],
    [COMMENTED, 'set a'],
    [`${COMMENTED}broken\n`, 'set a --model m'],
  ])('a refused edit changes nothing (%#)', async (text, args) => {
    const project = projectWith({ [DECK]: text });
    expect([
      (await roster(project, `${args} --yes --confirm-breaking`)).code,
      project.read(DECK),
    ]).toEqual([2, text]);
  });

  test("writes through no link of the repository's that leads out of it", async () => {
    const project = projectWith({ '../home/other.toml': COMMENTED, [PROTOCOL]: '' });
    fs.symlinkSync(path.join(project.home, 'other.toml'), path.join(project.root, DECK));
    expect((await roster(project, 'set a --model m --yes')).stderr).toContain(
      'WRITE_PATH_OUTSIDE_ROOT',
    );
    expect(project.read(DECK)).toBe(COMMENTED);
  });

  test('when one of several files cannot be written, the others are put back', () => {
    const project = projectWith({ first: 'old', wall: '' });
    const edits = ['first', 'second', 'wall/third'].flatMap((name) =>
      editOf(path.join(project.root, name), () => 'new'),
    );
    expect(() => applyEdits(project, edits)).toThrow('could not be written');
    expect([project.read('first'), fs.readdirSync(project.root).sort()]).toEqual([
      'old',
      ['first', 'wall'],
    ]);
  });
});

describe('roster sync', () => {
  const files = {
    [MACHINE]: '[roster.a]\nmodel = "opus"\neffort = "max"\n',
    [DECK]: COMMENTED.replace('# Chosen', 'effort = "low"\n# Chosen'),
  };

  test('removes restated values but not their comments, and names the flag that keeps a pin', async () => {
    const project = projectWith(files);
    expect((await roster(project, 'sync')).stdout).toContain('--keep a.effort');
    expect(project.read(DECK)).toBe(files[DECK]);
    await roster(project, 'sync --keep a.effort --yes');
    expect(project.read(DECK)).toBe(files[DECK].replace('model = "opus" ', ''));
    await roster(project, 'sync --yes');
    expect((await rowsOf(project)).a).toMatchObject({ model: 'opus', effort: 'max' });
  });

  test('a --keep that matches nothing is an error', async () => {
    const project = projectWith(files);
    expect([(await roster(project, 'sync --keep a.efort --yes')).code, project.read(DECK)]).toEqual(
      [2, files[DECK]],
    );
  });
});

describe('roster render', () => {
  test('reports the rows that it removes, touches nothing else, and is idempotent', async () => {
    const project = projectWith({ [DECK]: COMMENTED, [PROTOCOL]: TABLE });
    expect((await roster(project, 'render')).stdout).toContain('The row of odd is removed');
    expect(project.read(PROTOCOL)).toBe(TABLE);
    await roster(project, 'render --yes');
    expect(project.read(PROTOCOL)).toMatch(
      /^# Ours\n\n\| Agent ID .*\n.*\n\| `a` .*claude.*\n\| `b.1` .*\n\nAfter.\n$/,
    );
    expect((await roster(project, 'render --yes')).stdout).toBe('Nothing to do.\n');
  });

  test("takes the machine's members only with --adopt-inherited", async () => {
    const project = projectWith({ [MACHINE]: COMMENTED, [PROTOCOL]: '# Ours\n' });
    expect([(await roster(project, 'render --yes')).code, project.read(PROTOCOL)]).toEqual([
      2,
      '# Ours\n',
    ]);
    await roster(project, 'render --adopt-inherited --yes');
    expect(project.read(PROTOCOL)).toContain('| `b.1` |');
    expect((await rowsOf(project)).a?.status).not.toContain('inherited-roster');
  });
});

test('roster migrate moves the table and writeModeArgs, after a backup', async () => {
  const json =
    '{"agents":{"x":{"cli":"x","headlessArgs":["-p"],"writeModeArgs":["--write"],"own":1}}}';
  const project = projectWith({ [PROTOCOL]: TABLE, [LOCAL_JSON]: json });
  for (const lacking of ['--backup-dir saved', '--confirm-breaking']) {
    expect([
      (await roster(project, `migrate --yes ${lacking}`)).code,
      project.read(LOCAL_JSON),
    ]).toEqual([2, json]);
  }
  await roster(project, 'migrate --backup-dir saved --yes --confirm-breaking');
  expect(await rowsOf(project)).toMatchObject({
    'claude-1': { adapter: 'claude', state: 'active' },
    odd: { state: 'inactive', status: ['unmapped', 'inactive'] },
  });
  expect(JSON.parse(project.read(LOCAL_JSON)).agents.x).toEqual({
    cli: 'x',
    headlessArgs: ['-p', '--write'],
    own: 1,
  });
  const [backup] = fs.readdirSync(path.join(project.root, 'saved'));
  expect(project.read(`saved/${backup}/headless-agents.local.json`)).toBe(json);
});
