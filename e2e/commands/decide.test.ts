import fs from 'node:fs';
import path from 'node:path';
import { spawnSync } from 'node:child_process';
import { expect, test } from '@jest/globals';
import { BIN, until } from '../../packages/cli/test/support/project.js';
import { decideProject, OPTIONS, peer, text } from '../../packages/cli/test/decide/support.js';

test('two command agents decide with no flags, in empty workspaces, and a pipe gets JSON Lines', async () => {
  const { decide, read, calls, plenum, root } = decideProject();
  const env = { CLAUDECODE: '1', HTTPS_PROXY: 'http://proxy.invalid' };
  const { code, events } = await decide('', { env });
  expect(code).toBe(0);
  expect(events[0]).toMatchObject({
    event: 'run_started',
    options_file: 'options.md',
    iteration_mode: 'parallel_synthesized',
  });
  expect(events.filter(({ event }) => event === 'turn_completed')).toHaveLength(5);
  expect(events.at(-1)).toMatchObject({
    event: 'run_completed',
    status: 'converged',
    output_path: path.join(root, 'consensus-decision.md'),
    recommendation: 'synthesis by a',
    dissent: ['Untested.'],
    records: 5,
    usage: { calls: 5, cost_usd: null },
  });
  expect(read('consensus-decision.md')).toContain(text('synthesis by a'));
  for (const call of calls()) {
    expect(call).toMatchObject({
      data: { options: OPTIONS },
      files: [],
      proxy: env.HTTPS_PROXY,
      depth: '1',
    });
    expect(call.marker).toBeUndefined();
  }

  const runDir = String(events.at(-1)?.run_dir);
  expect((await plenum(['verify', runDir])).code).toBe(0);
  fs.rmSync(runDir, { recursive: true });
  expect((await plenum(['verify', 'consensus-decision.md'])).stdout).toContain(
    'verified (converged)',
  );
});

test('an unconverged run exits 0, or 3 if consensus is required, and answer and resume take it on', async () => {
  const obeys = peer(`prompt.includes('Prefer the table')`);
  const { decide, plenum, read, calls } = decideProject({ a: obeys, b: obeys });
  const flags = '--run-dir run --max-rounds 1 --iteration parallel_revision';
  const first = await decide(flags);
  expect(first.code).toBe(0);
  expect(first.events.at(-1)).toMatchObject({
    event: 'run_completed',
    status: 'max-rounds',
    dissent: ['Doubt of a', 'Doubt of b'],
  });
  const strict = await decide(`${flags} --require-consensus --text`);
  expect(strict.code).toBe(3);
  expect(strict.stdout).toMatch(/Not converged[^]*pick_b[^]*plenum answer/);
  expect(calls()).toHaveLength(2);

  expect((await plenum(['answer', 'run', 'Prefer the table'])).code).toBe(0);
  const resumed = await plenum(['resume', 'run', '--json']);
  expect(resumed.events.at(-1)).toMatchObject({ status: 'converged', rounds: 2 });
  expect(read('consensus-decision.md')).toContain('> Prefer the table');
  expect(calls()).toHaveLength(4);
});

test('a run directory is refused for other options, and its document is left alone', async () => {
  const { decide, write, read, calls } = decideProject();
  await decide('--run-dir run --max-rounds 1 --iteration parallel_revision');
  const document = read('consensus-decision.md');
  write('options.md', 'Another question');
  const { code, events } = await decide(
    '--run-dir run --max-rounds 1 --iteration parallel_revision',
  );
  expect([code, events.at(-1)?.code]).toEqual([2, 'RUN_MISMATCH']);
  expect(read('consensus-decision.md')).toBe(document);
  expect(calls()).toHaveLength(2);
});

