import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import {
  AGREES,
  decideArgs,
  projectWithOptions,
  REPLY,
} from '../../packages/cli/test/support/peers.js';

const LOGGED_OUT = `console.error('Not logged in. Please log in.'); process.exit(1);`;

test('a failed agent is replaced on record, and nobody repeats a turn', async () => {
  const { plenum, read } = projectWithOptions({ a: AGREES, b: LOGGED_OUT, c: AGREES });
  const paused = await plenum(decideArgs('a,b', '--run-dir=run', '--text'));
  expect(paused).toMatchObject({
    code: 3,
    stdout: expect.stringMatching(/PROVIDER_AUTH_REQUIRED.*--replace b=NEW/s),
  });

  const before = read('run/manifest.json');
  expect((await plenum(['resume', 'run', '--replace=b=c', '--dry-run'])).stdout).toMatch(
    /Owed: +b: draft/,
  );
  expect((await plenum(['resume', 'run', '--exclude=b'])).stderr).toContain('UNSUPPORTED_CHANGE');
  expect(read('run/manifest.json')).toBe(before);

  const { events } = await plenum(['resume', 'run', '--replace=b=c', '--model=a=large', '--json']);
  expect(events.find(({ event }) => event === 'turn_started')).toMatchObject({ agent: 'b' });
  expect(events.at(-1)).toMatchObject({ status: 'converged' });
  expect(JSON.parse(read('run/manifest.json'))).toMatchObject({
    agents: [
      { id: 'a', model: 'large' },
      { id: 'b', adapter: 'scripted-c' },
    ],
    formerAgents: [{ id: 'a' }, { id: 'b', adapter: 'scripted-b' }],
  });
});

test('a run whose agents are gone can still be read, and its logs hold no secret or escape', async () => {
  const noisy = `console.error('\\x1b]0;title\\x07\\x1b[2Jkey ' + process.env.SOME_TOKEN); ${AGREES}`;
  const { plenum, agents, bin } = projectWithOptions({ a: AGREES, b: noisy });
  await plenum(decideArgs('a,b'), { env: { SOME_TOKEN: 'dummy-token-1234' } });
  agents({});
  for (const id of ['a', 'b']) fs.rmSync(`${bin}/scripted-${id}`);

  const { stdout } = await plenum(['logs', '--agent=b']);
  expect(stdout).toMatch(/^===== b: draft.*A or B\?.*----- stderr -----\nkey \[redacted\]\n/s);
  expect(stdout).not.toContain('===== a:');
  expect((await plenum(['logs', '--agent=z'])).code).toBe(2);
  expect((await plenum(['logs', '--last=1', '--json'])).json().calls).toHaveLength(1);
  const followed = await plenum(['logs', '--follow', '--agent=b']);
  expect(followed.stdout).toMatch(/^b = draft[^]*^b ! key \[redacted\]$/m);
  expect(followed.stderr).toBe('The run has ended.\n');
  expect((await plenum(['logs', '--follow', '--agent=z'])).code).toBe(2);
  const { events } = await plenum(['logs', '--follow', '--last=1', '--json']);
  expect(events.filter(({ part }) => part === 'start')).toHaveLength(1);
  for (const verb of ['verify', 'next', 'resume']) expect((await plenum([verb])).code).toBe(0);
});

test('an agent checks its reply during its turn, and a valid one outranks its last words', async () => {
  const submits = `${REPLY}
    const submit = (input) => require('node:child_process').spawnSync('sh', ['-c', process.env.CONSENSUS_SUBMIT_COMMAND], { input, encoding: 'utf8' });
    const tries = ['{"verdict":"MAYBE"}', reply].map(submit).map(({ status, stdout }) => ({ status, ...JSON.parse(stdout) }));
    fs.writeFileSync(process.env.HOME + '/tries', JSON.stringify(tries));
    console.log(JSON.stringify({ verdict: 'IMPASSE', reasoning: 'Chatter.', concerns: [] }));`;
  const forges = `fs.writeFileSync(process.env.CONSENSUS_SUBMIT_FILE, '{"verdict":1}'); ${AGREES}`;
  const { plenum, read, home } = projectWithOptions({ a: forges, b: submits });

  const { events } = await plenum(decideArgs('a,b'));
  expect(events.at(-1)).toMatchObject({ status: 'converged' });
  expect(events.filter(({ event }) => event === 'turn_failed')).toEqual([]);
  expect(JSON.parse(read(`${home}/tries`))).toEqual([
    { status: 1, ok: false, captured: false, message: expect.stringContaining('verdict') },
    { status: 0, ok: true, captured: true, message: expect.any(String) },
  ]);
});

test('in a turn, submit takes its paths as flags, and wrong usage exits 2', async () => {
  const { plenum, write, read } = projectWithOptions();
  write(
    'schema.json',
    '{"$schema":"https://json-schema.org/draft/2020-12/schema","required":["a"]}',
  );
  write('verdict.json', '```json\n{"a": 1}\n```');
  const submit = (...args: string[]) => plenum(['submit', '--verdict-file=verdict.json', ...args]);

  expect((await submit('--schema=schema.json', '--out=out/v.json')).json().captured).toBe(true);
  expect(read('out/v.json')).toBe('{"a":1}');
  for (const args of [['--schema=schema.json'], ['--schema=absent', '--out=x']]) {
    const ran = await submit(...args);
    expect([ran.code, ran.json().ok]).toEqual([2, false]);
  }
});
