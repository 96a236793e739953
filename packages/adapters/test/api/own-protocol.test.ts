import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { accepted, council, defineProtocol, openRun, turn, type Agent } from 'plenum';
import { memoryJournal, type FunctionTurn } from 'plenum/adapters';
import { owes, type Fact, type Task, type TurnAccepted } from 'plenum/machines';
import { scriptedSeat } from 'plenum/testing';
import { assign, setup } from 'xstate';
import { z } from 'zod';
import { callOf, recipe } from '../../src/temporal/recipe.js';
import { scratchFolder, scratchRepository } from '../support/repository.js';
import { machine as pollMachine } from './poll.js';

const whole = z.string().transform(Number);

describe.each([
  ['sync', z.object({ n: whole.refine((n) => n > 0, 'Too small') })],
  ['async', z.object({ n: whole.refine((n) => Promise.resolve(n > 0), 'Too small') })],
])('a zod schema, %s', (_, schema) => {
  test('is shown, sends a misfit back, and hands its output to `accept`', async () => {
    const guess = () => turn({ prompt: 'Guess.', schema, accept: ({ json }) => accepted(json.n) });
    const poll = defineProtocol({ name: 'poll', machine: pollMachine, turns: { guess } });
    const turns: FunctionTurn[] = [];
    const ann = (asked: FunctionTurn) =>
      turns.push(asked) === 1 ? { n: '0' } : 'Sure:\n```json\n{"n": "7"}\n```';
    const journal = memoryJournal();
    const onQuestion = () => ({ choice: 'approve' });

    const result = await poll({ input: { voters: ['ann'] }, agents: [ann], journal, onQuestion });
    expect(result).toMatchObject({ output: 7 });
    expect(turns[0]?.schema).toMatchObject({ properties: { n: { type: 'string' } } });
    expect(turns[1]?.problems).toEqual(['"n": Too small']);
    const run = await openRun(journal, { protocols: [poll] });
    expect(await run.verify()).toEqual({ outcome: 'completed', violations: [], warnings: [] });
  });
});

describe("a user's protocol in real git", () => {
  interface Inspection {
    commit: string;
    notes?: string;
    passed?: boolean;
  }
  const notes = ({ commit }: Inspection): Task[] => [
    { type: 'turn', id: `notes:${commit}`, kind: 'notes', agent: 'reader', round: 1 },
  ];
  const checks = ({ commit }: Inspection): Task[] => [
    { type: 'checks', id: `checks:${commit}`, commit },
  ];

  const inspect = defineProtocol({
    name: 'inspect',
    machine: setup({
      types: {} as {
        context: Inspection;
        input: Inspection;
        output: Inspection;
        events: Fact<TurnAccepted<'notes', string>>;
      },
      actions: {
        record: assign(({ event }) => {
          if (event.type === 'turn.accepted') return { notes: event.value };
          return event.type === 'checks.ran'
            ? { passed: event.results.every((it) => it.passed) }
            : {};
        }),
      },
    }).createMachine({
      context: ({ input }) => input,
      initial: 'reading',
      states: {
        reading: {
          ...owes(notes),
          always: { guard: ({ context }) => 'notes' in context, target: 'checking' },
        },
        checking: {
          ...owes(checks),
          always: { guard: ({ context }) => 'passed' in context, target: 'done' },
        },
        done: { type: 'final' },
      },
      output: ({ context }) => context,
    }),
    turns: {
      notes: (_task, { context: { commit } }) => ({
        prompt: 'Write what you see into NOTES.md.',
        view: { source: { type: 'commit', commit } },
        access: 'write',
        output: 'NOTES.md',
        accept: ({ text }) => accepted(text.trim()),
      }),
    },
    runChecks: ({ commit }, { ports }) =>
      ports.project().runChecks({
        commit,
        checks: [{ name: 'state', command: 'grep -q sound state && touch ran' }],
      }),
  });

  const reader: Agent = {
    id: 'reader',
    launcher: {
      adapter: 'scripted',
      delivery: 'workspace',
      launch({ cwd = '', turn: { output }, access }) {
        const state = fs.readFileSync(path.join(cwd, 'state'), 'utf8');
        fs.writeFileSync(path.join(cwd, output ?? ''), `With ${access} access I see: ${state}`);
        fs.writeFileSync(path.join(cwd, 'state'), 'sound');
        return Promise.resolve({ text: '' });
      },
    },
  };

  test.each([
    ['sound', 'broken', true],
    ['broken', 'sound', false],
  ])('sees and checks a %s commit, while the checkout is %s', async (then, now, passed) => {
    const project = scratchRepository({ state: then });
    const commit = project.git('rev-parse', 'HEAD');
    project.commit({ state: now });
    const where = { cwd: project.root, env: project.env };

    const result = await inspect({ ...where, runId: 'one', input: { commit }, agents: [reader] });
    expect(result).toMatchObject({ output: { notes: `With write access I see: ${then}`, passed } });
    expect(project.git('status', '--short')).toBe('');
    expect(project.git('branch', '--format=%(refname:short)')).toBe('main');

    const run = await openRun('one', { ...where, protocols: [inspect] });
    expect(await run.status()).toMatchObject({ protocol: 'inspect', finished: true });
    expect(await run.report()).toMatchObject({
      chart: { path: ['reading', 'checking', 'done'] },
      moments: [{ who: 'checks', tone: passed ? 'for' : 'against' }],
      verification: { outcome: 'completed', violations: [], warnings: [] },
    });
  });
});

test('a paused council never replaces finished minutes', async () => {
  const folder = scratchFolder();
  const options = {
    cwd: folder.root,
    env: folder.env,
    output: 'minutes.md',
    agents: [scriptedSeat('a')],
  };
  await council({ ...options, topic: 'First?' });
  const finished = folder.read('minutes.md');

  const second = { ...options, topic: 'Second?', runId: 'second' };
  const said: string[] = [];
  const onEvent = (event: object) => void said.push(JSON.stringify(event));
  expect(await council({ ...second, onEvent, budget: { maxCalls: 2 } })).toMatchObject({
    status: 'paused',
  });
  expect(folder.read('minutes.md')).toBe(finished);
  expect(said.join()).toContain('holds a finished result, and is kept');
  expect(folder.read('.plenum/runs/second/minutes.md')).toContain('Paused without consensus');

  await council(second);
  expect(folder.read('minutes.md')).toMatch(/Second\?[^]*Meeting Outcome/);
});

test('a Temporal recipe may wrap a protocol in a function', async () => {
  const agents = [scriptedSeat('a', () => Promise.reject(new Error('It was called.')))];
  const wrapped = recipe(
    async (options: Parameters<typeof council>[0]) => council({ ...options, maxRounds: 2 }),
    (topic: string) => ({ topic, agents }),
  );
  const { protocol, options } = await callOf(wrapped, 'Ship?', { runId: 'r' });
  expect(protocol).toBe(council);
  expect(options).toMatchObject({ topic: 'Ship?', maxRounds: 2, runId: 'r' });

  const idle = recipe(
    () => Promise.resolve(),
    () => ({}),
  );
  await expect(callOf(idle, null, {})).rejects.toMatchObject({ code: 'NOT_A_PROTOCOL' });
});
