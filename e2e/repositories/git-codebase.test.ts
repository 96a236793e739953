import { describe, expect, it } from '@jest/globals';
import { gitCodebase, projectWorkspace } from '@plenum/adapters';
import { removeLeftovers, suggestSetup } from '@plenum/adapters/internal';
import type { View } from '@plenum/core';
import {
  scratchFolder,
  scratchRepository,
  type Folder,
} from '../../packages/adapters/test/support/repository.js';

const BRANCH = { name: 'feature/retry', alsoCode: [] as string[] };
const VIEW: View = { source: { type: 'branch', branch: BRANCH.name } };
const MESSAGE = { slug: 'retry', author: 'a', description: 'implement' };

async function begin(project: Folder, view: Partial<View> = {}) {
  const codebase = gitCodebase({ ...project, checkTimeoutMs: 500 });
  const workspace = projectWorkspace(project);
  const start = await codebase.begin(BRANCH.name);
  const lease = await workspace.lend('a', { ...VIEW, ...view });
  async function commit(branch = BRANCH): Promise<string> {
    await lease.release();
    const result = await codebase.commit(branch, MESSAGE);
    if (result.status === 'refused') throw new Error(result.output);
    return result.commit;
  }
  const changed = () => project.git('diff', '--name-status', 'main', BRANCH.name).split('\n');
  return { codebase, workspace, start, lease, tree: project.at(lease.dir), commit, changed };
}

