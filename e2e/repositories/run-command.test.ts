import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { scratchProject, until, type Project } from '../../packages/cli/test/support/project.js';
import { participant } from '../../packages/cli/test/parley/agent.js';

const RUN = ['run', 'Tidy up', '--slug', 'tidy', '--drafter', 'a'];
const DESIGN = [...RUN, '--track', 'fast', '--until', 'final'];
const IDEA = 'parley-deck/ideas/tidy';

function projectWith(sources: Record<string, string>, options = {}): Project {
  const project = scratchProject({ files: { 'app.js': 'one\n', 'lib.js': 'one\n' }, ...options });
  project.agents(
    Object.fromEntries(Object.entries(sources).map(([id, it]) => [id, participant(it)])),
  );
  return project;
}
const inHome = ({ home }: Project, name: string) => path.join(home, name);
const calls = (project: Project) =>
  fs.existsSync(inHome(project, 'calls'))
    ? project.read(inHome(project, 'calls')).trim().split('\n').sort()
    : [];

test('the demo goes through a block, a real bug and a red check to a complete, committed idea', async () => {
  const host = scratchProject({ git: false });
  const { code, stdout, stderr } = await host.start(['demo']).done;
  expect(code).toBe(0);
  expect(stderr).toContain('scripted');
  expect(stderr).toMatch(/Checks on \w+ failed[^]*Checks on \w+ passed/);
  expect(stdout).toContain('plenum run "Add retry');

  const root = /The files are in (.+)/.exec(stdout)![1];
  const idea = (file: string) => host.read(path.join(root, 'parley-deck/ideas/retry-policy', file));
  expect(idea('round-03-consensus-aborted-01.md')).toContain('❌ BLOCK');
  expect(idea('review/round-01/scripted-b.md')).toContain('makes 4 attempts');
  expect(idea('IMPLEMENTATION.md')).toContain('status: complete');
  expect(host.git('-C', root, 'status', '--porcelain')).toBe('');
  expect(host.git('-C', root, 'log', '--format=%an: %s').split('\n')).toEqual(
    expect.arrayContaining(
      [
        'FINAL.md + close idea',
        'IMPLEMENTATION.md — ready for review',
        'IMPLEMENTATION.md fix-up cycle 1 — ready for re-review',
        'IMPLEMENTATION.md — complete',
      ].map((description) => `scripted-a: [scripted-a] retry-policy: ${description}`),
    ),
  );
});

test("an idea waits for approval and completes, with the user's staged and unstaged work untouched", async () => {
  const project = projectWith({ a: '', b: "fs.writeFileSync('app.js', 'stray');" });
  project.write('app.js', 'staged\n');
  project.git('add', 'app.js');
  project.write('app.js', 'staged\nunstaged\n');
  project.write('notes.txt', 'untracked\n');
  const work = () => [
    project.git('status', '--porcelain'),
    project.git('diff'),
    project.git('diff', '--cached'),
  ];
  const before = work();

  const paused = await project.plenum([...RUN, '--checks', 'test -f feature.txt', '--json']);
  expect(paused.code).toBe(3);
  expect(paused.events.at(-1)).toMatchObject({ event: 'run_paused', reason: 'gate' });
  const { overview } = paused.events.at(-1)!;
  expect(overview).toMatchObject({ estimate: { calls: 4, cost_usd: null } });
  expect((await project.plenum(['status', 'tidy', '--json'])).json()).toMatchObject({
    ideas: [{ overview }],
  });
  expect((await project.plenum(['status', '--json'])).json()).toMatchObject({
    schemaVersion: 1,
    transport: 'local-dir',
    ideas: [
      {
        slug: 'tidy',
        phase: 'final',
        round: 2,
        signoffs: { a: 'accept', b: 'accept' },
        waitingFor: 'approval',
      },
    ],
  });
  const approved = await project.plenum(['approve', 'tidy']);
  expect(approved.stderr).toContain('uncommitted work is not part of feature/tidy');
  const done = await project.plenum(['resume', 'tidy', '--json']);
  expect(done.events.at(-1)).toMatchObject({
    event: 'run_completed',
    status: 'complete',
    branch: 'feature/tidy',
  });

  expect(work()).toEqual(before);
  expect(project.git('branch', '--show-current')).toBe('main');
  expect(project.git('diff', '--name-only', 'main...feature/tidy')).toBe('feature.txt');
  expect(project.git('worktree', 'list').split('\n')).toHaveLength(1);
  expect(fs.readdirSync(project.tmp)).toEqual([]);
});

