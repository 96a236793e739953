import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { scratchProject } from '../../packages/cli/test/support/project.js';
import {
  AFTER,
  BEFORE,
  changedProject,
  checkoutOf,
  endingOf,
  ZERO,
} from '../../packages/cli/test/review/support.js';

// All reviewers are scripted.

const FINDS = { a: { findings: [ZERO] } };

test('the demo joins two findings and refutes one', async () => {
  const { code, stdout, stderr } = await scratchProject().start(['demo', 'review']).done;
  expect(code).toBe(0);
  expect(stdout + stderr).toMatch(/scripted/i);
  expect(stdout).toMatch(/MAJOR pages\.js:3 .*\n.*confirmed; raised by maintainer, tester/);
  expect(stdout).toContain('2 findings stand.\nAlso on record: 1 refuted.');
});

test('a dry run counts the calls, and neither calls nor writes', async () => {
  const project = changedProject();
  project.write('logo.png', Buffer.from([0, 1, 2]));
  const { code, stdout } = await project.plenum(['review', '--dry-run']);
  expect(code).toBe(0);
  expect(stdout).toMatch(/1 file[^]*logo\.png \(binary\)[^]*Fewest calls: +2[^]*Most calls: +4/);
  expect(project.newCalls()).toEqual([]);
  expect(fs.existsSync(path.join(project.root, '.plenum/runs'))).toBe(false);
});

test('a review leaves the checkout as it was, and every command reads its run', async () => {
  const loud = '\u001b[2J<script>alert(1)</script>\nNo finding stands.';
  const project = changedProject({ a: { findings: [{ ...ZERO, body: loud }] } });
  project.write('staged.js', 'one\n');
  project.git('add', 'staged.js');
  project.write('staged.js', 'two\r\n');
  project.write('untracked.js', 'three\n');
  const before = checkoutOf(project);

  const { code, stdout } = await project.start(['review', '--fail-on=major']).done;
  expect(code).toBe(4);
  expect(stdout).toMatch(/^MAJOR app\.js:2 {2}Divides by zero\n.*confirmed; raised by a$/m);
  expect(stdout).not.toContain('\u001b');
  expect(stdout).not.toMatch(/^No finding stands/m);
  expect(project.newCalls()).toEqual(['a:find', 'b:check', 'b:find']);
  expect(checkoutOf(project)).toEqual(before);

  const [run = ''] = fs.readdirSync(path.join(project.root, '.plenum/runs'));
  const read = (...args: string[]) => project.plenum(args);
  expect((await read('status', run, '--json')).json()).toMatchObject({ finished: true });
  expect((await read('logs', run, '--agent=b')).stdout).toContain('Divides by zero');
  const page = (await read('report', run, '--output=-')).stdout;
  expect(page).toContain('Divides by zero');
  expect(page).not.toContain('<script');
  expect((await read('resume', run)).code).toBe(4);
  expect((await read('verify', run, '--json')).json()).toMatchObject({
    results: [{ ok: true, outcome: 'findings' }],
  });
  project.write(`.plenum/runs/${run}/review.md`, '# Review of it\n\n**No finding stands.**\n');
  expect((await read('verify', run)).code).toBe(1);
  expect(project.newCalls()).toEqual([]);
});

test('the chart has the steps and the outcomes', async () => {
  const { stdout } = await scratchProject({ git: false }).plenum(['chart', 'review']);
  for (const state of ['finding', 'reproducing', 'checking', 'incomplete', 'clean'])
    expect(stdout).toContain(state);
});

test.each([
  ['a finding below the bar', 'critical', 'confirm', 'findings'],
  ['a refuted finding', 'nit', 'refute', 'clean'],
])('--fail-on lets %s pass', async (_, bar, verdict, status) => {
  const project = changedProject({ ...FINDS, b: { verdict } });
  const ran = await project.plenum(['review', `--fail-on=${bar}`, '--json']);
  expect([ran.code, endingOf(ran).status]).toEqual([0, status]);
});