test("a failed peer pauses with its cause and no document, and its sibling's draft is kept", async () => {
  const loggedOut = `if (!process.env.LOGGED_IN) { console.log('v2.1'); console.error('Error: not logged in'); process.exit(1); }`;
  const { decide, plenum, calls, has } = decideProject({
    a: peer(),
    b: peer(undefined, loggedOut),
  });
  const { code, events } = await decide('--run-dir run');
  expect(code).toBe(3);
  expect(events.at(-1)).toMatchObject({
    event: 'run_paused',
    message: expect.stringMatching(/^b .*PROVIDER_AUTH_REQUIRED/),
  });
  expect(has('consensus-decision.md')).toBe(false);

  expect((await plenum(['resume', 'run'], { env: { LOGGED_IN: '1' } })).code).toBe(0);
  expect(
    calls().filter(({ agent, kind, round }) => `${agent} ${kind} ${round}` === 'a draft 1'),
  ).toHaveLength(1);
});

test('a hanging peer is stopped at its timeout, and one whose child holds the pipe is accepted', async () => {
  const child = `require('node:child_process').spawn('node', ['-e', 'setInterval(() => {}, 1000)'], { stdio: 'inherit' })`;
  const note = `fs.appendFileSync(process.env.HOME + '/children', child.pid + '\\n');`;
  const { decide, home } = decideProject({
    a: peer(undefined, `const child = ${child}; child.unref(); ${note}`),
    b: `const child = ${child}; ${note}`,
  });
  const { code, events } = await decide('--timeout 2s');
  expect(code).toBe(3);
  expect(events.filter(({ event }) => /turn_(completed|failed)/.test(String(event)))).toMatchObject(
    [
      { event: 'turn_completed', agent: 'a' },
      { event: 'turn_failed', agent: 'b', code: 'PROVIDER_TIMEOUT' },
    ],
  );
  const children = fs.readFileSync(path.join(home, 'children'), 'utf8').trim().split('\n');
  await until(() => !children.some((pid) => isRunning(Number(pid))));
}, 20_000);

test.each([
  ['SIGKILL', null],
  ['SIGTERM', 143],
] as const)(
  'after %s in round 2 no agent lives on, and only the turn in flight is repeated',
  async (signal, exitCode) => {
    const hangs = `if (turn.round === 2 && process.env.HANG) { setInterval(() => {}, 1000); return; }`;
    const { start, decide, calls, read, has } = decideProject({
      a: peer(),
      b: peer(undefined, hangs),
    });
    const { child, done } = start('decide --options options.md --run-dir run'.split(' '), {
      env: { HANG: '1' },
    });
    const accepted = () =>
      has('run/journal.jsonl') ? read('run/journal.jsonl').split('turn.accepted').length - 1 : 0;
    await until(() => calls().length === 5 && accepted() === 4);
    child.kill(signal);
    const killed = await done;
    expect(killed.code).toBe(exitCode);
    if (exitCode)
      expect(killed.events.at(-1)).toMatchObject({ event: 'error', code: 'INTERRUPTED' });
    await until(() => !calls().some(({ pid }) => isRunning(pid)));

    expect((await decide('--run-dir run')).events.at(-1)).toMatchObject({ status: 'converged' });
    expect(calls().slice(5)).toMatchObject([
      { agent: 'b', round: 2, data: { current: text('synthesis by a') } },
    ]);
  },
  20_000,
);

test('manual peers take their turns through next and submit', async () => {
  const { decide, plenum, read } = decideProject({});
  expect((await decide('--agents manual --run-dir run --iteration parallel_revision')).code).toBe(
    3,
  );
  const owed = async () =>
    (await plenum(['next', 'run', '--json'])).json<{ turns: { id: string }[] }>().turns;
  const submit = (id: string, reply: object) =>
    plenum(['submit', '--run', 'run', '--turn', id], { stdin: JSON.stringify(reply) });
  const endorsement = { verdict: 'CONVERGED', reasoning: 'Sound.', concerns: [] };

  for (const { id } of await owed()) {
    expect((await submit(id, endorsement)).code).toBe(1);
    await submit(id, { verdict: 'REVISE', reasoning: '', proposed_artifact: text('By hand') });
  }
  const second = await owed();
  expect(second).toHaveLength(2);
  for (const { id } of second) await submit(id, endorsement);
  expect(read('consensus-decision.md')).toMatch(/status: converged[^]*By hand/);
});

