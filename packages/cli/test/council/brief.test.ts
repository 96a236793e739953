import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { council, type CouncilOptions } from '@plenum/adapters/library';
import { scripted, SEATS } from '../../../core/test/council/script.js';
import { scratchProject, type Project } from '../support/project.js';

async function briefOf({ root, env }: Project, options: Partial<CouncilOptions> = {}) {
  const { agent, seen } = scripted();
  const warnings: string[] = [];
  await council({
    ...{ topic: 'Queue?', agents: [agent], seats: SEATS, cwd: root, budget: { maxCalls: 1 } },
    env: { ...env, DEPLOY_TOKEN: 'from-the-environment' },
    onEvent: (event) => event.event === 'warning' && warnings.push(event.message),
    ...options,
  });
  return { brief: seen[0]?.data.brief ?? '', warnings: warnings.join('\n') };
}

test('holds the guides, the tree, the commits and the context, in any encoding', async () => {
  const project = scratchProject({
    files: { 'README.md': 'A shop.', 'AGENTS.md': 'No ORMs.', 'src/a.js': '' },
  });
  project.write('notes/plan.txt', Buffer.from('\uFEFFShip in Köln\r\n', 'utf16le'));
  const { brief, warnings } = await briefOf(project, {
    context: ['notes'],
    background: 'Two people.',
  });
  expect(brief).toMatch(
    /A shop[^]*No ORMs[^]*src\/a\.js[^]*\d Start[^]*Ship in Köln\n[^]*Two people/,
  );
  expect(warnings).toBe('');
});

test('holds no secret, even from files that the user names', async () => {
  const key = `sk-${'a'.repeat(30)}`;
  const project = scratchProject({
    files: {
      'README.md': `Use ${key} or from-the-environment.\ndb_password = "hunter2hunter2"\ntoken = readToken(2)`,
      'conf/.env': 'PLAIN=in-dot-env',
      'conf/private.txt': 'in-ignored-file',
      '.plenumignore': 'private.txt',
    },
  });
  fs.symlinkSync(
    project.write('../outside.txt', 'behind-a-link'),
    path.join(project.root, 'CLAUDE.md'),
  );
  const { brief, warnings } = await briefOf(project, { context: ['conf', 'conf/.env'] });
  expect(brief).not.toMatch(/sk-a|from-the-env|hunter2|in-dot-env|in-ignored|behind-a-link/);
  expect(brief).toContain('token = readToken(2)');
  for (const name of ['CLAUDE.md', 'conf/.env', 'conf/private.txt'])
    expect(warnings).toContain(name);
});

test('says so where it shortens a README, and never shortens context', async () => {
  const project = scratchProject({ files: { 'README.md': `${'line\n'.repeat(18_000)}THE END` } });
  const cut = await briefOf(project);
  expect(cut.brief).not.toContain('THE END');
  for (const text of [cut.brief, cut.warnings])
    expect(text).toMatch(/only the first \d+ of its 90007/);
  expect((await briefOf(project, { context: ['README.md'] })).brief).toContain('THE END');

  project.write('big.txt', 'x'.repeat(2 ** 20));
  await expect(briefOf(project, { context: ['README.md', 'big.txt'] })).rejects.toMatchObject({
    code: 'INPUT_TOO_LARGE',
  });
});

test('counts the files of a folder that is too large to list', async () => {
  const files = Object.fromEntries(Array.from({ length: 250 }, (_, n) => [`data/${n}.csv`, '']));
  expect((await briefOf(scratchProject({ files }))).brief).toContain('data/ (250 files)');
});

test('reads nothing of a folder that is no project', async () => {
  const project = scratchProject({ files: { 'tax-return.txt': 'private' }, git: false });
  expect((await briefOf(project)).brief.trim()).toBe('');
});

test('stays the same when a run is resumed in a project that has changed', async () => {
  const project = scratchProject({ files: { 'README.md': 'Before.' } });
  await briefOf(project, { runId: 'r' });
  project.write('README.md', 'After.');
  expect((await briefOf(project, { runId: 'r', budget: {} })).brief).toContain('Before.');
});
