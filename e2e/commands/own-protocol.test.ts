// The built bin, with modules that import the built library and so their own XState.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { BIN, scratchProject } from '../../packages/cli/test/support/project.js';

const POLL = `
import fs from 'node:fs';
import { accepted, defineProtocol, UsageError } from 'plenum';
import { owes } from 'plenum/machines';
import { assign, setup } from 'xstate';
fs.writeFileSync(process.env.HOME + '/loaded', '');

const owed = ({ said }) => ['ann', 'bob'].filter((agent) => !said.includes(agent))
  .map((agent) => ({ type: 'turn', id: agent, kind: 'say', agent, round: 1 }));
const machine = setup({
  actions: { record: assign(({ context, event }) => ({ said: [...context.said, event.agent] })) },
  guards: { allSaid: ({ context }) => owed(context).length === 0 },
}).createMachine({
  context: { said: [] },
  initial: 'asking',
  states: { asking: { ...owes(owed), always: { guard: 'allSaid', target: 'done' } }, done: { type: 'final' } },
  output: ({ context }) => context.said,
});
export default defineProtocol({
  name: 'poll',
  machine,
  turns: { say: () => ({ prompt: 'Say a word.', accept: ({ text }) => accepted(text) }) },
  digest() {
    if (process.env.REFUSE) throw new UsageError('NO_REPORT', 'Not today.', { next: 'Wait.' });
    return {};
  },
});`;

const VARIANT = `
import { council } from 'plenum';
export const strict = council.with({ turns: { vote: council.turns.vote } });`;

const START = `
import { manualAgent } from 'plenum/adapters';
import poll from './poll.mjs';
import { strict } from './variant.mjs';
const ann = () => 'Yes.';
const bob = () => { throw new Error('Not logged in.'); };
await poll({ cwd: '.', runId: 'p', input: {}, agents: [manualAgent('ann'), manualAgent('bob')] });
await poll({ cwd: '.', runId: 'f', input: {}, agents: [ann, bob], budget: { maxCalls: 1 } });
await strict({ cwd: '.', runId: 'c', topic: 'Why?', agents: [manualAgent('m')], research: false });`;

const files = { 'poll.mjs': POLL, 'variant.mjs': VARIANT, 'start.mjs': START, 'empty.mjs': '' };
const project = scratchProject({ files, git: false });
const repository = path.join(BIN, '../..');
const modules = path.join(project.root, 'node_modules');
fs.mkdirSync(modules);
fs.symlinkSync(repository, path.join(modules, 'plenum'));
fs.symlinkSync(path.join(repository, 'node_modules/xstate'), path.join(modules, 'xstate'));
execFileSync(process.execPath, ['start.mjs'], { cwd: project.root, env: project.env });

const plenum = (line: string, options = {}) => project.start(line.split(' '), options).done;
const withPoll = (line: string, options = {}) => plenum(`${line} --protocol poll.mjs`, options);

test('a module that is not named is not loaded, and its runs neither pass nor fail', async () => {
  const mark = path.join(project.home, 'loaded');
  fs.rmSync(mark, { force: true });
  for (const line of ['status p', 'resume p', 'verify p', 'verify c']) {
    const refusal = { code: 2, stdout: '', stderr: expect.stringContaining('--protocol') };
    expect(await project.plenum(line.split(' '))).toMatchObject(refusal);
  }
  const all = await plenum('verify --json --protocol variant.mjs');
  const unchecked = { ok: false, violations: [], unchecked: expect.stringContaining('--protocol') };
  expect(all.code).toBe(2);
  expect(all.json().results).toMatchObject([{ target: 'c', ok: true }, unchecked, unchecked]);
  expect(fs.existsSync(mark)).toBe(false);
});

test("the shared verbs take a run of the user's own protocol to its end", async () => {
  expect((await withPoll('status p')).stdout).toContain('waiting for ann, bob');
  expect((await withPoll('next p --agent ann')).stdout).toContain('Say a word.');
  expect((await withPoll('submit --run p --turn ann', { stdin: 'Aye.' })).code).toBe(0);
  project.agents({ b: `console.log('Nay.');` });
  expect((await withPoll('resume p --replace bob=b --json')).events.at(-1)).toMatchObject({
    status: 'completed',
    output: ['ann', 'bob'],
  });
  expect((await withPoll('verify p')).stdout).toBe('p: verified (completed)\n');
  expect((await withPoll('report p --output -')).stdout).toContain('Nay.');
  expect((await withPoll('logs p')).stdout).toContain('===== bob: say');
  expect((await withPoll('chart poll')).stdout).toContain('asking --> done: allSaid');
  expect((await withPoll('council Why? --agents manual --from p --dry-run')).stdout).toContain(
    'Follows on from the poll run p.',
  );
});

test('a hint repeats the modules that were named', async () => {
  const both = '--protocol variant.mjs --protocol poll.mjs';
  expect((await plenum(`status c ${both}`)).stdout).toContain(`\`plenum next ${both} c\``);
  expect((await plenum(`resume c --json ${both}`)).events.at(-1)).toMatchObject({
    next: expect.stringContaining(`\`plenum submit ${both} --run c`),
  });
});

test('a variant of the council opens with its module, among several', async () => {
  const both = '--protocol variant.mjs --protocol poll.mjs';
  expect((await plenum(`answer c Hurry. ${both}`)).stdout).toContain('direction');
  expect((await plenum(`resume c --json ${both}`)).events.at(-1)).toMatchObject({
    reason: 'outside',
  });
});

test("an error from the module's copy of Plenum keeps its code, next step and exit code", async () => {
  expect(await withPoll('report p', { env: { REFUSE: '1' } })).toMatchObject({
    code: 2,
    stderr: 'Not today (NO_REPORT).\nWait.\n',
  });
});

test('resume says that it cannot call a function', async () => {
  expect(await withPoll('resume f')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/ann is a function.*--replace ann=AGENT/s),
  });
});

test.each(['absent.mjs', 'empty.mjs'])('%s is refused as a module', async (file) => {
  expect(await plenum(`status p --protocol ${file}`)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('INVALID_PROTOCOL_MODULE'),
  });
});
