import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from '@jest/globals';
import type { QuestionTask } from '@plenum/core';
import { parseDuration } from '../../packages/cli/src/shell/run-flags.js';
import { routineApproval } from '../../packages/cli/src/shell/watch-run.js';
import { VERBS } from '../../packages/cli/src/verbs.js';
import { AGREES, decideArgs, projectWithOptions } from '../../packages/cli/test/support/peers.js';
import { BIN, scratchProject, until } from '../../packages/cli/test/support/project.js';

const project = scratchProject({ git: false });
const council = (...args: string[]) => ['council', '--agents=manual', ...args];

test("the bin gives the package's version through a symlink", () => {
  const link = path.join(project.bin, 'plenum');
  fs.symlinkSync(BIN, link);
  const { version } = JSON.parse(fs.readFileSync(path.join(BIN, '../../package.json'), 'utf8'));
  expect(execFileSync(link, ['--version'], { env: project.env, encoding: 'utf8' })).toBe(
    `${version}\n`,
  );
});

test('every verb has help, and docs/cli.md lists it', async () => {
  const manual = fs.readFileSync(path.join(BIN, '../../docs/cli.md'), 'utf8');
  for (const [verb] of Object.entries(VERBS).filter(([, { summary }]) => summary)) {
    const { code, stdout } = await project.plenum([verb, '--help']);
    expect([code, stdout]).toEqual([0, expect.stringContaining(`Usage: plenum ${verb}`)]);
    expect(manual).toContain(`\`${verb}`);
  }
});

