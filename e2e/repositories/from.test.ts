import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { council, review } from 'plenum';
import { scriptedReviewer, scriptedSeat } from 'plenum/testing';
import { scratchProject } from '../../packages/cli/test/support/project.js';

const TASK = ['run', 'Mend the findings', '--slug=mend', '--until=final'];
const MANUAL = '--agents=manual,manual';

/** A project, and a scripted review of it that is kept outside. */
async function reviewed() {
  const project = scratchProject({ files: { 'app.js': 'exports.half = (n) => n / 0;\n' } });
  const runDir = path.join(project.tmp, 'first-review');
  const findings = [{ title: 'Divides by zero' }];
  const agents = [scriptedReviewer('a', () => ({ findings })), scriptedReviewer('b')];
  const files = [path.join(project.root, 'app.js')];
  await review({ cwd: project.root, env: project.env, files, agents, runDir });
  return { ...project, runDir };
}

function filesOf(dir: string): [string, string, number][] {
  return fs.readdirSync(dir, { recursive: true, encoding: 'utf8' }).map((name) => {
    const stats = fs.statSync(path.join(dir, name));
    const content = stats.isFile() ? fs.readFileSync(path.join(dir, name), 'base64') : '';
    return [name, content, stats.mtimeMs];
  });
}

test('a review leads to an idea, whose deck has it without a path of this machine', async () => {
  const { plenum, read, runDir, tmp } = await reviewed();
  const before = filesOf(runDir);
  const from = '--from=../tmp/first-review';
  const parent = { protocol: 'review', reference: 'first-review' };

  const planned = await plenum([...TASK, MANUAL, from, '--dry-run', '--json']);
  expect(planned.json().parent).toEqual({ ...parent, text: expect.stringContaining('app.js:1') });
  expect((await plenum([...TASK, MANUAL, from, '--yes'])).code).toBe(3);
  expect(filesOf(runDir)).toEqual(before);
  expect(read('parley-deck/ideas/mend/_receipts.jsonl')).not.toContain(path.dirname(tmp));

  fs.rmSync(runDir, { recursive: true });
  expect((await plenum(['next', 'mend', '--json'])).stdout).toContain('Divides by zero');
  expect((await plenum(['status', 'mend'])).stdout).toMatch(/From: +the review run first-review/);
  expect((await plenum(['status', 'mend', '--json'])).json().ideas).toMatchObject([{ parent }]);
});

test('a run shows its parent, and the same call goes on once that has changed or gone', async () => {
  const { plenum, read, runDir } = await reviewed();
  const command = ['council', 'Ship it?', MANUAL, '--run-dir=second', `--from=${runDir}`];
  expect((await plenum(command)).code).toBe(3);
  expect((await plenum(['status', 'second'])).stdout).toContain(`from the review run ${runDir}.`);
  await plenum(['report', 'second', '--output=second.html']);
  expect(read('second.html')).toContain('follows on from the review run first-review');

  const [id = ''] = /(?<=`)f[\w-]+(?=`)/.exec(read(`${runDir}/review.md`)) ?? [];
  expect((await plenum(['answer', runDir, 'It is meant.', `--dismiss=${id}`])).code).toBe(0);
  expect(await plenum(command)).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('The earlier run has changed.'),
  });
  fs.rmSync(runDir, { recursive: true });
  expect((await plenum(command)).code).toBe(3);
  expect((await plenum([...command, '--from=absent'])).code).toBe(2);
});

test('a bad parent exits 2 before any agent is so much as pinged', async () => {
  const { plenum, program, root: cwd, env, home, runDir, write } = await reviewed();
  program('claude', `require('node:fs').writeFileSync(process.env.HOME + '/called', '');`);
  const agents = [scriptedSeat('a')];
  await council({ cwd, env, runId: 'open', topic: 'Ship?', agents, budget: { maxCalls: 1 } });
  write(`${runDir}/manifest.json`, '{');

  for (const [from, cause] of [
    ['absent', 'No idea or run "absent"'],
    ['open', 'It has no outcome yet'],
    [runDir, 'manifest.json'],
  ] as const) {
    const ran = await plenum([...TASK, '--agents=claude,manual', '--yes', `--from=${from}`]);
    expect(ran).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  }
  expect([`${home}/called`, `${cwd}/parley-deck`].filter(fs.existsSync)).toEqual([]);
});
