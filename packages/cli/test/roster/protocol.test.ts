import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { sha256 } from '@plenum/core';
import { atTerminal, projectWith, PROTOCOL } from './support.js';

const LOCK = 'parley-deck/meta/protocol-lock.yaml';
const RELEASE = '../home/.parley/protocol/core/2.0/COOPERATION.md';

describe('protocol', () => {
  test('check reports a hand edit, and render names each line before it drops it', async () => {
    const project = projectWith();
    await project.plenum(['init', '--transport', 'github-pr', '--agents', 'manual,manual']);
    const pristine = project.read(PROTOCOL);
    expect((await project.plenum(['protocol', 'check'])).code).toBe(0);

    const edited = `${pristine}\nOur own rule.\n`;
    project.write(PROTOCOL, edited);
    const checked = await project.plenum(['protocol', 'check', '--json']);
    expect([checked.code, checked.json()]).toMatchObject([
      1,
      { status: 'hand-edited-or-stale', removed: ['Our own rule.'] },
    ]);
    expect((await project.plenum(['protocol', 'render'])).stdout).toContain('- Our own rule.');
    expect(project.read(PROTOCOL)).toBe(edited);
    expect((await project.plenum(['protocol', 'render', '--yes'])).stdout).toContain(
      '- Our own rule.',
    );
    expect(project.read(PROTOCOL)).toBe(pristine);
  });

  test.each([
    ['PROTOCOL_NOT_PINNED', ''],
    ['PROTOCOL_RELEASE_MISSING', 'core-version: 1.0\n'],
    ['PROTOCOL_RELEASE_MISSING', 'core-version: ../core/2.0\n'],
  ])('%s blocks rendering, although other releases are there', async (code, lock) => {
    const project = projectWith({ [PROTOCOL]: '# Ours\n', [LOCK]: lock, [RELEASE]: '# Two\n' });
    expect((await project.plenum(['protocol', 'render', '--yes'])).stderr).toContain(code);
    expect(project.read(PROTOCOL)).toBe('# Ours\n');
  });

  test('a release is published at a terminal, once, and a deck adopts it with its own header', async () => {
    const project = projectWith({
      'new.md': '# Two\n\nBe kind.\n',
      [PROTOCOL]: '# One\n**Transport:** `gitlab-mr`\n',
    });
    const publish = ['protocol', 'publish', '--version', '2.0', '--from', 'new.md'];
    expect((await project.plenum([...publish, '--yes'])).stderr).toContain('TERMINAL_REQUIRED');
    expect((await atTerminal(project, publish, [['Publish', 'y']])).code).toBe(0);
    project.write('new.md', '# Changed\n');
    expect((await atTerminal(project, [...publish, '--yes'], [])).screen).toContain(
      'RELEASE_EXISTS',
    );

    await project.plenum(['protocol', 'render', '--pin', '2.0', '--yes']);
    expect(project.read(PROTOCOL)).toBe('# Two\n\n**Transport:** `gitlab-mr`\n\nBe kind.\n');
    expect((await project.plenum(['protocol', 'status', '--json'])).json()).toMatchObject({
      installed: ['plenum-1', '2.0'],
      pinned: '2.0',
    });
  });
});

describe('skill', () => {
  const FILE = '../home/.claude/skills/plenum/SKILL.md';

  test('the bundled program installs a skill that names only commands that exist', async () => {
    const project = projectWith();
    expect((await project.start(['skill', 'install']).done).code).toBe(0);
    const skill = project.read(FILE);
    expect(skill).toMatch(/^---\nname: plenum\ndescription: .{50,1024}\n---\n/);
    const uses = [...skill.matchAll(/`plenum ([a-z]+(?: show| list)?)([^`]*)`/g)];
    expect(uses.map(([, verb]) => verb)).toEqual(
      expect.arrayContaining(['run', 'review', 'council', 'decide']),
    );
    for (const [, verb = '', rest = ''] of uses) {
      const { stdout } = await project.plenum([...verb.split(' '), '--help']);
      for (const word of [`plenum ${verb}`, ...(rest.match(/--[a-z-]+/g) ?? [])])
        expect(stdout).toContain(word);
    }
  });

  test("an older copy is updated, and the user's own words need --force", async () => {
    const project = projectWith({ [FILE]: `Old.\n\n<!-- plenum 0.0.1 ${sha256('Old.\n')} -->\n` });
    const state = async () =>
      (await project.plenum('skill status --target claude --json'.split(' '))).json<{
        skills: { state: string }[];
      }>().skills[0]?.state;
    expect(await state()).toBe('stale');
    await project.plenum(['skill', 'install']);
    expect(await state()).toBe('current');

    project.write(FILE, project.read(FILE).replace('# Plenum', '# Mine'));
    expect([(await project.plenum(['skill', 'install'])).code, await state()]).toEqual([
      2,
      'modified',
    ]);
    await project.plenum(['skill', 'install', '--force']);
    expect(await state()).toBe('current');
  });

  test('sync-project writes meta/version.json with --yes, and nothing else', async () => {
    const version = 'parley-deck/meta/version.json';
    const project = projectWith({
      [PROTOCOL]: '# Ours\n',
      [version]: '{"protocolRole":"consumer"}',
    });
    const files = () => fs.readdirSync(project.root, { recursive: true }).sort();
    const before = files();
    await project.plenum(['skill', 'sync-project']);
    expect(project.read(version)).toBe('{"protocolRole":"consumer"}');
    await project.plenum(['skill', 'sync-project', '--yes']);
    expect(JSON.parse(project.read(version))).toMatchObject({
      protocolRole: 'consumer',
      protocolSha256: sha256('# Ours\n'),
    });
    expect([files(), project.read(PROTOCOL)]).toEqual([before, '# Ours\n']);
    expect((await project.plenum(['skill', 'status', '--json'])).json()).toMatchObject({
      project: 'current',
    });
  });
});
