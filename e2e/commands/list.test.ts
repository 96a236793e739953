import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, test } from '@jest/globals';
import { council, decide, openRun, parley, review, searchRuns } from 'plenum';
import { memoryStore, scriptedParticipant, scriptedPeer } from 'plenum/testing';
import { scriptedReviewer, scriptedSeat } from 'plenum/testing';
import { tableOfRuns } from '../../packages/cli/src/views/run-list.js';
import { scratchProject } from '../../packages/cli/test/support/project.js';

const project = scratchProject({ files: { 'plan.md': '# Plan\n' } });
const { root: cwd, env } = project;
const on = (day: string) => ({
  cwd,
  env,
  clock: { now: () => new Date(`${day}T12:00:00Z`), sleep: () => Promise.resolve() },
});

/** The scripted agent, reporting this cost for each call. */
const costing = (costUsd: number, { id, launcher }: ReturnType<typeof scriptedSeat>) => ({
  id,
  launcher: {
    ...launcher,
    launch: async (request: never) => ({ ...(await launcher.launch(request)), usage: { costUsd } }),
  },
});

const listed = async (...flags: string[]) =>
  (await project.plenum(['list', '--json', ...flags])).json<
    Awaited<ReturnType<typeof searchRuns>>
  >();
const ids = async (...flags: string[]) => (await listed(...flags)).runs.map(({ id }) => id);

let statusWithoutDeck = '';

beforeAll(async () => {
  const agents = [costing(0.25, scriptedSeat('a'))];
  const topic = '\r\n# Tabs \u001B[31mor  spaces?\r\n\r\nFor the ÉDITEUR.';
  await council({ ...on('2026-03-01'), runId: 'tabs', topic, agents });
  const budget = { maxCalls: 5 };
  await council({ ...on('2026-03-02'), runId: 'stuck', topic: 'Which queue?', agents, budget });
  const peers = [scriptedPeer('a'), scriptedPeer('b')];
  await decide({ ...on('2026-03-03'), runId: 'cache', options: 'Cache: A or B?', peers });
  statusWithoutDeck = (await project.plenum(['status'])).stdout;
  const participants = [scriptedParticipant('a'), scriptedParticipant('b')];
  const idea = { slug: 'retry', task: 'Add retry', checks: 'true', budget: { maxCalls: 2 } };
  await parley({ ...on('2026-03-04'), ...idea, participants });
});

test('every protocol is listed, newest first, with totals that leave no cost out', async () => {
  const { runs, usage } = await listed();
  expect(runs.map((it) => [it.id, it.protocol, it.title, it.status, it.usage.calls])).toEqual([
    ['retry', 'parley', 'Add retry', 'paused', 2],
    ['cache', 'decide', 'Cache: A or B?', 'converged', 5],
    ['stuck', 'council', 'Which queue?', 'paused', 5],
    ['tabs', 'council', 'Tabs \u001B[31mor spaces?', 'consensus', 11],
  ]);
  expect(usage).toMatchObject({ calls: 23, cost_usd: 4, calls_without_cost: 7 });

  const { stdout } = await project.plenum(['list']);
  expect(stdout).toMatch(/^2026-03-0\d +tabs +council +consensus +11 +\$2\.75 +Tabs or spaces\?$/m);
  expect(stdout).toMatch(/cache .* 5 +\? /);
  expect(stdout).toContain('4 runs: 23 calls, $4.00 and 7 calls of unknown cost.');
});

test('the filters narrow the runs and the totals', async () => {
  expect(await ids('--search', 'éditeur TABS')).toEqual(['tabs']);
  expect(await ids('--search', 'paused')).toEqual(['retry', 'stuck']);
  expect(await ids('--search', '.*')).toEqual([]);
  expect(await ids('--since', '2026-03-03T00:00Z')).toEqual(['retry', 'cache']);
  expect(await ids('--since', '2000w', '--only', 'Run')).toEqual(['retry']);
  expect((await listed('--only', 'council')).usage).toMatchObject({ calls: 16, cost_usd: 4 });
  expect((await project.plenum(['list', '--only', 'panel'])).stdout).toBe('No run matches.\n');
});

test.each([
  ['--since', 'last week'],
  ['--since', '2026-02-31'],
  ['--only', 'counsil'],
])('%s %s is refused', async (...flags) => {
  const { code, stderr } = await project.plenum(['list', ...flags]);
  expect([code, stderr]).toEqual([2, expect.stringMatching(/Give /)]);
});

test('status without a deck points to the runs', () => {
  expect(statusWithoutDeck).toMatch(/no ideas yet[^]*cache[^]*stuck[^]*tabs[^]*plenum list/);
});

test('in 80 columns no line is longer, and every title shows', async () => {
  const id = 'council-20260301-120000-abcd';
  const runs = (await searchRuns({ cwd })).runs.map((run) => ({
    ...run,
    id,
    title: 'x'.repeat(99),
  }));
  const lines = tableOfRuns(runs, 80).split('\n');
  expect(lines.filter((line) => line.length > 80)).toEqual([]);
  expect(lines.filter((line) => /x{70}…$/.test(line))).toHaveLength(runs.length);
});

test('a run without a summary is replayed, and a damaged one hides no other', async () => {
  const before = await listed();
  const file = path.join(cwd, '.plenum/runs/tabs/manifest.json');
  const manifest = JSON.parse(fs.readFileSync(file, 'utf8'));
  expect(manifest.summary.status).toBe('consensus');
  fs.writeFileSync(file, JSON.stringify({ ...manifest, summary: undefined }));
  expect(await listed()).toEqual(before);

  project.write('.plenum/runs/broken/manifest.json', '{');
  const { stdout, stderr, code } = await project.plenum(['list']);
  expect([code, stdout]).toEqual([0, expect.stringMatching(/broken +\? +unreadable[^]*5 runs/)]);
  expect(stderr).toMatch(/Warning \(broken\): .* is damaged/);
});

test("a store's run shows its new ending after an amendment", async () => {
  const store = memoryStore();
  const finding = { severity: 'major', title: 'No rollback' };
  const agents = [scriptedReviewer('a', () => ({ findings: [finding] }))];
  const ended = await review({ cwd, env, store, runId: 'r', files: ['plan.md'], agents });
  const status = async () => (await searchRuns({ store })).runs[0]?.status;
  expect(await status()).toBe(ended.status);

  const run = await openRun('r', { store, cwd });
  await run.answer({ dismiss: ended.findings[0].id, text: 'Known.' });
  expect(await status()).not.toBe(ended.status);
  expect(await status()).toBe((await run.result())?.status);
});
