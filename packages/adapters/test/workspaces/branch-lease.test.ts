import { statSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, it, jest } from '@jest/globals';
import { gitCodebase, projectWorkspace } from '@plenum/adapters';
import { scratchRepository, type Folder } from '../support/repository.js';

const BRANCH = { name: 'idea', alsoCode: [] };

afterEach(() => void jest.restoreAllMocks());

async function lendBranch(project: Folder) {
  const codebase = gitCodebase(project);
  await codebase.begin(BRANCH.name);
  const source = { type: 'branch', branch: BRANCH.name } as const;
  const lease = await projectWorkspace(project).lend('a', { source });
  async function commit(): Promise<string> {
    await lease.release();
    await codebase.commit(BRANCH, { slug: 'idea', author: 'a', description: 'implement' });
    return project.git('diff', '--name-only', 'HEAD', BRANCH.name);
  }
  return { lease, tree: project.at(lease.dir), commit };
}

it('keeps no edit that reviewers would not see, even one made after `changes`', async () => {
  const project = scratchRepository({ 'top.txt': 'old', 'app/a.txt': 'old' }).at('app');
  const { lease, tree, commit } = await lendBranch(project);
  tree.write({ 'a.txt': 'new', 'early.key': 'new' });
  expect(await lease.changes()).toEqual(['early.key']);
  tree.write({ '.env': 'new', '../top.txt': 'new' });
  expect(await commit()).toBe('app/a.txt');
  expect([tree.list(), tree.read('../top.txt')]).toEqual([['a.txt'], 'old']);
});

it('waits out the second after a slow checkout, and git still sees a quick edit', async () => {
  // Long names make the index as large as many more files would.
  const many = Array.from({ length: 700 }, (_, nth) => `many/${'n'.repeat(230)}${nth}`);
  const project = scratchRepository(Object.fromEntries([...many, 'z'].map((it) => [it, 'old'])));
  // By this clock a checkout is slow, and ends 600 ms before the next second.
  let now = Math.floor(Date.now() / 1000) * 1000 + 400;
  jest.spyOn(Date, 'now').mockImplementation(() => (now += 1000));
  const { tree, commit } = await lendBranch(project);
  jest.restoreAllMocks();

  const timeOf = (path: string) => statSync(join(tree.root, path)).mtimeMs;
  expect(timeOf('../ready') - timeOf('z')).toBeGreaterThan(590);
  tree.write({ z: 'new' });
  expect(await commit()).toBe('z');
});

it('lends a branch that has no files', async () => {
  const project = scratchRepository({});
  project.git('commit', '-q', '--allow-empty', '-m', 'Start');
  const { tree, commit } = await lendBranch(project);
  tree.write({ 'a.txt': 'new' });
  expect(await commit()).toBe('a.txt');
});
