import { describe, expect, it } from '@jest/globals';
import { judgeBase, UsageError } from '@plenum/core';
import { memoryIdea, type RunOptions } from './memory-idea.js';

const judge = (command: string, exitCode: number, output: string, plan = '') =>
  judgeBase([{ name: 'checks', command, passed: false, exitCode, output }], plan);

describe('a check on the base', () => {
  it.each([
    ['npm run lint', 1, 'npm error Missing script: "lint"', 'Add a `lint` script.'],
    ['pnpm run a:b', 1, ' ERR_PNPM_NO_SCRIPT  Missing script: a:b', 'Add a:b.'],
    ['yarn lint', 1, 'error Command "lint" not found.', 'Set up lint'],
    ['make check', 2, "make: *** No rule to make target 'check'.  Stop.", 'Add make check'],
    ['./ci/run.sh', 127, '/bin/sh: 1: ./ci/run.sh: not found', 'Write ci/run.sh.'],
    ['bash run.sh', 127, 'bash: run.sh: No such file or directory', 'Write run.sh'],
    ['./test', 127, './test: line 3: bin/tool: No such file or directory', 'Build the tool'],
  ])('`%s` may lack a script only if the plan names it', (command, code, output, plan) => {
    expect(() => judge(command, code, output, 'Tidy up.')).toThrow('cannot start');
    expect(judge(command, code, output, plan)).toEqual([expect.stringContaining('already fails')]);
  });

  it.each([
    ['pytest', '/bin/sh: 1: pytest: not found'],
    ['npm test', 'sh: jest: command not found'],
    ['.venv/bin/pytest', '/bin/sh: 1: .venv/bin/pytest: not found'],
  ])('`%s` lacks a program, whatever the plan names', (command, output) => {
    expect(() => judge(command, 127, output, 'Run pytest and jest.')).toThrow('cannot start');
  });

  it('has started if only a test speaks of a missing script', () => {
    expect(judge('npm test', 1, 'Expected: Missing script: "build"')).toHaveLength(1);
  });
});

describe('the shape of checks', () => {
  it('may be a list of commands, with or without names', async () => {
    const checks = ['true', { name: 'lint', command: 'npm run lint' }];
    expect(await memoryIdea().run(undefined, { checks, track: 'fast' })).toMatchObject({
      status: 'complete',
      checks: ['true', 'npm run lint'],
    });
  });

  it.each<object>([
    ...[
      null,
      1,
      true,
      {},
      [1],
      [null],
      [['a']],
      [''],
      [{ name: 'a' }],
      [{ name: 1, command: 'a' }],
    ].map((checks) => ({ checks })),
    { setup: ['npm ci'] },
  ])('%j is a UsageError', async (options) => {
    await expect(memoryIdea().run(undefined, options as RunOptions)).rejects.toThrow(UsageError);
  });
});
