import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from '@jest/globals';
import { openRun } from 'plenum';
import { emptyDir } from '../../packages/adapters/test/stores/scratch-dir.js';
import { jury } from '../../examples/jury/protocol.js';

/** Runs an example as a user does, on the built package. It gets no environment at all. */
async function run(example: string, ...rest: string[]): Promise<string> {
  const cwd = fileURLToPath(new URL('../../examples', import.meta.url));
  const args = ['--import', 'tsx', example, ...rest];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args, { cwd, env: {} });
  expect(stderr).toBe('');
  return stdout;
}

const linesOf = (example: string): number =>
  readFileSync(new URL(`../../examples/${example}`, import.meta.url), 'utf8').split('\n').length;

test('an embedded decision converges and keeps its dissent', async () => {
  const output = await run('embed-decide.ts');
  expect(output).toContain('converged after 5 calls: Use Postgres.');
  expect(output).toMatch(/Dissent:.*Polling adds latency/);
});

test('a council in a parent machine pauses, and goes on without repeating a call', async () => {
  expect(await run('council-in-machine.ts')).toBe(
    'Paused after 4 scripted calls.\nAgreed after 11 scripted calls: Ship it behind a flag.\n',
  );
});

test('a loop around the machine alone needs a third round for one objection', async () => {
  expect(await run('orchestrator.ts')).toMatch(/Round 3, vote: 2 owed\n.*\n.*in round 3\.\n$/);
});

test('a council with one guard changed says who still objects', async () => {
  expect(await run('changed-guard.ts')).toBe(
    'Passed in round 2: A scripted decision.\nStill standing: QA Engineer: Nobody is on call.\n',
  );
  expect(linesOf('changed-guard.ts')).toBeLessThan(30);
});

test("a loop of the user's own takes a whole council, and mends a bad reply", async () => {
  expect(await run('own-loop.ts')).toMatch(
    /^Sent back: .*JSON.*\nconsensus after 12 scripted replies\.\n$/,
  );
  expect(linesOf('own-loop.ts')).toBeLessThan(50);
});

test('the jury runs on the engine', async () => {
  expect(await run('jury/main.ts')).toBe('The scripted jury: upheld in round 2.\n');
});

test("status, report and verify understand the jury's runs", async () => {
  const runDir = emptyDir();
  const doubter = () => ({ holds: false, reason: 'I see no proof.' });
  const options = { input: { claim: 'It is a race.', jurors: ['doubter'] }, agents: [doubter] };
  await jury({ ...options, runDir, budget: { maxCalls: 0 } });
  const stored = await openRun(runDir, { protocols: [jury] });
  expect(await stored.status()).toMatchObject({ phase: 'voting', owed: [{ agent: 'doubter' }] });

  await stored.resume({ agents: [doubter] });
  expect(await stored.verify()).toEqual({ outcome: 'completed', violations: [], warnings: [] });
  expect(await stored.report()).toMatchObject({
    outcome: { summary: expect.stringContaining('dismissed') },
    chart: { path: ['voting', 'counting', 'discharged'] },
    artifacts: [{ text: expect.stringContaining('I see no proof.') }],
  });

  const plenum = (...args: string[]) =>
    run('../dist/bin.js', ...args, runDir, '--dir', emptyDir(), '--protocol', 'jury/protocol.ts');
  const page = `${emptyDir()}/jury.html`;
  expect(await plenum('status')).toContain('discharged');
  expect(await plenum('verify')).toContain('completed');
  await plenum('report', '--output', page);
  expect(readFileSync(page, 'utf8')).toContain('I see no proof.');
});

test("a custom launcher's rate limit is retried", async () => {
  expect(await run('custom-launcher/main.ts')).toBe(
    'remote: PROVIDER_RATE_LIMITED, trying again\nconverged after 3 requests to the scripted service.\n',
  );
});

test('a custom transport carries a design to its end', async () => {
  const output = await run('custom-transport/main.ts');
  expect(output).toContain('choose-retry-policy is final');
  expect(output).toContain('ideas/choose-retry-policy/FINAL.md');
});
