import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, renameSync, statSync } from 'node:fs';
import { truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from '@jest/globals';
import { projectWorkspace } from '@plenum/adapters';
import { gitRoot, removeLeftovers } from '@plenum/adapters/internal';
import type { View } from '@plenum/core';
import {
  scratchFolder,
  scratchRepository,
} from '../../packages/adapters/test/support/repository.js';

const PROJECT: View = { source: { type: 'project' } };

it('holds tracked and untracked files, less ignored and hidden ones, outside git', async () => {
  const project = scratchRepository({ '.gitignore': 'dist/\n', 'a.txt': '1', 'round/b.md': 'b' });
  project.write({ 'a.txt': '2', 'é new.txt': 'n', 'dist/out.js': '', 'round/c.md': 'c' });
  const workspace = projectWorkspace(project);
  const view = { ...PROJECT, hidden: ['round/'], files: { 'round/own.md': 'own' } };
  const copy = project.at((await workspace.lend('a', view)).dir);

  expect(copy.list()).toEqual(['.gitignore', 'a.txt', 'round/own.md', 'é new.txt']);
  expect([copy.read('a.txt'), gitRoot(copy.root)]).toEqual(['2', undefined]);
  await workspace.dispose();
  expect(project.at('../tmp').list()).toEqual([]);
});

it('leaves out and names an untracked file of more than 50 MiB', async () => {
  const project = scratchRepository({ 'tracked.bin': '' });
  project.write({ 'dump.sql': '', 'small.sql': '' });
  truncateSync(join(project.root, 'dump.sql'), 500 * 2 ** 20);
  truncateSync(join(project.root, 'tracked.bin'), 51 * 2 ** 20);
  const { dir, warnings } = await projectWorkspace(project).lend('a', PROJECT);
  expect(project.at(dir).list()).toEqual(['small.sql', 'tracked.bin']);
  expect(warnings).toEqual([
    expect.stringMatching(/^dump.sql is untracked and larger than 50 MiB/),
  ]);
});

it('withholds sensitive files and what .plenumignore lists, unless the user lets one in', async () => {
  const names = [
    '.env',
    'api/.env.local',
    '.env.example',
    'id_rsa',
    'tls.key',
    'test.pem',
    'hr/pay.csv',
  ];
  const project = scratchRepository(Object.fromEntries(names.map((name) => [name, 'x'])));
  project.write({ '.plenumignore': Buffer.from('\uFEFFhr/\r\n!test.pem\r\n', 'utf16le') });
  const workspace = projectWorkspace(project);
  const now = await workspace.lend('a', PROJECT);
  const then = await workspace.lend('a', { source: { type: 'commit', commit: 'HEAD' } });
  expect(project.at(now.dir).list()).toEqual(['.env.example', '.plenumignore', 'test.pem']);
  expect(project.at(then.dir).list()).toEqual(['.env.example', 'test.pem']);
});

it('reports what the agent changed, and starts clean while copying only what differs', async () => {
  const files = {
    '.gitignore': 'dist/\n',
    'a.txt': '1',
    'b.txt': '1',
    'c.txt': '1',
    'same.txt': '1',
  };
  const project = scratchRepository(files);
  const workspace = projectWorkspace(project);
  await new Promise((resolve) => setTimeout(resolve, 30));
  const first = await workspace.lend('a', PROJECT);
  const copy = project.at(first.dir);
  const writtenAt = () => statSync(join(copy.root, 'same.txt')).ctimeMs;
  const before = writtenAt();
  copy.write({ 'a.txt': '2', 'notes/n.md': 'n', 'dist/out.js': '' });
  copy.remove('b.txt');
  expect(await first.changes()).toEqual(['a.txt', 'b.txt', 'notes/n.md']);
  await first.release();

  project.write({ 'c.txt': '3' });
  const second = await workspace.lend('a', PROJECT);
  expect([second.dir, writtenAt(), copy.list()]).toEqual([first.dir, before, Object.keys(files)]);
  expect([copy.read('a.txt'), copy.read('c.txt'), await second.changes()]).toEqual(['1', '3', []]);
  expect((await workspace.lend('a', PROJECT)).dir).not.toBe(second.dir);
});

it("takes a large project's unchanged files from git, and keeps them to show a commit", async () => {
  // Long names make the index as large as many more files would.
  const many = Array.from({ length: 400 }, (_, nth) => `many/${'n'.repeat(200)}${nth}`);
  const names = ['assumed', 'deleted', 'edited', 'endings', 'mode', 'same', 'spoiled', 'staged'];
  const project = scratchRepository({
    ...Object.fromEntries([...many, ...names].map((name) => [name, 'old\n'])),
    ...{ '.gitattributes': 'endings text\n', '.gitignore': 'dist/\n', endings: 'old\r\n' },
  });
  project.git('update-index', '--assume-unchanged', 'assumed');
  project.git('config', 'core.fileMode', 'false');
  project.write({ assumed: 'new\n', edited: 'new\n', staged: 'new\n', untracked: 'new\n' });
  project.git('add', 'staged');
  project.remove('deleted');
  chmodSync(join(project.root, 'mode'), 0o755);

  const workspace = projectWorkspace(project);
  const now = await workspace.lend('a', PROJECT);
  const copy = project.at(now.dir);
  const unusual = () =>
    copy
      .list()
      .flatMap((name) => (name.startsWith('.') || copy.read(name) === 'old\n' ? [] : name));
  const statsOf = (name: string) => statSync(join(copy.root, name));
  expect(unusual()).toEqual(['assumed', 'edited', 'endings', 'staged', 'untracked']);
  expect([copy.list().includes('deleted'), statsOf('mode').mode & 0o100]).toEqual([false, 0o100]);
  const writtenAt = statsOf('same').ctimeMs;
  copy.write({ spoiled: 'bad\n', 'dist/out.js': '' });
  expect(await now.changes()).toEqual(['spoiled']);
  await now.release();

  const then = await workspace.lend('a', { source: { type: 'commit', commit: 'HEAD' } });
  expect([then.dir, unusual(), statsOf('same').ctimeMs]).toEqual([now.dir, [], writtenAt]);
  expect([copy.read('deleted'), statsOf('mode').mode & 0o100]).toEqual(['old\n', 0]);
});

it('misses no change in a copy of many files, however well it is hidden', async () => {
  const folders = ['added', 'edited', 'emptied', 'late', 'mode', 'one', 'other', 'same'];
  const names = folders.flatMap((folder) =>
    Array.from({ length: 150 }, (_, nth) => `${folder}/deep/${nth}`),
  );
  const project = scratchRepository(Object.fromEntries(names.map((name) => [name, 'old'])));
  const workspace = projectWorkspace(project);
  const view: View = { source: { type: 'commit', commit: 'HEAD' } };
  async function turn(work: (dir: string) => void): Promise<string[]> {
    const lease = await workspace.lend('a', view);
    // Folders that were written a moment ago are always looked through.
    await sleep(50);
    work(lease.dir);
    return lease.changes().finally(() => lease.release());
  }
  let copy = project;
  expect(await turn((dir) => (copy = project.at(dir)))).toEqual([]);
  expect(await turn(() => undefined)).toEqual([]);

  const at = (path: string) => join(copy.root, path);
  const changes = await turn(() => {
    const { atimeMs, mtimeMs } = statSync(at('edited/deep/0'));
    copy.write({ 'added/deep/new': '', 'edited/deep/0': 'new' });
    utimesSync(at('edited/deep/0'), atimeMs / 1000, mtimeMs / 1000);
    chmodSync(at('mode/deep/0'), 0o600);
    copy.remove('emptied/deep/0');
  });
  expect(changes).toEqual(['added/deep/new', 'edited/deep/0', 'emptied/deep/0', 'mode/deep/0']);

  const swapped = await turn(() => {
    renameSync(at('one'), at('spare'));
    renameSync(at('other'), at('one'));
    renameSync(at('spare'), at('other'));
  });
  expect(swapped).toEqual(names.filter((name) => name.startsWith('o')).sort());

  // As a process would that outlived its turn.
  copy.write({ 'late/deep/0': 'new', 'same/deep/new': '' });
  await sleep(50);
  expect(await turn(() => undefined)).toEqual(['late/deep/0']);
  expect(await turn(() => undefined)).toEqual([]);
  expect(copy.list().filter((name) => copy.read(name) === 'old')).toHaveLength(names.length);
});

it('reports the changes in a large copy for which `find` vouches for nothing', async () => {
  const names = Array.from({ length: 1000 }, (_, nth) => `kept/${nth}`);
  const project = scratchRepository(Object.fromEntries([...names, 'gone/a'].map((it) => [it, ''])));
  const workspace = projectWorkspace(project);
  const view: View = { source: { type: 'commit', commit: 'HEAD' } };
  const first = await workspace.lend('a', view);
  await sleep(50);
  await first.changes().finally(() => first.release());

  const second = await workspace.lend('a', view);
  const copy = project.at(second.dir);
  copy.write({ 'kept/0': 'new' });
  // A missing folder makes `find` fail.
  copy.remove('gone');
  expect(await second.changes()).toEqual(['gone/a', 'kept/0']);
  await second.release();
  await workspace.lend('a', view);
  expect([copy.read('gone/a'), copy.read('kept/0')]).toEqual(['', '']);
});

it("reports a turn's changes although it nested folders deeper than a path can name", async () => {
  const project = scratchRepository();
  const lease = await projectWorkspace(project).lend('a', PROJECT);
  const run = (command: string, ...args: string[]) =>
    execFileSync(command, args, { cwd: lease.dir });
  project.at(lease.dir).write({ 'reply.md': 'paid for' });
  run('mkdir', '-p', `deep/${`${'n'.repeat(200)}/`.repeat(25)}`);
  expect(await lease.changes().finally(() => run('rm', '-r', 'deep'))).toEqual(['reply.md']);
});

it("reports a turn's changes although it made a folder impossible to enter", async () => {
  const { env } = scratchFolder();
  for (const dir of [env.TMPDIR, join(env.TMPDIR, '..')]) chmodSync(dir, 0o777);
  // No mode keeps root out.
  const isRoot = process.geteuid?.() === 0;
  if (isRoot) process.seteuid?.(65534);
  try {
    const files = { 'src/a': '', 'src/deep/b': '' };
    const lease = await projectWorkspace({ env }).lend('a', { source: { type: 'empty' }, files });
    writeFileSync(join(lease.dir, 'reply.md'), 'paid for');
    chmodSync(join(lease.dir, 'src'), 0o644);
    expect(await lease.changes()).toEqual(['reply.md']);
  } finally {
    if (isRoot) process.seteuid?.(0);
  }
});

it('lets no link lead a read or a write out of the copy', async () => {
  const project = scratchRepository({ 'src/a.txt': 'a', '../outside/a.txt': 'private' });
  project.link('inside', 'src/a.txt');
  project.link('up', '../outside');
  project.link('absolute', join(project.root, 'src'));
  project.link('here', '.');
  project.link('roundabout', 'here/..');
  const commit = project.commit({});
  const workspace = projectWorkspace(project);
  for (const view of [PROJECT, { source: { type: 'commit', commit } } as const]) {
    const lease = await workspace.lend('a', view);
    const copy = project.at(lease.dir);
    expect(copy.list()).toEqual(['here', 'inside', 'src/a.txt']);
    copy.remove('src');
    copy.link('src', join(project.root, '../outside'));
    for (const path of ['src/a.txt', 'inside', '../x']) {
      expect((await lease.read(path)).status).toBe('refused');
    }
    await lease.release();
    await workspace.lend('a', { ...view, files: { 'src/a.txt': 'laid over' } });
    expect(project.read('../outside/a.txt')).toBe('private');
  }
});

it('shows a commit of a subfolder, and runs setup once for it', async () => {
  const repository = scratchRepository({ 'top.txt': 't', 'app/a.txt': 'old' });
  const commit = repository.git('rev-parse', 'HEAD');
  const later = repository.commit({ 'app/a.txt': 'new' });
  const workspace = projectWorkspace(repository.at('app'));
  const setup = 'mkdir -p node_modules && echo ran >> node_modules/log';
  const seen = [];
  for (const each of [commit, commit, later]) {
    const lease = await workspace.lend('a', { source: { type: 'commit', commit: each }, setup });
    const copy = repository.at(lease.dir);
    seen.push([...copy.list().map(copy.read), ...(await lease.changes())]);
    await lease.release();
  }
  expect(seen).toEqual([
    ['old', 'ran\n'],
    ['old', 'ran\n'],
    ['new', 'ran\nran\n'],
  ]);
});

it('warns of an unknown commit and of a failed setup, and lends the project', async () => {
  const project = scratchRepository();
  const source = { type: 'commit', commit: 'f'.repeat(40) } as const;
  const lease = await projectWorkspace(project).lend('a', { source, setup: 'echo offline; false' });
  expect(lease.warnings.join()).toMatch(/not in this repository.*failed\. offline/);
  expect(project.at(lease.dir).list()).toEqual(['README.md']);
});

it('follows .gitignore outside git, and still reports a note in an ignored deck', async () => {
  const project = scratchFolder({
    '.gitignore': '*.log\nparley-deck/\n',
    'a/b.log': '',
    'a/c': '',
  });
  const lease = await projectWorkspace(project).lend('a', PROJECT);
  expect(project.at(lease.dir).list()).toEqual(['.gitignore', 'a/c']);
  project.at(lease.dir).write({ 'parley-deck/inbox/note.md': 'n', 'x.log': '' });
  expect(await lease.changes()).toEqual(['parley-deck/inbox/note.md']);
});

it('lends only empty views without a project', async () => {
  const workspace = projectWorkspace({ env: scratchFolder().env });
  const lease = await workspace.lend('a', { source: { type: 'empty' }, files: { 'a.md': 'a' } });
  expect(await lease.read('a.md')).toEqual({ status: 'read', text: 'a' });
  await expect(workspace.lend('a', PROJECT)).rejects.toMatchObject({ code: 'NO_PROJECT' });
});

it("cleans away a dead run's copies and not a live one's", async () => {
  const project = scratchRepository();
  const live = await projectWorkspace(project).lend('a', PROJECT);
  const dead = await projectWorkspace(project).lend('a', PROJECT);
  project.at(dead.dir).write({ '../../owner': '4194000' });
  const { removed, kept } = await removeLeftovers(project);
  expect(removed).toEqual([join(dead.dir, '../..')]);
  expect(kept.map(({ dir }) => dir)).toEqual([join(live.dir, '../..')]);
});

it('removes a copy of thousands of files too, without waiting for the disk', async () => {
  const project = scratchRepository({ 'a.txt': '1' });
  const workspace = projectWorkspace(project);
  const { dir } = await workspace.lend('a', PROJECT);
  for (let file = 0; file < 2100; file++) writeFileSync(join(dir, String(file)), '');

  await workspace.dispose();
  expect(existsSync(dir)).toBe(false);
  const temporary = project.at('../tmp').root;
  while (readdirSync(temporary).length > 0) await sleep(20);
});

it("gives a commit the instructions of another, and keeps the commit's code", async () => {
  const before = {
    'CLAUDE.md': 'See @docs/style.md, @docs/later.md and @package.json.',
    'AGENTS.md': 'base',
    'docs/style.md': 'base',
    'web/GEMINI.md': 'base',
    '.claude/rules/a.md': 'base',
  };
  const project = scratchRepository({ ...before, 'package.json': 'base' });
  const base = project.git('rev-parse', 'HEAD').trim();
  const added = ['AGENTS.override.md', 'docs/later.md', '.codex/config.toml', 'src/claude.md'];
  const code = ['package.json', 'src/a.js', 'docs/other.md'];
  const changed = [...Object.keys(before), ...added, ...code];
  project.write(Object.fromEntries(changed.map((path) => [path, 'head'])));
  project.git('rm', '-rqf', 'web');
  project.git('add', '-A');
  project.git('commit', '-qm', 'Change the instructions');

  const workspace = projectWorkspace(project);
  const filesWith = async (instructionsFrom: string) => {
    const source = { type: 'commit', commit: 'HEAD', instructionsFrom } as const;
    const copy = project.at((await workspace.lend('a', { source })).dir);
    return Object.fromEntries(copy.list().map((path) => [path, copy.read(path)]));
  };
  const ofHead = Object.fromEntries(code.map((path) => [path, 'head']));
  expect(await filesWith(base)).toEqual({ ...before, ...ofHead });
  expect(await filesWith('0'.repeat(40))).not.toHaveProperty(['AGENTS.md']);
});

it("undoes what `setup` does to the base's instructions, and keeps the rest of its work", async () => {
  const before = {
    '.gitignore': 'CLAUDE.local.md\nout/\n',
    'AGENTS.md': 'See @docs/style.md.',
    'docs/style.md': 'base',
    'web/CLAUDE.md': 'base',
  };
  const project = scratchRepository(before);
  const setup = [
    'mkdir out .claude && rm -r docs web/CLAUDE.md && ln -s out docs',
    'echo setup | tee AGENTS.md CLAUDE.md CLAUDE.local.md .claude/a.md out/AGENTS.md out/style.md',
  ].join(' && ');
  const source = { type: 'commit', commit: 'HEAD', instructionsFrom: 'HEAD' } as const;
  const lease = await projectWorkspace(project).lend('a', { source, setup });
  const copy = project.at(lease.dir);
  const files = Object.fromEntries(copy.list().map((path) => [path, copy.read(path)]));
  expect(files).toEqual({ ...before, 'out/style.md': 'setup\n' });
  expect([lease.warnings, await lease.changes()]).toEqual([[], []]);
});