describe('the branch', () => {
  it("starts at HEAD, commits code as the agent, and leaves the user's checkout alone", async () => {
    const project = scratchRepository({ 'a.js': '1', 'parley-deck/COOPERATION.md': 'rules' });
    project.write({ 'wip.js': 'mine', 'parley-deck/note.md': '' });
    const { codebase, workspace, start, tree, commit, changed } = await begin(project);
    expect(start).toEqual({ base: project.git('rev-parse', 'HEAD'), leftOut: ['wip.js'] });
    const again = await codebase.begin(BRANCH.name, undefined, { skipLeftOut: true });
    expect(again).toEqual({ ...start, leftOut: [] });
    tree.write({ 'a.js': '2', 'node_modules/x/i.js': '', 'parley-deck/stray.md': '' });
    tree.write({ 'parley-deck/COOPERATION.md': 'new rules' });

    const branch = { ...BRANCH, alsoCode: ['parley-deck/COOPERATION.md'] };
    const tip = await commit(branch);
    expect(changed()).toEqual(['M\ta.js', 'M\tparley-deck/COOPERATION.md']);
    expect(project.git('log', '-1', '--format=%an|%s', tip)).toBe('a|[a] retry: implement');
    expect(await codebase.diff(branch, tip)).toMatch(/^\+2\n[^]*^\+new rules/m);
    expect([await commit(branch), project.read('a.js')]).toEqual([tip, '1']);

    await workspace.dispose();
    project.git('switch', BRANCH.name);
    project.remove('wip.js');
    project.commit({ 'parley-deck/note.md': 'only the deck' });
    expect(await codebase.tip(branch)).toBe(tip);
    await expect(workspace.lend('a', VIEW)).rejects.toMatchObject({ code: 'BRANCH_CHECKED_OUT' });
  });

  it('never commits what it hid or laid over, even if the agent commits everything', async () => {
    const project = scratchRepository({ '.env': 'KEY=1', 'deck/r.md': 'r', 'deck/i.md': 'old' });
    const view = { hidden: ['deck'], files: { 'deck/i.md': 'laid', 'brief.md': 'b' } };
    const { lease, tree, commit, changed } = await begin(project, view);
    expect(tree.list()).toEqual(['.git', 'brief.md', 'deck/i.md']);
    tree.commit({ 'a.js': 'code', 'deck/i.md': 'report', 'new.key': 'k' });
    expect(await lease.changes()).toEqual(['deck/i.md', 'new.key']);
    await commit();
    expect([changed(), tree.git('status', '-s'), tree.read('.env')]).toEqual([
      ['A\ta.js'],
      '',
      'KEY=1',
    ]);
  });

  it('keeps uncommitted work past dispose and clean, and recovers a deleted worktree', async () => {
    const project = scratchRepository({ '.env': 'KEY=1', 'a.js': '1' });
    const { workspace, lease, tree } = await begin(project);
    tree.write({ 'half.js': 'half done' });
    expect((await removeLeftovers({ ...project, force: true })).removed).toEqual([]);
    await lease.release();
    await workspace.dispose();
    expect((await removeLeftovers(project)).kept[0]?.reason).toMatch(/uncommitted work/);

    tree.remove('.git');
    const again = await workspace.lend('a', VIEW);
    expect(await again.read('half.js')).toEqual({ status: 'read', text: 'half done' });
    await again.release();
    tree.remove('..');
    const fresh = await workspace.lend('a', VIEW);
    expect(project.at(fresh.dir).list()).toEqual(['.git', 'a.js']);
  });

  it("sends back what the user's hook refuses, even if the agent rewrote the hook", async () => {
    const project = scratchRepository({});
    project.write({ 'hooks/pre-commit': '#!/bin/sh\necho lint failed; exit 1\n' }, 0o755);
    project.commit({});
    project.git('config', 'core.hooksPath', 'hooks');
    const { tree, commit } = await begin(project);
    tree.write({ 'a.js': 'code', 'hooks/pre-commit': '#!/bin/sh\n' });
    await expect(commit()).rejects.toThrow('lint failed');
    const forced = await gitCodebase({ ...project, noVerify: true }).commit(BRANCH, MESSAGE);
    expect([forced.status, project.git('show', `${BRANCH.name}:a.js`)]).toEqual([
      'committed',
      'code',
    ]);
  });

  it('takes in what a hook rewrites of the work without staging it, and none of the rest', async () => {
    const project = scratchRepository({ 'old.js': 'raw' });
    project.hook('pre-commit', 'for file in *.js; do echo tidy > $file; done');
    const { tree, commit, changed } = await begin(project);
    tree.write({ 'a.js': 'raw' });
    await commit();
    expect([changed(), project.git('show', `${BRANCH.name}:a.js`)]).toEqual([['A\ta.js'], 'tidy']);
    expect(tree.git('status', '--porcelain')).toBe('');
  });

  it('keeps to a project that is a subfolder', async () => {
    const project = scratchRepository({ 'top.js': '1', 'app/a.js': '1' }).at('app');
    const { codebase, lease, tree, commit, changed } = await begin(project);
    tree.write({ 'a.js': '2', '../top.js': '2' });
    expect(await lease.changes()).toEqual(['../top.js']);
    const tip = await commit();
    expect(changed()).toEqual(['M\tapp/a.js']);
    expect(await codebase.diff(BRANCH, tip)).toContain('+++ b/a.js');
    expect(await codebase.readFile('a.js', tip)).toBe('2');
  });
});