describe('wrong usage exits 2 with a cause, a code and a next step', () => {
  test.each([
    [['resum'], /Did you mean resume/],
    [['constructor'], /Unknown command/],
    [['resume', '--nope'], /Unknown option '--nope'/],
    [['approve'], /Missing required argument/],
    [['resume', '--dir', 'absent'], /not a directory \(INVALID_DIR\)/],
    [['resume'], /no idea or run .* \(RUN_NOT_FOUND\)/],
    [['verify'], /nothing to verify/],
    [['resume', '--timeout', '90'], /with its unit/],
    [['resume', '--max-wall-clock', '999h'], /at most 24 days/],
    [['resume', '--max-calls', '1.5'], /whole number/],
    [['resume', '--max-cost', '0'], /above zero/],
    [['resume', '--replace', 'a'], /"=" between/],
    [['chart', 'senate'], /Choose one of: .*council/],
    [['demo', 'senate'], /Choose one of: .*council/],
  ])('%j', async (args, message) => {
    const { code, stdout, stderr } = await project.plenum(args);
    expect([code, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(message);
    expect(stderr).toMatch(/^.+ \([A-Z_]+\)\.\n.+\n$/);
  });
});

test('--json makes an error one event, and only --debug shows a stack', async () => {
  const { events, stderr } = await project.plenum(['approve', 'absent', '--json']);
  expect(events).toMatchObject([
    { event: 'error', code: 'RUN_NOT_FOUND', exit_code: 2, at: expect.any(String) },
  ]);
  expect(stderr).not.toMatch(/\n +at /);
  expect((await project.plenum(['--debug', 'approve', 'absent'])).stderr).toMatch(/\n +at /);
});

test('the project is the nearest deck, although a git root is nearer', async () => {
  const nested = scratchProject({
    git: false,
    files: { 'parley-deck/x': '', 'sub/.git/x': '', 'sub/deep/x': '' },
  });
  const { stderr } = await nested.plenum(['logs'], { cwd: 'sub/deep' });
  expect(stderr).toContain(`in ${nested.root} (`);
});

describe('input text', () => {
  const topicOf = async (stdin: Uint8Array | string) => {
    const { plenum } = scratchProject({ git: false });
    await plenum(council('-'), { stdin });
    return (await plenum(['next', '--json'])).json<{ turns: { data: { topic: string } }[] }>()
      .turns[0]?.data.topic;
  };

  test('UTF-16 and a BOM with CRLF read as the plain text does', async () => {
    const saved = '\uFEFFCafé\r\nor tea?';
    const encodings = [
      Buffer.from(saved),
      Buffer.from(saved, 'utf16le'),
      Buffer.from(saved, 'utf16le').swap16(),
    ];
    for (const bytes of encodings) expect(await topicOf(bytes)).toBe('Café\nor tea?');
  });

  test.each([
    ['INPUT_EMPTY', ' \n'],
    ['INPUT_NOT_TEXT', Buffer.from([0x89, 0x50, 0, 0xff])],
    ['INPUT_TOO_LARGE', 'é'.repeat(512 * 1024 + 1)],
  ])('%s exits 2 and leaves nothing', async (code, stdin) => {
    expect((await project.plenum(council('-', '--json'), { stdin })).events).toMatchObject([
      { code, exit_code: 2 },
    ]);
    expect(fs.readdirSync(project.root)).toEqual([]);
  });

  test('an endless file is refused, not swallowed', async () => {
    expect((await project.plenum(council('x', '--seats=/dev/zero'))).stderr).toContain(
      'INPUT_TOO_LARGE',
    );
  });
});

test('durations take a unit, and may have several', () => {
  expect(['90s', '1.5m', '1h30m', '250ms'].map(parseDuration)).toEqual([
    90_000, 90_000, 5_400_000, 250,
  ]);
});

test('--yes approves a gate, but never an escalation or a merge', () => {
  const choices = [{ id: 'approve', meaning: '' }];
  const ask = (kind: string, topic: string, yes = true) =>
    routineApproval({ yes }, { kind, topic, choices } as QuestionTask);
  expect(ask('gate', 'implementation')).toEqual({ choice: 'approve', by: '--yes' });
  expect([
    ask('gate', 'implementation', false),
    ask('escalation', 'cap'),
    ask('gate', 'merge'),
  ]).toEqual([undefined, undefined, undefined]);
});

describe('as a process', () => {
  test.each([
    ['SIGINT', 130],
    ['SIGTERM', 143],
  ] as const)(
    '%s stops the agent and exits %i with one error event; the run resumes',
    async (signal, exitCode) => {
      const hangs = `fs.writeFileSync(process.env.HOME + '/pid', String(process.pid)); setInterval(() => {}, 1000);`;
      const { start, plenum, agents, home, read } = projectWithOptions({ a: AGREES, b: hangs });
      const { child, done } = start(decideArgs('a,b'));
      await until(() => fs.existsSync(`${home}/pid`) && read(`${home}/pid`) !== '');
      child.kill(signal);

      const { code, events } = await done;
      expect(code).toBe(exitCode);
      expect(
        events.filter(({ event }) => /^(run_completed|run_paused|error)$/.test(String(event))),
      ).toMatchObject([
        {
          code: 'INTERRUPTED',
          exit_code: exitCode,
          next: expect.stringContaining('plenum resume decide-'),
        },
      ]);
      expect(() => process.kill(Number(read(`${home}/pid`)), 0)).toThrow(/ESRCH/);

      agents({ a: AGREES, b: AGREES });
      const resumed = (await plenum(['resume', '--json'])).events;
      expect(resumed.find(({ event }) => event === 'turn_started')).toMatchObject({ agent: 'b' });
      expect(resumed.at(-1)).toMatchObject({ status: 'converged' });
    },
  );

  test('a second runner is refused; once the first is killed, its lock is taken over', async () => {
    const waits = `fs.writeFileSync(process.env.HOME + '/called', '');
      const parent = process.ppid; setInterval(() => process.ppid === parent || process.exit(), 20);`;
    const { start, plenum, agents, home } = projectWithOptions({ a: AGREES, b: waits });
    const { child, done } = start(decideArgs('a,b'));
    await until(() => fs.existsSync(`${home}/called`));
    expect(await plenum(['resume'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(`process ${child.pid}`),
    });

    child.kill('SIGKILL');
    await done;
    expect((await plenum(['clean', '--json'])).json().removed).toEqual([
      expect.stringContaining('plenum-copies-'),
      expect.stringContaining('plenum-turn-'),
    ]);
    agents({ a: AGREES, b: AGREES });
    expect(await plenum(['resume'])).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/Outcome: +converged/),
    });
  });

  test('a reader that goes away costs neither the run nor a stack trace', async () => {
    const { start, read } = projectWithOptions({ a: AGREES, b: AGREES });
    const { child, done } = start(decideArgs('a,b'));
    child.stdout?.destroy();
    expect(await done).toMatchObject({ code: 0, stderr: '' });
    expect(read('consensus-decision.md')).toContain('Use A.');
  });
});

test("a demo says that it is scripted, obeys the run flags and leaves the user's folder alone", async () => {
  const { code, events, stderr } = await project.start([
    'demo',
    'decide',
    '--json',
    '--max-calls=1',
  ]).done;
  expect([code, events.at(-1)?.reason]).toEqual([3, 'budget']);
  expect(stderr).toContain('scripted subprocesses');
  expect(fs.readdirSync(project.root)).toEqual([]);
});
