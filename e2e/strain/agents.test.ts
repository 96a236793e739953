import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { until } from '../../packages/cli/test/support/project.js';
import { design, stage, wholeIdea } from './support/stage.js';

const IDEA = 'parley-deck/ideas/tidy';
const COMMANDS = {
  parley: design('tidy'),
  council: ['council', 'Queue the jobs?', '--agents=a,b', '--no-research'],
  decide: ['decide', '--options=app.js', '--peers=a,b'],
};
type Protocol = keyof typeof COMMANDS;

describe('a failing agent is named, and once it is mended no sibling is asked again', () => {
  test.each<[Protocol, string, string, RegExp, number]>([
    ['parley', 'hangs', 'PROVIDER_TIMEOUT', /no answer within/, 1],
    ['parley', 'ignores-sigterm', 'PROVIDER_TIMEOUT', /no answer within/, 1],
    ['parley', 'wants-login', 'PROVIDER_AUTH_REQUIRED', /not logged in/, 1],
    ['parley', 'floods', 'PROVIDER_OUTPUT_CAP_EXCEEDED', /64 MiB/, 1],
    ['parley', 'writes-symlink', 'INVALID_REPLY', /b\.md is a symbolic link/, 3],
    ['parley', 'writes-fifo', 'INVALID_REPLY', /b\.md is not a regular file/, 3],
    ['parley', 'deletes-workspace', 'INVALID_REPLY', /Nothing was written/, 3],
    ['council', 'wants-login', 'PROVIDER_AUTH_REQUIRED', /not logged in/, 1],
    ['decide', 'wants-login', 'PROVIDER_AUTH_REQUIRED', /not logged in/, 1],
    ['decide', 'floods', 'PROVIDER_OUTPUT_CAP_EXCEEDED', /64 MiB/, 1],
  ])('%s: one that %s', async (protocol, fault, code, cause, attempts) => {
    const timeouts = code === 'PROVIDER_TIMEOUT' ? { b: 2000 } : {};
    const { plenum, mend, survivors, tmp } = stage({ a: 'behaves', b: fault }, timeouts);
    const paused = await plenum(3, COMMANDS[protocol]);
    expect(paused.events('turn_failed').at(-1)).toMatchObject({
      agent: 'b',
      code,
      attempt: attempts,
    });
    expect(paused.last()).toMatchObject({
      event: 'run_paused',
      message: expect.stringMatching(cause),
    });
    await until(() => survivors().length === 0);
    expect(fs.readdirSync(tmp)).toEqual([]);

    expect(paused.events('turn_completed')).toContainEqual(expect.objectContaining({ agent: 'a' }));
    mend();
    const resumed = await plenum(0, ['resume', '--yes', '--timeout=5m']);
    const paid = paused.events('turn_completed').map(({ turn }) => turn);
    expect(resumed.events('turn_started').filter(({ turn }) => paid.includes(turn))).toEqual([]);
    await plenum(0, ['verify']);
  });
});

test.each([
  ['signs-twice', /one block only/],
  ['edits-draft', /draft above your signoff was changed/],
])('an agent that %s is sent back, and the forgery is nowhere', async (fault, problem) => {
  const { plenum, calls, git } = stage({ a: 'behaves', b: fault });
  await plenum(0, design('tidy'));
  expect(calls({ agent: 'b', kind: 'signoff' }).map(({ problems }) => problems.join())).toEqual([
    '',
    expect.stringMatching(problem),
  ]);
  expect(calls({ agent: 'a', kind: 'signoff' })).toHaveLength(1);
  expect(
    git('show', `HEAD:${IDEA}/FINAL.md`)
      .match(/^### Signoff: \w+/gm)
      ?.sort(),
  ).toEqual(['### Signoff: a', '### Signoff: b']);
  expect(git('log', '--all', '--patch')).not.toContain('Forged.');
  await plenum(0, ['verify']);
});

test("what an agent writes in a peer's name is dropped, with a warning", async () => {
  const { plenum, read, git } = stage({ a: 'behaves', b: 'writes-peers-file' });
  const ran = await plenum(0, design('tidy'));
  expect(ran.events('warning').map(({ message }) => message)).toContain(
    `b changed files that its turn does not own. Dropped: ${IDEA}/round-01/a.md.`,
  );
  expect(read(`${IDEA}/round-01/a.md`)).toContain('Words of a');
  expect(git('log', '--all', '--patch')).not.toContain('Forged.');
});

test('neither an unread prompt nor a grandchild on the pipe holds up a run', async () => {
  const { plenum, pids, survivors } = stage({ a: 'never-reads', b: 'leaves-grandchild' });
  const ran = await plenum(0, design('tidy', '-'), {
    stdin: 'More than a pipe holds.\n'.repeat(20_000),
  });
  expect(ran.events('turn_failed')).toEqual([]);
  expect(pids()).toHaveLength(2);
  await until(() => survivors().length === 0);
});

test('a daemon that left the process group with the pipes is out of reach, and holds up nothing', async () => {
  const { plenum, survivors } = stage({ a: 'behaves', b: 'leaves-daemon' });
  expect((await plenum(0, design('tidy'))).events('turn_failed')).toEqual([]);
  expect(survivors()).toHaveLength(2);
});

describe.each<[string, NodeJS.Signals, 1 | -1, number | null]>([
  ['Ctrl-C', 'SIGINT', -1, 130],
  ['SIGTERM', 'SIGTERM', 1, 143],
  ['a closed terminal', 'SIGHUP', -1, 129],
  ['kill -9', 'SIGKILL', 1, null],
  ['kill -9 of its whole group', 'SIGKILL', -1, null],
])('after %s', (_, signal, sign, code) => {
  test('no agent lives on, and the run resumes with the answer that it had', async () => {
    const project = stage({ a: 'behaves', b: 'ignores-sigterm', c: 'hangs' });
    const { start, plenum, calls, pids, survivors } = project;
    const { pid, done } = start([...design('tidy'), '--participants=a,b,c', '--json']);
    const journal = `${project.root}/.plenum/ideas/tidy/journal.jsonl`;
    await until(() => pids().length === 3 && fs.existsSync(journal));
    await until(() => project.read(journal).includes('turn.accepted'));
    expect(survivors()).toHaveLength(3);

    process.kill(sign * pid, signal);
    expect((await done).code).toBe(code);
    await until(() => survivors().length === 0);

    project.mend();
    await plenum(0, ['resume', '--yes']);
    expect(calls({ agent: 'a', kind: 'analysis' })).toHaveLength(1);
    await plenum(0, ['clean']);
    expect(fs.readdirSync(project.tmp)).toEqual([]);
  });
});

test.each(['SIGINT', 'SIGKILL'] as const)(
  'a check that hangs does not outlive %s',
  async (signal) => {
    const { start, pids, survivors } = stage({ a: 'behaves', b: 'behaves' });
    const check = `trap '' TERM; node -e 'setInterval(() => {}, 1000)' & echo $! >> "$HOME/pids"; wait`;
    const { pid, done } = start([...wholeIdea('tidy'), '--track=fast', '--checks', check]);
    await until(() => pids().length === 1);
    expect(survivors()).toHaveLength(1);
    process.kill(-pid, signal);
    await done;
    await until(() => survivors().length === 0);
  },
);