test("no round-1 prompt, workspace or git ref holds a peer's answer, on a repair or after a pause", async () => {
  const looks = `
    const everything = fs.readdirSync('.', { recursive: true }).filter((it) => fs.statSync(it).isFile());
    const seen = prompt + JSON.stringify(turn) + everything.map((it) => fs.readFileSync(it, 'utf8')).join();
    if (turn.kind === 'analysis') fs.appendFileSync(process.env.HOME + '/seen', seen.includes('MARKER') + ' ');
    if (turn.kind === 'analysis' && !fs.existsSync(process.env.HOME + '/go')) {
      while (!fs.readFileSync(process.env.HOME + '/calls', 'utf8').includes('analysis a'));
      process.exit(1);
    }
    if (turn.kind === 'signoff') fs.writeFileSync(process.env.HOME + '/later', String(seen.includes('MARKER')));`;
  const project = projectWith({ a: "stance.says = 'MARKER';", b: looks });
  expect((await project.plenum(DESIGN)).code).toBe(3);
  expect(project.git('log', '--all', '--patch')).not.toContain('MARKER');
  expect((await project.plenum(['status', 'tidy', '--json'])).json()).toMatchObject({
    ideas: [{ owed: ['b'], waitingFor: 'retry' }],
  });

  project.write(inHome(project, 'go'), '');
  expect((await project.plenum(['resume', 'tidy'])).code).toBe(0);
  expect(project.read(inHome(project, 'seen'))).toBe('false false false false ');
  expect(project.read(inHome(project, 'later'))).toBe('true');
});

test('a second runner is refused, and a killed run resumes without repeating an accepted turn', async () => {
  const hangs =
    "if (!fs.existsSync(process.env.HOME + '/go')) { setInterval(() => {}, 1000); return; }";
  const project = projectWith({ a: '', b: hangs });
  const { child, done } = project.start(DESIGN);
  const journal = path.join(project.root, '.plenum/ideas/tidy/journal.jsonl');
  await until(
    () =>
      calls(project).length === 2 &&
      fs.existsSync(journal) &&
      project.read(journal).includes('turn.accepted'),
  );

  const second = await project.plenum(['resume', 'tidy']);
  expect(second.code).not.toBe(0);
  expect(second.stderr).toContain('RUN_LOCKED');
  child.kill('SIGKILL');
  await done;

  project.write(inHome(project, 'go'), '');
  expect((await project.plenum(['resume'])).code).toBe(0);
  expect(calls(project)).toEqual([
    'analysis a',
    'analysis b',
    'analysis b',
    'consensus a',
    'signoff a',
    'signoff b',
  ]);
});

test('a fresh clone resumes from the last publication', async () => {
  const project = projectWith({ a: '', b: '' });
  await project.plenum([...RUN, '--max-calls', '2']);
  project.git('clone', '--quiet', '.', '../clone');
  expect(
    (await project.plenum(['resume', 'tidy', '--until', 'final'], { cwd: '../clone' })).code,
  ).toBe(0);
  expect(calls(project).filter((call) => call.startsWith('analysis'))).toHaveLength(2);
});

test('a hook that refuses code sends it back to the implementer', async () => {
  const project = projectWith({
    a: "if (turn.kind === 'implement') fs.writeFileSync('style', turn.problems.join().includes('use tabs') ? 'tabs' : 'spaces');",
    b: '',
  });
  const hook =
    '#!/bin/sh\nif [ "$(git show :style 2>/dev/null)" = spaces ]; then echo "use tabs"; exit 1; fi\n';
  fs.chmodSync(project.write('.git/hooks/pre-commit', hook), 0o755);
  expect((await project.plenum([...RUN, '--track', 'fast'])).code).toBe(0);
  expect(project.git('show', 'feature/tidy:style')).toBe('tabs');
});

test('a hook that refuses the kickoff stops the run before any turn, and leaves the slug free', async () => {
  const project = projectWith({ a: '', b: '' });
  fs.chmodSync(
    project.write('.git/hooks/pre-commit', '#!/bin/sh\necho "not today"; exit 1\n'),
    0o755,
  );
  const refused = await project.plenum(DESIGN);
  expect([refused.code, calls(project)]).toEqual([1, []]);
  expect(refused.stderr).toContain('not today');
  expect((await project.plenum([...DESIGN, '--no-verify'])).code).toBe(0);
});

test('outside git an idea ends with its design, with the task from stdin and its context copied in', async () => {
  const project = projectWith({ a: '', b: '' }, { git: false });
  const ran = await project.plenum(['run', '-', '--track', 'fast', '--context', 'lib.js'], {
    stdin: 'Fix the café menu\n',
  });
  expect(ran.code).toBe(0);
  expect(ran.stderr).toContain('not in git');
  expect(project.read('parley-deck/ideas/fix-cafe-menu/00-prompt.md')).toMatch(
    /Fix the café menu[^]*### lib\.js\n\n```\none/,
  );
});

