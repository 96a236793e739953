import fs from 'node:fs';
import { PassThrough, Readable } from 'node:stream';
import { afterEach, expect, test } from '@jest/globals';
import { Client, InMemoryTransport } from '@modelcontextprotocol/client';
import { decide } from 'plenum';
import { scriptedPeer } from 'plenum/testing';
import { RESUME_FLAGS } from '../../src/commands/resume.js';
import { serveMcp } from '../../src/mcp/server.js';
import { shapeOf } from '../../src/mcp/tool-arguments.js';
import { allTables } from '../../src/protocols/index.js';
import { createContext } from '../../src/shell/context.js';
import { optionOf, type Flag } from '../../src/shell/run-flags.js';
import { changedProject, ZERO, type Ending } from '../review/support.js';
import { projectWithOptions } from '../support/peers.js';
import { BIN, scratchProject, until, type Project } from '../support/project.js';

let stop: () => Promise<void>;
afterEach(() => stop());

async function connect({ root: cwd, env }: Project) {
  const streams = {
    stdin: Readable.from([]),
    stdout: new PassThrough(),
    stderr: new PassThrough().resume(),
  };
  const { signal } = new AbortController();
  const context = createContext({ cwd, env, bin: BIN, signal, ...streams }, {});
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: 'test', version: '0' });
  stop = await serveMcp(context, far);
  await client.connect(near);
  return async (name: string, input: Record<string, unknown>) => {
    const { structuredContent, isError } = await client.callTool({ name, arguments: input });
    return { isError, ...(structuredContent as object) } as Record<string, unknown>;
  };
}

test('tools answer while an agent is still working, and closing the server stops it', async () => {
  const hangs = `fs.writeFileSync(process.env.HOME + '/pid', String(process.pid)); setInterval(() => {}, 1000);`;
  const project = projectWithOptions({ a: hangs });
  const pid = `${project.home}/pid`;
  const call = await connect(project);

  const { run } = await call('start', {
    protocol: 'decide',
    text: 'A or B?',
    agents: ['a', 'manual'],
  });
  await until(() => fs.existsSync(pid) && project.read(pid) !== '');
  expect(await call('status', { run })).toMatchObject({ running: true, finished: false, round: 1 });
  const { turns } = (await call('next', { run })) as { turns: { id: string }[] };
  expect(await call('submit', { run, turn: turns[0]?.id, reply: 'hm' })).toMatchObject({
    accepted: false,
  });
  expect(await call('answer', { run, text: 'Be brief.' })).toMatchObject({
    isError: false,
    choice: null,
  });
  expect(await call('resume', { run })).toMatchObject({ isError: true, code: 'RUN_LOCKED' });

  await stop();
  expect(() => process.kill(Number(project.read(pid)), 0)).toThrow(/ESRCH/);
});

test('bad input is a tool error with its code, and starts nothing', async () => {
  const call = await connect(projectWithOptions());
  const start = { protocol: 'council', text: 'Why?', agents: ['manual'] };
  expect(await call('start', { ...start, text: ' ' })).toMatchObject({
    isError: true,
    code: 'INPUT_EMPTY',
  });
  expect(await call('start', { ...start, agents: ['--yes'] })).toMatchObject({
    isError: true,
    code: 'UNKNOWN_AGENT',
  });
  expect(await call('start', { ...start, slug: 's' })).toMatchObject({
    isError: true,
    code: 'USAGE',
  });
  for (const [given, code] of [
    [{ output: '../home/notes.md' }, 'WRITE_PATH_OUTSIDE_ROOT'],
    [{ output: 'options.md' }, 'USAGE'],
    [{ output: '.git/hooks/pre-commit' }, 'USAGE'],
    [{ context: ['../home'] }, 'READ_PATH_OUTSIDE_ROOT'],
    [{ seats: '../home/seats.txt' }, 'READ_PATH_OUTSIDE_ROOT'],
    [{ seats: '-' }, 'INPUT_MISSING'],
    [{ max_calls: 1.5 }, 'USAGE'],
    [{ maxCost: 1 }, 'USAGE'],
    [{ run_dir: 'elsewhere' }, 'USAGE'],
    [{ protocol: 'review', sarif: 'options.md' }, 'USAGE'],
    [{ protocol: 'parley', participants: ['manual'] }, 'USAGE'],
    [{ protocol: 'decide', options: 'options.md' }, 'DUPLICATE_OPTIONS_SOURCE'],
  ] as const) {
    expect(await call('start', { ...start, ...given })).toMatchObject({ isError: true, code });
  }
  expect(await call('status', { run: 'absent' })).toMatchObject({
    isError: true,
    code: 'RUN_NOT_FOUND',
  });
  expect(await call('status', {})).toMatchObject({ runs: [] });
});

test('a tool takes every flag of its command, but for those that are left to the user', async () => {
  const withheld = (flags: readonly Flag[]) =>
    flags
      .map((flag) => optionOf(flag).name().replaceAll('-', '_'))
      .filter((name) => !(name in shapeOf({ '': flags })));
  const ofStart = (await allTables()).flatMap(({ flags }) => withheld(flags));
  expect([...new Set(ofStart)].sort().join(' ')).toBe(
    'allow_network auto_implement merge no_verify post reproduce_unsandboxed require_consensus run_dir setup solo',
  );
  expect(withheld(RESUME_FLAGS)).toEqual([
    'checks',
    'setup',
    'merge',
    'no_verify',
    'allow_network',
    'no_allow_network',
  ]);

  const call = await connect(projectWithOptions());
  const start = { protocol: 'council', text: 'Why?', agents: ['manual'], dry_run: true };
  expect(await call('start', { ...start, no_research: true, stall_rounds: 0 })).toMatchObject({
    isError: false,
    research: false,
  });
  expect(await call('status', {})).toMatchObject({ runs: [] });
});