test('--context reaches the prompt without its secrets, and --research lends a copy of the project', async () => {
  const { decide, write, calls, read } = decideProject({
    a: peer(undefined, `fs.writeFileSync('options.md', 'changed');`),
    b: peer(),
  });
  write('notes/load.md', 'Peak: 90 jobs a second');
  write('notes/.env', 'KEY=hunter2');
  await decide('--context notes --research --max-rounds 1 --iteration parallel_revision');
  expect(calls()).toHaveLength(2);
  for (const { prompt, files } of calls()) {
    expect(prompt).toContain('Peak: 90 jobs a second');
    expect(prompt).not.toContain('hunter2');
    expect(files).toContain('options.md');
  }
  expect(read('options.md')).toBe(OPTIONS);
});

test('--dry-run gives the most calls and writes nothing, and --max-calls is a cap', async () => {
  const { decide, calls, root } = decideProject();
  const plan = (await decide('--dry-run --max-rounds 3')).json();
  expect(plan).toMatchObject({ peers: ['a', 'b'], callsPerRound: 3, fewestCalls: 5, mostTurns: 9 });
  expect((await decide('--dry-run --text')).stdout).toMatch(/Most calls: +36/);
  expect(fs.readdirSync(root)).toEqual(['options.md']);

  const capped = await decide('--max-calls 1');
  expect([capped.code, capped.events.at(-1)?.reason, calls().length]).toEqual([3, 'budget', 1]);
});

test('an agent that was itself launched from an agent launches no peers', async () => {
  const { decide, calls } = decideProject();
  const { code, stdout } = await decide('', {
    env: { CONSENSUS_PARENT_HOST: 'claude', CONSENSUS_DEPTH: '1' },
  });
  expect([code, calls()]).toEqual([3, []]);
  expect(stdout).toContain('HOST_RECURSION_BLOCKED');
});

test('verify finds a journal or a document that was edited', async () => {
  const { decide, plenum, read, write } = decideProject({ a: peer(), b: peer('false') });
  await decide('--run-dir run --max-rounds 2 --iteration parallel_revision');
  const document = read('consensus-decision.md');
  write('consensus-decision.md', document.replace('status: max-rounds', 'status: converged'));
  for (const target of ['run', 'consensus-decision.md'])
    expect((await plenum(['verify', target])).code).toBe(1);

  write('consensus-decision.md', document);
  expect((await plenum(['verify', 'run'])).code).toBe(0);
  const facts = read('run/journal.jsonl')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const [endorsing, revising] = ['a', 'b'].map((id) => facts.findLast(({ agent }) => agent === id));
  revising.value = endorsing.value;
  write('run/journal.jsonl', facts.map((fact) => `${JSON.stringify(fact)}\n`).join(''));
  expect((await plenum(['verify', 'run'])).stdout).toContain('other than its reply says');
});

test('the demo runs through a symbolic link to the program, and says that it is scripted', () => {
  const { bin, env, root } = decideProject({});
  const link = path.join(bin, 'plenum');
  fs.symlinkSync(BIN, link);
  const { status, stdout } = spawnSync(process.execPath, [link, 'demo', 'decide'], {
    cwd: root,
    env,
    encoding: 'utf8',
  });
  expect(status).toBe(0);
  expect(stdout).toMatch(/Converged\S* in round 3[^]*## Dissent[^]*agents were scripted/);
}, 30_000);

/** A zombie has ended, even where nothing reaps it. */
function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return (
      process.platform !== 'linux' || !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'))
    );
  } catch {
    return false;
  }
}

test.each(['runs/one', 'one'])('--research shows no peer the record in %s', async (runDir) => {
  const look = `fs.appendFileSync(process.env.HOME + '/seen', fs.readdirSync('.', { recursive: true }).join());`;
  const { decide, read, home } = decideProject({ a: peer(undefined, look), b: peer() });
  expect((await decide(`--research --run-dir ${runDir}`)).code).toBe(0);
  expect(read(`${home}/seen`)).toContain('options.md');
  expect(read(`${home}/seen`)).not.toMatch(/texts|journal/);
});