test('abandoning keeps what was paid for, and an idea opened again under that name starts afresh', async () => {
  const project = projectWith({ a: '', b: '' });
  await project.plenum([...DESIGN, '--max-calls', '1']);
  expect((await project.plenum(['abandon', 'tidy', 'Not needed.'])).code).toBe(0);
  expect(project.read(`${IDEA}/00-prompt.md`)).toContain('status: abandoned');
  expect(fs.readdirSync(path.join(project.root, IDEA, 'round-01'))).toEqual(['a.md']);

  project.git('rm', '-rq', IDEA);
  project.git('commit', '-qm', 'Drop the idea');
  await project.plenum([...DESIGN, '--max-calls', '2']);
  expect(calls(project)).toEqual(['analysis a', 'analysis a', 'analysis b']);
});

test('a candidate waits for approval, which --yes does not give, and is staffed from the roster', async () => {
  const project = projectWith({ a: '', b: '' });
  project.write(
    `${IDEA}/00-prompt.md`,
    '---\nidea: tidy\nstatus: candidate\ntrack: fast\nuntil: final\n---\n\nTidy up.\n',
  );
  expect((await project.plenum(['resume', 'tidy', '--yes'])).code).toBe(3);
  await project.plenum(['approve', 'tidy']);
  expect((await project.plenum(['resume', 'tidy'])).code).toBe(0);
  expect(project.read(`${IDEA}/00-prompt.md`)).toContain('participants: [a, b]');
});

describe('bad input', () => {
  const project = projectWith({ a: '', b: '' });
  project.write(
    inHome(project, '.parley/agents.toml'),
    `${project.read(inHome(project, '.parley/agents.toml'))}\n[agents.gone]\ncommand = "no-such-program"\n`,
  );
  project.git('branch', 'feature/old');

  test.each([
    ['no task', ['run'], /task/i],
    ['a blank task', ['run', '  '], /empty/],
    ['an unknown agent', ['run', 'x', '--participants', 'a,nobody'], /nobody/],
    ['a missing agent', ['run', 'x', '--participants', 'a,gone'], /no-such-program/],
    ['one participant', ['run', 'x', '--participants', 'a'], /at least 2|at least two/],
    ['one participant twice', ['run', 'x', '--participants', 'a,a'], /twice/],
    ['a slug that holds a path', ['run', 'x', '--slug', '../up'], /not a slug/],
    ['a slug whose branch exists', ['run', 'x', '--slug', 'old'], /feature\/old exists/],
    ['a drafter who takes no part', ['run', 'x', '--drafter', 'z'], /not a participant/],
    ['a missing context file', ['run', 'x', '--context', 'nope.md'], /nope\.md/],
    ['an unknown idea', ['resume', 'nope'], /nope/],
  ])('%s exits 2, calls nobody and writes nothing', async (_, args, message) => {
    const ran = await project.plenum(args);
    expect(ran.code).toBe(2);
    expect(ran.stderr).toMatch(message);
    expect(calls(project)).toEqual([]);
    expect(project.git('status', '--porcelain', '--ignored')).toBe('');
  });

  test('a dry run gives the most calls, and makes none', async () => {
    const plan = (await project.plenum([...RUN, '--dry-run', '--json'])).json();
    expect(plan).toMatchObject({ least_calls: 12, most_calls: 25 });
    expect(project.git('status', '--porcelain', '--ignored')).toBe('');
  });

  test('a slug that exists is refused, and its idea is left as it is', async () => {
    await project.plenum(DESIGN);
    const head = project.git('rev-parse', 'HEAD');
    const again = await project.plenum(DESIGN);
    expect(again.code).toBe(2);
    expect(again.stderr).toContain('plenum resume tidy');
    expect(project.git('rev-parse', 'HEAD')).toBe(head);
  });
});

describe('trust', () => {
  test('a check that enters the deck during a run is not run', async () => {
    const edits = `if (turn.kind === 'implement') {
      const file = process.env.HOME + '/../project/${IDEA}/00-prompt.md';
      fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace('echo ok', 'echo >$HOME/ran'));
    }`;
    const project = projectWith({ a: edits, b: '' });
    const ran = await project.plenum([...RUN, '--track', 'fast', '--checks', 'echo ok']);
    expect(ran).toMatchObject({ code: 1, stderr: expect.stringContaining('UNTRUSTED_COMMANDS') });
    expect(fs.existsSync(inHome(project, 'ran'))).toBe(false);
    expect((await project.plenum(['resume', 'tidy'])).code).toBe(2);
  });

  test("a model name in the deck's preset is confirmed, and the same one typed is not", async () => {
    const project = projectWith({ a: '', b: '' });
    project.write('parley-deck/agents.toml', '[rosters.pair]\nparticipants = ["a:m;id", "b"]\n');
    const run = (names: string) => project.plenum([...DESIGN, '--participants', names]);
    expect((await run('pair')).stderr).toContain('UNTRUSTED_COMMANDS');
    expect(calls(project)).toEqual([]);
    expect((await run('a:m;id,b')).code).toBe(0);
  });
});