test('an idea can be asked for its turns from the moment that it is started', async () => {
  const call = await connect(projectWithOptions());
  const idea = { protocol: 'parley', text: 'Add retry', slug: 's', until: 'final' };
  expect(await call('start', { ...idea, agents: ['manual', 'manual'] })).toMatchObject({
    run: 's',
  });
  await until(async () => ((await call('next', { run: 's' })).turns as unknown[]).length === 2);
  await until(async () => (await call('status', { run: 's' })).running === false);
  expect((await call('status', { run: 's' })).lastSitting).toMatchObject({ reason: 'outside' });
});

test("an answer is committed as the deck's settings say", async () => {
  const settings = '[defaults]\ncommit_author = "user"\n';
  const project = scratchProject({ files: { 'parley-deck/agents.toml': settings } });
  project.git('config', 'user.name', 'User');
  project.git('config', 'user.email', 'user@example.com');
  const call = await connect(project);
  const idea = { protocol: 'parley', text: 'Add retry', slug: 's', until: 'final' };
  await call('start', { ...idea, agents: ['manual', 'manual'], record: 'checkout' });
  await until(async () => (await call('status', { run: 's' })).running === false);
  expect(await call('answer', { run: 's', text: 'Be brief.' })).toMatchObject({ isError: false });
  expect(project.git('log', '-1', '--format=%ae %s')).toMatch(/^user@example.com .*direction/);
});

test('a review is started without a text, and a finding of it is dismissed', async () => {
  const project = changedProject({ a: { findings: [ZERO] } });
  const call = await connect(project);
  const { run } = await call('start', { protocol: 'review', agents: ['a', 'b'], focus: 'Zero.' });
  await until(async () => (await call('status', { run })).running === false);
  const outcome = (await call('status', { run })).outcome as Ending;
  expect(outcome).toMatchObject({ status: 'findings', findings: [{ status: 'confirmed' }] });

  const dismiss = outcome.findings[0]?.id;
  expect(await call('answer', { run, dismiss })).toMatchObject({ code: 'INVALID_ANSWER' });
  expect(await call('answer', { run, dismiss, text: 'Meant.' })).toMatchObject({
    outcome: { status: 'clean', findings: [{ status: 'dismissed' }] },
  });
  expect(await call('start', { protocol: 'review', text: 'absent..main' })).toMatchObject({
    isError: true,
    message: expect.stringContaining('absent'),
  });
  expect(project.newCalls()).toEqual(['a:find', 'b:check', 'b:find']);
});

test('start follows on from a run', async () => {
  const project = projectWithOptions();
  const peers = [scriptedPeer('a'), scriptedPeer('b')];
  await decide({ cwd: project.root, env: project.env, runId: 'first', options: 'A or B?', peers });
  const call = await connect(project);
  const input = { protocol: 'decide', text: 'Now or later?', agents: ['manual', 'manual'] };

  expect(await call('start', { ...input, from: 'absent' })).toMatchObject({ isError: true });
  const { run } = await call('start', { ...input, from: 'first' });
  const next = await call('next', { run });
  expect(next.parent).toEqual({ protocol: 'decide', reference: 'first' });
  expect(JSON.stringify(next.turns)).toContain('A or B?');
});

test("a panel's turns are taken with next and submit, and its status has the groups", async () => {
  const call = await connect(projectWithOptions());
  const { run } = await call('start', { protocol: 'panel', text: 'Why?', agents: ['manual'] });
  await until(async () => (await call('status', { run })).running === false);
  const [{ id: turn }] = (await call('next', { run })).turns as [{ id: string }];
  const reply = JSON.stringify({ answer: 'Bloat.', claims: ['It is bloated.'] });
  expect(await call('submit', { run, turn, reply })).toMatchObject({
    accepted: true,
    outcome: { status: 'answered', groups: [{ text: 'It is bloated.', opposed_by: [] }] },
  });
});

test('a decision with choices ends with the one that the peers endorsed', async () => {
  const call = await connect(projectWithOptions());
  const start = { protocol: 'decide', text: 'A or B?', agents: ['manual', 'manual'] };
  const { run } = await call('start', { ...start, choices: ['a', 'b'] });
  const { launcher } = scriptedPeer('peer', () => ({ chooses: 'b' }));
  await until(async () => (await call('status', { run })).running === false);
  for (let taken = 0; taken < 5; taken++) {
    const [turn] = (await call('next', { run })).turns as [{ id: string }];
    const { text } = await launcher.launch({ turn, prompt: '', timeoutMs: 1000 } as never);
    await call('submit', { run, turn: turn.id, reply: text });
  }
  expect((await call('status', { run })).outcome).toMatchObject({
    status: 'converged',
    choice: 'b',
  });
});

test('the caller is told that a key which Plenum found is metered', async () => {
  const project = projectWithOptions({});
  Object.assign(project.env, { OPENAI_API_KEY: 'dummy' });
  const call = await connect(project);
  expect(await call('start', { protocol: 'panel', text: 'Why?', dry_run: true })).toMatchObject({
    agents: [{ adapter: 'openai' }],
    notes: [expect.stringContaining('metered')],
  });
});
