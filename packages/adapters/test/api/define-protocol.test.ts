import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { defineProtocol, openRun } from 'plenum';
import { commandAgent, manualAgent, memoryJournal, type FunctionTurn } from 'plenum/adapters';
import { emptyDir } from '../stores/scratch-dir.js';
import { definition, poll } from './poll.js';

const one = () => ({ n: 1 });
const onQuestion = () => ({ choice: 'approve' });

test('a reply goes back to its author until the schema and the gate accept it', async () => {
  const turns: FunctionTurn[] = [];
  const replies = ['{"n": "two"}', '{"n": -2}', 'Sure: {"n": 2}'];
  const slow = (turn: FunctionTurn) => replies[turns.push(turn) - 1] ?? '';
  const input = { voters: ['one', 'slow'] };

  const result = await poll({ input, agents: [one, slow], onQuestion });

  expect(result).toMatchObject({ status: 'completed', output: 3, runDir: null });
  expect(turns.map(({ problems }) => problems)).toEqual([
    [],
    ['"n" must be number.'],
    ['It is negative.'],
  ]);
  expect(turns[0]?.prompt).toContain('"required":["n"]');
});

test('a stored run takes turns and answers from outside, and publishes once', async () => {
  const [cwd, posts] = [emptyDir(), [] as number[]];
  const own = defineProtocol(definition(posts));
  const input = { voters: ['one', 'person'] };
  const options = { cwd, env: {}, runId: 'p', input, agents: [one, manualAgent('person')] };
  expect(await own(options)).toMatchObject({ status: 'paused', pause: { reason: 'outside' } });

  await expect(openRun('p', { cwd })).rejects.toMatchObject({ code: 'UNKNOWN_PROTOCOL' });
  const run = await openRun('p', { cwd, protocols: [own] });
  expect(await run.submit('{"n": 4}')).toMatchObject({ accepted: true, phase: 'approving' });
  expect(await run.approve()).toMatchObject({ finished: true, outcome: { output: 5 } });

  expect(await own(options)).toMatchObject({ output: 5, usage: { calls: 2 } });
  expect(posts).toEqual([5]);
  await expect(own({ ...options, input: { voters: ['one'] } })).rejects.toMatchObject({
    code: 'RUN_MISMATCH',
  });
});

test('verify finds a value that its reply does not give', async () => {
  const journal = memoryJournal();
  await poll({ input: { voters: ['one'] }, agents: [one], journal, onQuestion });
  const run = await openRun(journal, { protocols: [poll] });
  expect(await run.verify()).toEqual({ outcome: 'completed', violations: [], warnings: [] });

  Object.assign((await journal.read())[0] ?? {}, { value: 100 });
  expect(await run.verify()).toMatchObject({
    outcome: 'unfinished: guessing',
    violations: [{ message: expect.stringMatching(/^guess:one: .*other than its reply/) }],
  });
});

test('a program reads a copy of the project', async () => {
  const cwd = emptyDir();
  fs.writeFileSync(path.join(cwd, 'guess.json'), '{"n": 9}');
  const args = ['-p', 'fs.readFileSync("guess.json", "utf8")'];
  const env = { PATH: process.env.PATH, HOME: emptyDir() };
  const reader = commandAgent({
    id: 'r',
    command: process.execPath,
    args,
    promptMode: 'stdin',
    env: {},
  });
  const result = await poll({ cwd, env, input: { voters: ['r'] }, agents: [reader], onQuestion });
  expect(result).toMatchObject({ output: 9 });
});

test.each(['council', 'My Poll', '../up'])('a protocol cannot be named %s', (name) => {
  expect(() => defineProtocol({ ...definition(), name })).toThrow(/cannot be named/);
});

test('an input that the machine cannot start from is an error, and calls nobody', async () => {
  const running = poll({ input: undefined as never, agents: [one] });
  await expect(running).rejects.toThrow(/voters/);
});
