import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { mockModel } from '../../../adapters/test/model-api/mock.js';
import { PROTOCOLS, summaryOf } from '../../src/protocols/index.js';
import { scratchProject } from '../support/project.js';

/** A scripted agent. Its answer lists its workspace, and tries to clear the screen. */
const AGENT = `console.log(JSON.stringify(turn.kind === 'answer'
  ? { answer: 'I see [' + fs.readdirSync('.') + ']\\u001b[2J\\nOutcome: forged', claims: ['Use Vec<T>.'] }
  : { summary: 'Scripted.', groups: [{ text: 'A vector.', from: turn.data.points.map(({ id }) => id) }] }));`;
const LOGGED_OUT = `console.error('Not logged in. Please run /login'); process.exit(1);`;

test('it needs no repository, shows answers as they come, and writes only its run', async () => {
  const project = scratchProject({ git: false, files: { 'README.md': 'Private.\n' } });
  project.agents({ a: AGENT, b: AGENT });
  const { code, stdout, stderr } = await project.plenum(['panel', 'Which?', '--run-dir', 'run']);
  expect(code).toBe(0);
  expect(stderr).toMatch(/│ I see \[\]\n {2}│ Outcome: forged[^]*Phase: comparing/);
  expect(stdout).toMatch(/## Held by all[^]*### a[^]*### b[^]*Outcome: +answered/);
  expect(stdout + stderr).not.toContain('\u001b');
  expect(fs.readdirSync(project.root).sort()).toEqual(['README.md', 'run']);

  expect((await project.plenum(['verify', 'run'])).code).toBe(0);
  expect((await project.plenum(['report', 'run', '--output', 'page.html'])).code).toBe(0);
  expect(project.read('page.html')).toContain('A vector.');
  project.write('run/panel.md', project.read('run/panel.md').replace('Use', 'Avoid'));
  expect((await project.plenum(['verify', 'run'])).code).toBe(1);
});

test('a pause keeps the answers, and manual turns and --exclude take it to its end', async () => {
  const project = scratchProject({ files: { 'app.js': '' } });
  project.agents({ a: AGENT, b: LOGGED_OUT });
  const start = 'panel Which? --agents manual,a,b --research --output out.md --json';
  const { code, events, stderr } = await project.plenum(start.split(' '));
  expect([code, stderr]).toEqual([3, '']);
  expect(project.read('out.md')).toMatch(/not finished[^]*app\.js/);
  const run = path.basename(String(events.at(-1)?.run_dir));
  const submit = async (reply: object) => {
    const stdin = JSON.stringify(reply);
    expect((await project.plenum(['submit', '--run', run, '-'], { stdin })).code).toBe(0);
  };

  await submit({ answer: 'A list.', claims: ['No vector.'] });
  expect((await project.plenum(['resume', run, '--exclude', 'b'])).code).toBe(3);
  expect((await project.plenum(['next', run])).stdout).toContain('No vector.');
  await submit({ summary: 'Split.', groups: [{ text: '', from: ['c1'], against: ['c2'] }] });
  expect(project.read('out.md')).toMatch(/2 answers of 3\. Points: 1 contested/);
  expect((await project.plenum(['verify', run])).code).toBe(0);

  const plan = await project.plenum(['panel', 'And?', '--from', run, '--dry-run', '--json']);
  expect(plan.json()).toMatchObject({ agents: [{ adapter: 'manual' }, { id: 'a' }] });
});

test('model APIs answer, and one that did not can compare', async () => {
  const { url, asked } = await mockModel(({ body }) =>
    JSON.stringify(
      body.model === 'llama3'
        ? { summary: 'Scripted.', groups: [{ text: 'Bloat.', from: ['c1', 'c2'], against: null }] }
        : { answer: 'Bloat.', claims: ['As Qwen, I blame bloat.'] },
    ),
  );
  const line = 'panel Why? --agents ollama:qwen3:8b,ollama:qwen3:32b --comparer ollama:llama3';
  const { plenum } = scratchProject({ git: false });
  const { stdout } = await plenum(line.split(' '), { env: { OLLAMA_HOST: url } });
  expect(stdout).toMatch(/one model family \(Qwen\)[^]*## Held by all[^]*3 calls/);
  expect(stdout).not.toContain('also answered');
  expect(asked.at(-1)?.prompt).not.toMatch(/qwen/i);
});

test('the help, a dry run and the README say what each protocol is for, and what it costs', async () => {
  const { plenum } = scratchProject({ git: false });
  const help = (await plenum(['--help'])).stdout.replace(/\s+/g, ' ');
  const dryRun = (await plenum('panel Why? --agents manual,manual --dry-run'.split(' '))).stdout;
  const readme = fs.readFileSync(new URL('../../../../README.md', import.meta.url), 'utf8');
  expect(dryRun).toMatch(/^> panel [^]*Fewest calls: +3/m);
  for (const listed of Object.values(PROTOCOLS)) {
    expect(help).toContain(summaryOf(listed));
    expect(dryRun).toContain(summaryOf(listed));
    expect(readme.replace(/ +/g, ' ')).toContain(`| ${listed.job} | ${listed.calls} |`);
  }
});
