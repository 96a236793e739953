import fs from 'node:fs';
import { beforeAll, expect, test } from '@jest/globals';
import { parley } from '@plenum/adapters/library';
import { scriptedParticipant } from '@plenum/adapters/testing';
import { scratchProject, type Project } from '../../packages/cli/test/support/project.js';

const IDEA = 'parley-deck/ideas/retry';
const RECEIPTS = `${IDEA}/_receipts.jsonl`;
const BRANCH = 'feature/retry';

let origin: Project;
beforeAll(async () => {
  origin = scratchProject({ files: { 'README.md': 'A project.\n' } });
  await parley({
    ...{ cwd: origin.root, env: origin.env, task: 'Retry.', slug: 'retry', track: 'fast' },
    checks: `echo ran >> ${origin.tmp}/checks`,
    participants: ['ann', 'bo'].map((id) => scriptedParticipant(id)),
  });
});

/** A fresh clone has no journal, and only the commits that some branch still holds. */
function cloneOf({ root }: Project, ...flags: string[]): Project {
  const clone = scratchProject();
  fs.rmSync(`${clone.root}/.git`, { recursive: true });
  clone.git('clone', '-q', '--no-local', ...flags, root, '.');
  return clone;
}

function commit(project: Project, name: string, text: string, ...flags: string[]): void {
  project.write(name, text);
  project.git('add', '-A');
  project.git('commit', '-qm', 'Edit', ...flags);
}

function onBranch(project: Project, work: () => unknown): void {
  project.git('checkout', '-q', BRANCH);
  work();
  project.git('checkout', '-q', 'main');
}

test('a clone with CRLF verifies, runs no check and changes nothing', async () => {
  const clone = cloneOf(origin, '--config=core.autocrlf=true');
  expect(clone.read(`${IDEA}/FINAL.md`)).toContain('\r\n');
  const ran = await clone.plenum(['verify']);
  expect(ran).toMatchObject({ code: 0, stdout: 'retry: verified (complete)\n' });
  // Once on the base, and once on the code.
  expect(origin.read(`${origin.tmp}/checks`)).toBe('ran\nran\n');
  expect(clone.git('status', '--porcelain', '--ignored')).toBe('');
});

test.each<[string, (clone: Project) => unknown]>([
  ['merged', ({ git }) => git('merge', '-q', '--no-edit', `origin/${BRANCH}`)],
  ['brought up to date', (it) => onBranch(it, () => it.git('merge', '-q', '--no-edit', 'main'))],
  ['rebased', (it) => onBranch(it, () => it.git('rebase', '-q', 'main'))],
  [
    'squashed and deleted',
    (it) => {
      it.git('merge', '-q', '--squash', `origin/${BRANCH}`);
      it.git('commit', '-qm', 'Squash');
      it.git('remote', 'remove', 'origin');
    },
  ],
])('it verifies after the branch is %s, also in a clone of that', async (_, work) => {
  const clone = cloneOf(origin);
  commit(clone, 'other.txt', 'Unrelated work.\n');
  work(clone);
  expect((await clone.plenum(['verify'])).stdout).toBe('retry: verified (complete)\n');
  expect((await cloneOf(clone).plenum(['verify'])).code).toBe(0);
});

test.each([[[]], [['--amend']]])('it fails on code that no review saw %j', async (flags) => {
  const clone = cloneOf(origin);
  onBranch(clone, () => commit(clone, 'late.txt', 'Unreviewed.\n', ...flags));
  const { code, stdout } = await clone.plenum(['verify', 'retry']);
  expect(code).toBe(1);
  expect(stdout).toContain(`${IDEA}/IMPLEMENTATION.md: ${BRANCH} holds code that the reviewed`);
});

test('it fails on code that was merged in from a side branch, wherever HEAD is', async () => {
  const clone = cloneOf(origin);
  clone.git('checkout', '-qb', 'side');
  commit(clone, 'late.txt', 'Unreviewed.\n');
  clone.git('update-ref', 'refs/remotes/origin/side', 'side');
  onBranch(clone, () => clone.git('merge', '-q', '--no-ff', '--no-edit', 'side'));
  for (const head of [['main'], [BRANCH], ['--detach', BRANCH]]) {
    clone.git('checkout', '-q', ...head);
    expect((await clone.plenum(['verify'])).stdout).toContain('holds code that the reviewed');
  }
});

test('history shows receipts that were rewritten or deleted, until that is undone', async () => {
  const clone = cloneOf(origin);
  commit(clone, RECEIPTS, clone.read(RECEIPTS).replace('"scripted"', '"claude"'));
  expect(await clone.plenum(['verify'])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(`${RECEIPTS}: Receipts are only ever appended, but receipt 1 `),
  });
  clone.git('revert', '--no-edit', 'HEAD');
  expect((await clone.plenum(['verify'])).code).toBe(0);
  clone.git('rm', '-q', RECEIPTS);
  clone.git('commit', '-qm', 'Forget');
  expect((await clone.plenum(['verify'])).stdout).toContain('changed or went missing');
});

test('an idea without a prompt is a violation, and hides no other', async () => {
  const clone = cloneOf(origin);
  clone.write('parley-deck/ideas/broken/FINAL.md', 'A plan.\n');
  const ran = await clone.plenum(['verify', '--json']);
  expect(ran.code).toBe(1);
  expect(ran.json().results).toMatchObject([
    { target: 'broken', ok: false, outcome: 'unreadable' },
    { target: 'retry', ok: true },
  ]);
});
