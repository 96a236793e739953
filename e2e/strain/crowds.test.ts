import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import { findRepository } from '../../packages/adapters/src/system/git-repository.js';
import { removeIdleWorktrees } from '../../packages/adapters/src/workspaces/leftovers.js';
import { openWorktree } from '../../packages/adapters/src/workspaces/open-worktree.js';
import { beside, design, stage, wholeIdea, type Stage } from './support/stage.js';

const slugs = (count: number) => Array.from({ length: count }, (_, index) => `idea-${index + 1}x`);

/** Each commit, file and branch holds the work of the idea that it names, and of no other. */
async function expectUncrossed({ git, plenum, tmp }: Stage, ideas: string[]): Promise<void> {
  const commits = git('log', '--all', '--patch', '--format=%x00%s').split('\0').slice(1);
  for (const commit of commits.filter((text) => !text.startsWith('Start'))) {
    const [subject] = commit.split('\n');
    const named = [...new Set(commit.match(/idea-\d+x/g))];
    expect({ subject, named }).toEqual({
      subject,
      named: [/^\[\w+\] ([\w-]+):/.exec(subject)?.[1]],
    });
  }
  for (const slug of ideas) {
    const code = git('ls-tree', '-z', '--name-only', `feature/${slug}`).split('\0');
    expect(code.filter((name) => name.endsWith('.txt'))).toEqual([`${slug} café.txt`]);
  }
  expect(git('status', '--porcelain')).toBe('');
  expect(git('worktree', 'list').split('\n')).toHaveLength(1);
  expect(fs.readdirSync(tmp)).toEqual([]);
  expect((await plenum(0, ['verify'])).last()).toMatchObject({
    results: ideas.toSorted().map((target) => ({ target, outcome: 'complete', warnings: [] })),
  });
}

test('six processes that start at once, before there is a deck, each complete their idea', async () => {
  const project = stage({ a: 'behaves', b: 'behaves' });
  const ideas = slugs(6);
  const runs = await Promise.all(
    ideas.map((slug) => project.plenum(0, [...wholeIdea(slug), '--track=fast'])),
  );
  expect(runs.flatMap((ran) => ran.events('turn_failed'))).toEqual([]);
  expect(runs.flatMap((ran) => ran.stdout.match(/Cleaning up failed.*/g) ?? [])).toEqual([]);
  expect(project.calls({ kind: 'analysis' })).toHaveLength(12);
  await expectUncrossed(project, ideas);
});

test('of four processes that open the same slug at once, one does, and the others harm nothing', async () => {
  const { start, plenum, calls, git } = stage({ a: 'behaves', b: 'behaves' });
  const runs = await Promise.all([1, 2, 3, 4].map(() => start([...design('tidy'), '--json']).done));
  expect(runs.map((ran) => ran.last()?.code ?? ran.last()?.event).sort()).toEqual([
    ...Array(3).fill(expect.stringMatching(/^(IDEA_EXISTS|RUN_LOCKED)$/)),
    'run_completed',
  ]);
  expect(calls({ kind: 'analysis' })).toHaveLength(2);
  expect(git('status', '--porcelain')).toBe('');
  await plenum(0, ['verify']);
});

test('one process holds eight ideas and eight other runs on one signal, and leaks nothing', async () => {
  const project = stage({});
  const ideas = slugs(8);
  const report = (await project.plenum(0, ideas, { program: beside('crowd.mjs') })).last();
  expect(report).toEqual({
    statuses: ideas.flatMap((_, index) => [
      'complete',
      index % 2 === 0 ? 'consensus' : 'converged',
    ]),
    warnings: [],
    before: report?.before,
    after: report?.before,
    onSignal: 0,
    open: [],
  });
  await expectUncrossed(project, ideas);
});

test('between two uses, a worktree is no leftover to another process, until its run ends', async () => {
  const { root, env, git, plenum, write } = stage({});
  git('branch', 'feature/tidy');
  const repository = (await findRepository(root, env))!;
  const worktree = await openWorktree(repository, 'feature/tidy');
  const clean = async () => (await plenum(0, ['clean', '--force'])).last();
  worktree.hold()();
  expect(await clean()).toMatchObject({ removed: [], kept: [{ reason: 'a run is using it' }] });

  write(`${worktree.dir}/unfinished.txt`, 'Work.\n');
  expect((await removeIdleWorktrees(repository)).kept).toHaveLength(1);
  expect(await clean()).toMatchObject({ removed: [worktree.dir] });
});
