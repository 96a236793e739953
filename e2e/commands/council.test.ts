import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { agreeable } from '../../packages/core/test/council/script.js';
import { scratchProject, type Project } from '../../packages/cli/test/support/project.js';

const SEATS = 'Night Operator: pages at night\nBudget Owner: cost\n';
const ASK = ['council', 'Queue the jobs?', '--seats', 'seats.txt'];

/** A scripted command agent. It logs each turn, and objects until it is directed if `stubborn`. */
const agent = (stubborn = false) => `
  const { kind, data } = turn;
  const files = fs.readdirSync('.');
  fs.appendFileSync(process.env.HOME + '/turns', JSON.stringify({ kind, prompt, files }) + '\\n');
  const vote = ${stubborn} && data.directions?.length === 0 ? 'disagree' : 'agree';
  const reply = {
    brief: () => ({ brief: 'Found: ' + fs.readFileSync('jobs.js', 'utf8') }),
    position: () => ({ summary: 'Yes.', position: 'Queue it.', concerns: [], suggestions: [] }),
    merge: () => ({ disagreements: [], proposals: [], agreements: [
      { text: 'Use a queue.', from: [...data.items, ...data.points].map(({ id }) => id) }] }),
    vote: () => ({ summary: 'So.', concerns: [],
      votes: data.items.map(({ id }) => ({ item: id, vote, reason: 'It loses jobs.' })) }),
  };
  console.log(JSON.stringify(reply[kind]()));`;

function turnsOf({ home }: Project): { kind: string; prompt: string; files: string[] }[] {
  const log = path.join(home, 'turns');
  const lines = fs.existsSync(log) ? fs.readFileSync(log, 'utf8').trim().split('\n') : [];
  return lines.map((line) => JSON.parse(line));
}

function folder(source = agent()): Project {
  const project = scratchProject({ files: { 'seats.txt': SEATS }, git: false });
  project.agents({ one: source });
  return project;
}

test('command agents reach consensus on a project that only the facilitator can open', async () => {
  const files = {
    'seats.txt': SEATS,
    'README.md': '# Jobs app',
    'jobs.js': 'runInline()',
    '.env': 'A=1',
  };
  const project = scratchProject({ files });
  project.agents({ one: agent(), two: agent() });
  const { code, stdout } = await project.plenum([...ASK, '--run-dir', '../run']);
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /## Round 1[^]*\*\*Budget Owner:\*\* Yes[^]*## Round 2[^]*## Meeting Outcome[^]*- Use a queue/,
  );
  expect(project.read('council-minutes.md')).toContain('- **Budget Owner:** two');

  const [research, ...rest] = turnsOf(project);
  expect(research?.files).toContain('jobs.js');
  expect(research?.files).not.toContain('.env');
  expect(rest.flatMap((turn) => turn.files)).toEqual([]);
  const brief = project.read('../run/brief.md');
  expect(brief).toMatch(/# Jobs app[^]*Found: runInline/);
  expect(rest.filter(({ prompt }) => prompt.includes(brief))).toHaveLength(4);
  expect(fs.readdirSync(project.tmp)).toEqual([]);
});

test('one installed agent CLI is enough, with no config and in any folder', async () => {
  const project = scratchProject({ git: false });
  // A scripted stand-in for Claude Code, which notes the model that it was given.
  project.program(
    'claude',
    `const fs = require('node:fs');
    const turn = JSON.parse(fs.readFileSync(process.env.PLENUM_TURN, 'utf8'));
    const prompt = process.argv.join(' ');
    const console = { log: (result) => fs.writeSync(1, JSON.stringify({ type: 'result', result })) };
    ${agent()}`,
  );
  const { code, stdout } = await project.start(['council', 'Queue the jobs?']).done;
  expect([code, stdout]).toEqual([0, expect.stringContaining('5 of 5 seats agreed')]);
  const fast = turnsOf(project).filter(({ prompt }) => prompt.includes('--model haiku'));
  expect(fast.map(({ kind }) => kind)).toEqual([
    ...Array(5).fill('position'),
    ...Array(5).fill('vote'),
  ]);
});

test('the demo reaches consensus in round 3, and says that it is scripted', async () => {
  const { code, stdout } = await scratchProject({ git: false }).plenum(['demo', 'council']);
  expect([code, stdout]).toEqual([
    0,
    expect.stringMatching(/Consensus in round 3[^]*idempotency key[^]*scripted/),
  ]);
});

test('a stall exits 3 with minutes but no outcome, and an answer gets it going again', async () => {
  const project = folder(agent(true));
  const paused = await project.plenum([
    ...ASK,
    '--stall-rounds',
    '1',
    '--run-dir',
    'run',
    '--json',
  ]);
  expect([paused.code, paused.events.at(-1)?.event]).toEqual([3, 'run_paused']);
  expect(project.read('council-minutes.md')).toMatch(/Paused without consensus[^]*It loses jobs/);
  expect(project.read('council-minutes.md')).not.toContain('Meeting Outcome');

  expect((await project.plenum(['answer', 'run', 'Losing a job is fine.'])).code).toBe(0);
  const { code, events } = await project.plenum(['resume', 'run', '--json']);
  expect(code).toBe(0);
  expect(events.at(-1)).toMatchObject({
    status: 'consensus',
    rounds: 4,
    decisions: ['Use a queue.'],
  });
});

