import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from '@jest/globals';

/** Runs an example as a user does, on the built package. It gets no environment at all. */
async function run(example: string): Promise<string> {
  const cwd = fileURLToPath(new URL('..', import.meta.url));
  const args = ['--import', 'tsx', example];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args, { cwd, env: {} });
  expect(stderr).toBe('');
  return stdout;
}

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

test('a hand-written orchestrator needs a third round for one objection', async () => {
  expect(await run('orchestrator.ts')).toMatch(/Round 3, vote: 2 owed\n.*\n.*in round 3\.\n$/);
});

test('a fourth protocol runs on the engine', async () => {
  expect(await run('fourth-protocol.ts')).toBe('The scripted jury: upheld in round 2.\n');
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