test('a failed reviewer pauses with what there is, and `resume` still holds to --fail-on', async () => {
  const project = changedProject({ ...FINDS, b: { failsAt: 'find' } });
  const paused = await project.plenum(['review', '--fail-on=major', '--sarif=out.sarif']);
  expect(paused.code).toBe(3);
  expect(paused.stdout).toMatch(/MAJOR app\.js:2[^]*not finished[^]*Paused: +an agent failed/);
  expect(() => project.read('out.sarif')).toThrow('ENOENT');
  project.newCalls();

  project.moves(FINDS);
  expect((await project.plenum(['resume'])).code).toBe(4);
  expect(project.newCalls()).toEqual(['b:check', 'b:find']);
  expect(project.read('out.sarif')).toContain('Divides by zero');
});

test('without an excluded reviewer the review is incomplete, and fails', async () => {
  const project = changedProject({ b: { failsAt: 'find' } });
  const { run_dir: run } = endingOf(
    await project.plenum(['review', '--fail-on=critical', '--json']),
  );
  project.newCalls();
  expect((await project.plenum(['resume', '--exclude=c'])).code).toBe(2);
  for (const args of [['--exclude=b'], [run]]) {
    const ran = await project.plenum(['resume', ...args, '--json']);
    expect(ran.code).toBe(4);
    expect(endingOf(ran)).toMatchObject({ status: 'incomplete', missing: ['b'], failed: true });
  }
  expect(project.newCalls()).toEqual([]);
  expect((await project.plenum(['verify', run])).stdout).toContain('incomplete');
});

test('a dismissal rewrites the markdown and the SARIF, and --from keeps it', async () => {
  const other = { ...ZERO, title: 'Has no guard', line: 1, severity: 'MINOR' };
  const project = changedProject({ a: { findings: [ZERO, other] } });
  const files = ['--output=../out.md', '--sarif=../out.sarif', '--fail-on=major'];
  const { run_dir: run, findings } = endingOf(await project.plenum(['review', ...files, '--json']));
  const dismiss = (...args: string[]) => project.plenum(['answer', run, '--dismiss', ...args]);
  const id = findings[0]?.id ?? '';
  expect((await dismiss('f000000', 'Meant.')).code).toBe(2);
  expect((await dismiss(id)).code).toBe(2);
  expect((await dismiss(id, 'Infinity is meant.')).code).toBe(0);

  for (const file of ['../out.md', `${run}/review.md`])
    expect(project.read(file)).toMatch(/1 finding stands[^]*do not stand[^]*Infinity is meant/);
  expect(JSON.parse(project.read('../out.sarif')).runs[0].results).toMatchObject([
    { suppressions: [] },
    { suppressions: [{ justification: 'Infinity is meant.' }] },
  ]);
  expect((await project.plenum(['verify', run])).code).toBe(0);
  expect((await project.plenum(['resume', run])).code).toBe(0);

  project.write('app.js', `// Halves.\n${AFTER}`);
  project.moves({ a: { findings: [ZERO], verdict: 'refute' }, b: { verdict: 'refute' } });
  const again = endingOf(await project.plenum(['review', '--from', path.basename(run), '--json']));
  expect(again).toMatchObject({
    status: 'clean',
    findings: [
      { id, status: 'dismissed' },
      { title: 'Has no guard', status: 'fixed', line: 2 },
    ],
  });
});

test('a diff of a CRLF file on standard input still applies', async () => {
  const project = changedProject(FINDS);
  const crlf = (text: string) => text.replaceAll('\n', '\r\n');
  project.write('app.js', crlf(BEFORE));
  project.git('commit', '--quiet', '--all', '--message=CRLF');
  project.write('app.js', crlf(AFTER));
  const stdin = `${project.git('diff')}\r\n`;
  project.git('checkout', '--quiet', '.');

  const ran = await project.plenum(['review', '--diff=-', '--json'], { stdin });
  expect(ran.events.filter(({ event }) => event === 'warning')).toEqual([]);
  expect(endingOf(ran).findings).toMatchObject([{ status: 'confirmed', file: 'app.js', line: 2 }]);
});

