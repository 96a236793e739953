import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { mockModel, playCouncil } from '../../packages/adapters/test/model-api/mock.js';
import { scratchProject } from '../../packages/cli/test/support/project.js';

test('prices in agents.toml reach the terminal, status and the report, marked as an estimate', async () => {
  const usage = { prompt_tokens: 1_000_000, completion_tokens: 0, total_tokens: 1_000_000 };
  const { url } = await mockModel((asked) => ({ content: playCouncil(asked), usage }));
  const project = scratchProject();
  const agent = (id: string) => `[agents.${id}]\nbase_url = "${url}"\nmodel = "gpt-4o"\n`;
  fs.mkdirSync(project.env.PARLEY_HOME, { recursive: true });
  fs.writeFileSync(
    path.join(project.env.PARLEY_HOME, 'agents.toml'),
    `${agent('free')}${agent('paid')}pricing = { inputPerMTok = 2, outputPerMTok = 8 }\n`,
  );
  const plenum = (line: string) => project.plenum(line.split(' '));
  const start =
    'council Queue? --agents paid,free --run-dir run --max-cost 50 --max-tokens 90000000';
  const unseen = [expect.stringMatching(/^The cost of free's calls is unknown/)];

  expect((await plenum(`${start} --dry-run --json`)).json().warnings).toEqual(unseen);
  expect((await plenum(`${start} --max-calls 1`)).code).toBe(3);
  const { stdout: status } = await plenum('status run');
  expect(status).toContain('Caps: $50, 90,000,000 tokens');
  expect(status).toContain('$2.00 estimated');
  expect((await plenum('resume run --dry-run --json')).json().warnings).toEqual(unseen);

  const { stdout, stderr } = await plenum('resume run');
  expect(stdout + stderr).toMatch(/\$\d+\.00 estimated and \d+ calls of unknown cost/);
  await plenum('report run --output report.html');
  expect(project.read('report.html')).toMatch(/<td[^>]*>\$\d+\.00 estimated<\/td>/);
});