describe('checks', () => {
  it('see exactly the commit, get no forge token, and leave nothing to commit', async () => {
    const project = scratchRepository({ 'a.js': 'old' });
    Object.assign(project.env, { GITHUB_TOKEN: 'forge-token', API_KEY: 'very-secret-value' });
    const { codebase, tree, commit } = await begin(project);
    tree.write({ 'a.js': 'new' });
    const tip = await commit();
    const command = 'echo "$(cat a.js) $API_KEY <$GITHUB_TOKEN>"; echo x >> a.js; touch junk';
    const request = { branch: BRANCH, commit: tip, checks: [{ name: 'test', command }] };
    const expected = [{ passed: true, exitCode: 0, output: 'new [redacted] <>\n' }];

    expect(await codebase.runChecks(request)).toMatchObject(expected);
    expect(await commit()).toBe(tip);
    tree.write({ 'a.js': 'uncommitted' });
    expect(await codebase.runChecks(request)).toMatchObject(expected);
    expect(tree.read('a.js')).toBe('uncommitted');
  });

  it('see installed packages, but no other file that git kept out of the commit', async () => {
    const project = scratchRepository({ '.gitignore': 'lib/\nnode_modules/\n' });
    const { codebase, tree, commit } = await begin(project);
    tree.write({ 'app.js': '1', 'lib/util.js': 'needed', 'node_modules/dep/index.js': 'dep' });
    const checks = ['node_modules/dep/index.js', 'lib/util.js'].map((name) => ({
      name,
      command: `cat ${name}`,
    }));
    expect(
      await codebase.runChecks({ branch: BRANCH, commit: await commit(), checks }),
    ).toMatchObject([
      { passed: true, output: 'dep' },
      { passed: false, output: expect.stringMatching(/ran without them: lib\/\]$/) },
    ]);
    expect(['lib/util.js', 'node_modules/dep/index.js'].map(tree.read)).toEqual(['needed', 'dep']);
  });

  it('fail on a failed setup and on a timeout, and say where long output starts', async () => {
    const { codebase, commit } = await begin(scratchRepository());
    const checks = [
      { name: 'slow', command: 'sleep 30' },
      { name: 'loud', command: 'seq 20000; exit 2' },
    ];
    const request = { branch: BRANCH, commit: await commit(), checks };
    expect(await codebase.runChecks({ ...request, setup: 'exit 7' })).toMatchObject([
      { name: 'setup', passed: false, exitCode: 7 },
    ]);
    expect(await codebase.runChecks(request)).toMatchObject([
      { passed: false, exitCode: null, output: expect.stringContaining('took longer') },
      { passed: false, exitCode: 2, output: expect.stringMatching(/^\[Earlier[^]*\n20000\n$/) },
    ]);
  });
});

describe('what agents may read', () => {
  it('is the whole diff, with a word in place of each sensitive file', async () => {
    const project = scratchRepository({ '.gitignore': 'local.txt', 'local.txt': 'mine' });
    const base = project.git('rev-parse', 'HEAD');
    const tip = project.commit({
      '.env': 'KEY=hunter2',
      'big.js': 'line\n'.repeat(20_000),
      'z.js': 'bug',
    });
    const codebase = gitCodebase(project);
    const diff = await codebase.diff(BRANCH, tip, base);
    expect(diff).toMatch(/^# Changed, but left out .*: \.env\n[^]{100000,}\+bug/);
    expect(diff).not.toContain('hunter2');
    expect(await codebase.diff(BRANCH, 'f'.repeat(40))).toBeUndefined();
    for (const at of [undefined, tip]) {
      expect(await codebase.listFiles(at)).toEqual(['.gitignore', 'big.js', 'z.js']);
      const texts = ['.env', 'local.txt', '../x', 'z.js'].map((path) =>
        codebase.readFile(path, at),
      );
      expect(await Promise.all(texts)).toEqual([undefined, undefined, undefined, 'bug']);
    }
  });
});

it('says what is missing outside git and before the first commit', async () => {
  const plain = gitCodebase(scratchFolder());
  expect(await plain.isVersioned()).toBe(false);
  await expect(plain.begin('b')).rejects.toMatchObject({ code: 'NOT_VERSIONED' });
  const unborn = gitCodebase(scratchRepository({}));
  await expect(unborn.begin('b')).rejects.toMatchObject({ code: 'NO_COMMIT' });
});

it('suggests a setup command from the lockfiles', () => {
  expect(suggestSetup(scratchFolder().root)).toBeUndefined();
  const { root } = scratchFolder({ 'package-lock.json': '', 'uv.lock': '' });
  expect(suggestSetup(root)).toBe('npm ci && uv sync --frozen');
});