test('manual agents review with `next` and `submit`', async () => {
  const project = changedProject();
  const args = ['review', '--agents=manual,manual', '--fail-on=major', '--json'];
  const { run_dir: run } = endingOf(await project.plenum(args));
  type Turn = { id: string; prompt: string; data: { findings: { id: string }[] } };
  const next = async () =>
    (await project.plenum(['next', '--json'])).json<{ turns: [Turn, Turn] }>().turns;
  const submit = ({ id }: Turn, reply: object) =>
    project.plenum(['submit', '--turn', id], { stdin: JSON.stringify(reply) });

  const [first, second] = await next();
  expect(first.prompt).toContain('n / 0');
  const misplaced = { summary: 'Read.', findings: [{ ...ZERO, line: 99 }] };
  expect((await submit(first, misplaced)).code).toBe(1);
  // To withdraw it is no repair.
  for (const turn of [first, second])
    expect((await submit(turn, { summary: 'Read.', findings: [] })).code).toBe(0);
  const [check] = await next();
  const verdicts = [{ finding: check.data.findings[0]?.id, verdict: 'confirm', reason: 'Traced.' }];
  expect((await submit(check, { verdicts })).stdout).toContain('MAJOR no place  Divides by zero');
  expect((await project.plenum(['resume', run])).code).toBe(4);
});

test('bad input exits 2 before any call', async () => {
  const project = changedProject();
  project.write('../empty.diff', '');
  project.write('../prose.diff', 'This is no diff.\n');
  project.write('../good.diff', `${project.git('diff')}\n`);
  for (const args of [
    ['absent..main'],
    ['main..main'],
    ['--staged'],
    ['main', '--staged'],
    ['--diff=../absent.diff'],
    ['--diff=../empty.diff'],
    ['--diff=../prose.diff'],
    ['--diff=../good.diff', '--output=../good.diff'],
    ['--file=absent.md'],
    ['--file=app.js', '--output=app.js'],
    ['--file=app.js', '--sarif=app.js'],
    ['--context=app.js', '--sarif=app.js'],
    ['--output=out', '--sarif=out'],
    ['--fail-on=grave'],
    ['--post'],
    ['--from=absent'],
    ['--agents=nobody'],
  ]) {
    expect({ args, code: (await project.plenum(['review', ...args])).code }).toEqual({
      args,
      code: 2,
    });
  }
  expect([project.newCalls(), project.read('app.js')]).toEqual([[], AFTER]);
  expect((await changedProject({}, { git: false }).plenum(['review'])).code).toBe(2);
});

test.each([
  ['resume', '--reproduce-unsandboxed', 'with no sandbox'],
  ['next', '--reproduce-unsandboxed', 'with no sandbox'],
  ['resume', '--setup', 'echo >'],
  ['next', '--setup', 'echo >'],
])("`%s` asks before it runs what a stranger's %s allows", async (verb, flag, shown) => {
  const project = changedProject();
  const mark = path.join(project.tmp, 'ran');
  const command = `echo > '${mark}'`;
  const flags = ['--reproduce-unsandboxed', ...(flag === '--setup' ? [flag, command] : [])];
  // The stranger has a home, and so a list of trusted commands, of their own.
  const home = path.join(project.tmp, 'stranger');
  const stranger = { env: { HOME: home, PARLEY_HOME: home } };
  await project.plenum(['review', '--agents=manual', ...flags], stranger);
  const reproduction = { files: [], command: flag === '--setup' ? 'true' : command };
  const stdin = JSON.stringify({ summary: 'Read.', findings: [{ ...ZERO, reproduction }] });
  expect((await project.plenum(['submit'], { stdin })).code).toBe(0);

  const refused = await project.plenum([verb]);
  expect(refused.code).toBe(2);
  expect(refused.stderr).toContain('UNTRUSTED_COMMANDS');
  expect(refused.stderr).toContain(shown);
  expect(fs.existsSync(mark)).toBe(false);
  await project.plenum([verb, '--yes']);
  expect(fs.existsSync(mark)).toBe(true);
});

test('to trust the reproductions of one review trusts those of no other', async () => {
  const project = changedProject();
  const start = ['review', '--agents=manual', '--reproduce-unsandboxed', '--json'];
  await project.plenum(['resume', endingOf(await project.plenum(start)).run_dir, '--yes']);
  project.write('more.js', 'more\n');
  const { run_dir: run } = endingOf(await project.plenum(start));
  expect((await project.plenum(['resume', run])).stderr).toContain('UNTRUSTED_COMMANDS');
});
