import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { council, openRun, planCouncil, type TimedRunEvent } from '@plenum/adapters/library';
import { scriptedSeat } from 'plenum/testing';
import { agentAt, mockModel, playCouncil, WIRES } from './mock.js';

const PNG =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const image = Buffer.from(PNG, 'base64');
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'plenum-test-'));
afterAll(() => fs.rmSync(scratch, { recursive: true, force: true }));

function project(files: Record<string, string | Buffer> = { 'chart.png': image }) {
  const cwd = fs.mkdtempSync(path.join(scratch, 'project-'));
  for (const [name, content] of Object.entries(files))
    fs.writeFileSync(path.join(cwd, name), content);
  return { cwd, topic: 'Queue the jobs?', env: {}, context: ['chart.png'] };
}
const seeing = [agentAt('http://127.0.0.1:9', 'openai')];

test.each(WIRES)('over %s, a resume sends the image as it was at the start', async (wire) => {
  const { url, asked } = await mockModel(playCouncil);
  const options = { ...project(), runId: 'run', agents: [agentAt(url, wire)] };
  expect((await council({ ...options, budget: { maxCalls: 1 } })).status).toBe('paused');

  fs.appendFileSync(path.join(options.cwd, 'chart.png'), 'changed');
  await expect(council(options)).rejects.toMatchObject({ code: 'RUN_MISMATCH' });
  await expect(council({ ...options, context: [] })).rejects.toMatchObject({
    code: 'RUN_MISMATCH',
  });

  const run = await openRun('run', { cwd: options.cwd, env: {} });
  expect((await run.resume({ agents: options.agents })).status).toBe('consensus');
  expect((await run.verify()).violations).toEqual([]);
  expect(asked.length).toBeGreaterThan(2);
  const sent = wire === 'openai' ? `data:image/png;base64,${PNG}"` : `"image/png","data":"${PNG}"`;
  for (const { body, prompt } of asked) {
    expect(JSON.stringify(body)).toContain(sent);
    expect(prompt).toContain('"chart.png"');
  }
});

test('an agent that cannot see is named before the first call, and is told what it misses', async () => {
  const { url, asked } = await mockModel(playCouncil);
  const agents = [
    agentAt(url, 'openai'),
    agentAt(url, 'anthropic', { id: 'blind', seesImages: false }),
  ];
  const options = { topic: 'Queue the jobs?', agents, context: [{ name: 'chart', image }] };
  const events: TimedRunEvent[] = [];
  await council({ ...options, onEvent: (event) => events.push(event) });
  const message = 'blind cannot see images, so it takes its turns without chart.';
  const before = events.slice(
    0,
    events.findIndex(({ event }) => event === 'turn_started'),
  );
  expect(before).toContainEqual(expect.objectContaining({ message }));
  expect((await planCouncil(options)).warnings).toContain(message);
  const blind = asked.find((it) => it.path.endsWith('/messages'));
  expect(blind?.prompt).toContain('cannot be shown to you');
  expect(JSON.stringify(blind?.body)).not.toContain(PNG);
});

test.each([
  [
    /No agent of this run can see images: a\./,
    () => ({ ...project(), agents: [scriptedSeat('a')] }),
  ],
  [/larger than 5 MiB/, () => project({ 'chart.png': Buffer.concat([image], 6 << 20) })],
  [/more than 20 images/, () => ({ ...project(), context: Array<string>(21).fill('chart.png') })],
  [/is no PNG/, () => ({ ...project(), context: [{ name: 'x', image: Buffer.from('<svg/>') }] })],
  [/does not exist/, () => project({})],
  [/chart\.png/, () => ({ ...project(), output: 'chart.png' })],
  [/chart\.png/, () => ({ ...project(), allowRoot: project().cwd })],
])('bad input exits 2: %s', async (message, options) => {
  await expect(planCouncil({ agents: seeing, ...options() })).rejects.toMatchObject({
    exitCode: 2,
    message: expect.stringMatching(message),
  });
});

test('an image that .plenumignore names is left out', async () => {
  const options = project({ 'chart.png': image, '.plenumignore': '*.png\n' });
  const { warnings } = await planCouncil({ ...options, agents: [scriptedSeat('a')] });
  expect(warnings).toContainEqual(expect.stringContaining('chart.png is left out'));
});
