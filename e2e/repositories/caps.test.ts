import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { participant } from '../../packages/cli/test/parley/agent.js';
import { decideArgs, projectWithOptions } from '../../packages/cli/test/support/peers.js';
import { scratchProject } from '../../packages/cli/test/support/project.js';

const FAILS = `console.error('Not logged in. Please log in.'); process.exit(1);`;

test.each([
  ['in place', false],
  ['after `git clean -fdx`', true],
])("an idea's cap outlives its gate and wins over [defaults.loop], %s", async (_, cleans) => {
  const project = scratchProject({ files: { 'app.js': 'one\n' } });
  project.agents({ a: participant(), b: participant(), c: participant() });
  const config = path.join(project.env.PARLEY_HOME, 'agents.toml');
  fs.appendFileSync(config, '\n[defaults.loop]\nmax_driver_steps = 2\n');
  let said = '';
  const plenum = async (line: string) => {
    const ran = await project.plenum(line.split(' '));
    said += ran.stdout + ran.stderr;
    return ran;
  };

  const gate = (await plenum('run Tidy --slug tidy --max-calls 12 --json')).events.at(-1);
  expect(gate).toMatchObject({ reason: 'gate' });
  if (cleans) project.git('clean', '-fdx');
  expect((await plenum('approve tidy')).code).toBe(0);
  expect((await plenum('status tidy')).stdout).toMatch(/^Caps: +12 calls$/m);

  const budgetWith = async (flags: string) =>
    (await plenum(`resume tidy --dry-run --json${flags}`)).json().budget;
  expect(await budgetWith('')).toEqual({ maxCalls: 12 });
  expect(await budgetWith(' --max-calls 20')).toEqual({ maxCalls: 20 });

  const spent = (await plenum('resume tidy --json')).events.at(-1);
  expect(spent).toMatchObject({ reason: 'budget', usage: { calls: 12 } });
  expect(project.read(`${project.home}/calls`).trim().split('\n')).toHaveLength(12);
  // The pause has lifted the run's own cap, which leaves the configured one.
  expect(await budgetWith('')).toEqual({ maxCalls: 2 });
  expect(await budgetWith(' --max-calls none')).toEqual({ maxCalls: null });
  expect(said).not.toContain('has no option');
});

test('status and a dry run show the caps, and `none` lifts one for good', async () => {
  const { plenum } = projectWithOptions({ a: FAILS, b: FAILS });
  await plenum(decideArgs('a,b', '--run-dir=run', '--max-calls=9', '--max-cost=2.5'));
  expect((await plenum(['status', 'run'])).stdout).toContain('Caps: 9 calls, $2.5\n');
  expect((await plenum(['resume', 'run', '--dry-run'])).stdout).toMatch(/Caps: +9 calls, \$2.5\n/);

  await plenum(['resume', 'run', '--max-cost=none']);
  expect((await plenum(['status', 'run', '--json'])).json().budget).toEqual({ maxCalls: 9 });
  await plenum(['resume', 'run', '--max-calls=none']);
  expect((await plenum(['status', 'run'])).stdout).not.toContain('Caps:');
});