test.each(['process.exit(1)', ''])(
  'seats that all do %j never make a consensus',
  async (source) => {
    const project = folder(source);
    const { code, stdout } = await project.plenum(ASK);
    expect(code).toBe(3);
    expect(stdout).toContain('one failed its position turn as Budget Owner');
    expect(project.read('council-minutes.md')).toContain(
      'Not heard in this round: Night Operator, Budget Owner.',
    );
  },
);

test('a dry run gives the most calls, and neither calls nor writes', async () => {
  const project = folder();
  const { stdout } = await project.plenum(['council', 'Queue?', '--max-rounds', '3', '--dry-run']);
  expect(stdout).toMatch(/Calls per round: +6[^]*Most calls: +18/);
  expect([turnsOf(project), fs.readdirSync(project.root)]).toEqual([[], ['seats.txt']]);
});

test.each([
  [['--output', 'seats.txt']],
  [['--output', '.']],
  [['--output', 'seats.txt/minutes.md']],
  [['--run-dir', 'seats.txt']],
  [['--context', 'missing.md']],
  [['--context', 'notes.md', '--output', 'notes.md']],
  [['--context', 'binary']],
  [['--seats', 'notes.md']],
  [['--facilitator', 'nobody']],
  [['--max-rounds', '0']],
])('%j exits 2 before any call', async (flags) => {
  const project = folder();
  project.write('notes.md', 'Notes');
  project.write('binary', Uint8Array.of(0, 255));
  expect((await project.plenum([...ASK, ...flags])).code).toBe(2);
  expect(turnsOf(project)).toEqual([]);
});

describe('with manual agents and no config', () => {
  async function handedIn(steps = 3, ...flags: string[]): Promise<Project> {
    const project = scratchProject({ files: { 'seats.txt': SEATS }, git: false });
    expect(
      (await project.plenum([...ASK, '--agents', 'manual', '--run-dir', 'run', ...flags])).code,
    ).toBe(3);
    for (let step = 0; step < steps; step++) {
      const next = await project.plenum(['next', 'run', '--json']);
      for (const turn of next.json<{ turns: { id: string; kind: string; data: unknown }[] }>()
        .turns) {
        const stdin = JSON.stringify(agreeable(turn));
        expect((await project.plenum(['submit', '--turn', turn.id, '-'], { stdin })).code).toBe(0);
      }
    }
    return project;
  }

  test('a pause that a submitted turn leads to is minuted', async () => {
    const project = await handedIn(2, '--max-rounds', '1');
    expect(project.read('council-minutes.md')).toContain('reached its limit at round 1');
  });

  test('a copy of the project writes its own minutes, not those of the original', async () => {
    const project = await handedIn(2, '--max-rounds', '1');
    const before = project.read('council-minutes.md');
    fs.cpSync(project.root, path.join(project.home, 'copy'), { recursive: true });
    expect((await project.plenum(['resume', 'run'], { cwd: '../home/copy' })).code).toBe(3);
    expect(project.read('../home/copy/council-minutes.md')).toContain('Paused in round 2');
    expect(project.read('council-minutes.md')).toBe(before);
  });

  test('next and submit hold the whole council, and verify confirms it', async () => {
    const project = await handedIn();
    expect(project.read('council-minutes.md')).toContain('## Meeting Outcome');
    expect(await project.plenum(['verify', 'run'])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('consensus'),
    });
  });

  test.each([
    [
      'run/journal.jsonl',
      /^.*"task":"vote:budget.*"turn\.accepted".*\n|^.*"turn\.accepted".*"task":"vote:budget.*\n/m,
      '',
      /nothing that was owed/,
    ],
    ['run/journal.jsonl', /"items":\["i1-1",/, '"items":[', /other than its reply/],
    ['council-minutes.md', /Use a queue/g, 'Use cron', /not what the seats agreed/],
  ])('verify finds an edit of %s', async (file, pattern, replacement, finding) => {
    const project = await handedIn();
    project.write(file, project.read(file).replace(pattern, replacement));
    const { code, stdout, stderr } = await project.plenum(['verify', 'run']);
    expect([code, stdout + stderr]).toEqual([1, expect.stringMatching(finding)]);
  });
});

test("a council that pauses leaves an earlier one's minutes alone, and says where its own are", async () => {
  const project = folder();
  const first = await project.plenum(ASK);
  const minutes = project.read('council-minutes.md');
  const second = await project.plenum([...ASK, '--run-dir=second', '--max-calls=1']);
  expect([first.code, second.code]).toEqual([0, 3]);
  expect(project.read('council-minutes.md')).toBe(minutes);
  expect(second.stderr).toContain(path.join(project.root, 'second/minutes.md'));
  expect(project.read('second/minutes.md')).toContain('Queue the jobs?');
});
