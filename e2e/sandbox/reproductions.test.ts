import fs from 'node:fs';
import { availableParallelism } from 'node:os';
import { describe, expect, test } from '@jest/globals';
import { scriptedReviewer } from 'plenum/testing';
import { brokenProject } from './support/reviewing.js';

const TEST = {
  command: 'node test/sum.js',
  files: [
    {
      path: 'test/sum.js',
      content: "require('node:assert').equal(require('../sum.js').sum(2, 1), 3);",
    },
  ],
};
const FIX = '--- a/sum.js\n+++ b/sum.js\n@@ -2,9 +2,7 @@\n-  return a - b;\n+  return a + b;\n';

describe.each([true, 'unsandboxed'] as const)('with reproduce: %s', (mode) => {
  test('a reproduction fails on the head and passes on its control', async () => {
    const { project, tmp, reproduce } = brokenProject();
    const { onBase, patched, idlePatch, alwaysFails, neverFails } = await reproduce(
      {
        onBase: TEST,
        patched: { ...TEST, patch: FIX },
        idlePatch: { ...TEST, patch: FIX.replace('a + b', 'a * b') },
        alwaysFails: 'exit 1',
        neverFails: 'true',
      },
      { reproduce: mode },
    );
    expect(onBase).toMatchObject({
      evidence: 'reproduced',
      head: { exitCode: 1, output: expect.stringContaining('1 == 3') },
      control: { exitCode: 0 },
    });
    expect(patched.evidence).toBe('reproduced');
    for (const it of [idlePatch, alwaysFails, neverFails])
      expect(it.evidence).toBe('not-reproduced');
    expect(project.git('status', '--porcelain')).toBe('');
    expect(fs.readdirSync(tmp.root)).toEqual([]);
  });

  test('setup runs once for a view, and each command starts from what it left', async () => {
    const { tmp, reproduce } = brokenProject();
    const setup = 'mkdir installed; date +%s%N > installed/id; pwd > installed/at; : > ~/cache';
    const command =
      'cat installed/id && [ "$(cat installed/at)" = "$(pwd)" ] && rm -r installed ~/cache sum.js';
    const outcomes = await reproduce(
      { first: command, second: command, third: command },
      { setup, reproduce: mode },
    );
    const heads = Object.values(outcomes).map(({ head }) => [head.passed, head.output]);
    expect(heads).toEqual(Array(3).fill([true, outcomes.first.head.output]));
    expect(fs.readdirSync(tmp.root)).toEqual([]);
  });
});

test('what cannot start is no failure', async () => {
  const { reproduce } = brokenProject();
  const { missing, notExecutable, badPatch } = await reproduce({
    missing: 'no-such-program',
    notExecutable: './sum.js',
    badPatch: { ...TEST, patch: FIX.replace('a - b', 'a / b') },
  });
  expect([missing.evidence, notExecutable.evidence]).toEqual(['none', 'none']);
  expect(badPatch.control).toMatchObject({
    name: 'control (not started)',
    output: expect.stringContaining('The patch does not apply'),
  });

  const { unprepared } = await reproduce({ unprepared: TEST }, { setup: 'echo offline; exit 1' });
  expect(unprepared).toMatchObject({
    evidence: 'none',
    head: { output: 'offline\n\n[The setup failed.]' },
  });
});

test('no more commands run at once than there are cores', async () => {
  const cores = availableParallelism();
  const command = 'date +%s%3N; sleep 0.5; date +%s%3N';
  const commands = Array.from({ length: cores + 2 }, (_, n) => [`number ${n}`, command]);
  const outcomes = await brokenProject().reproduce(Object.fromEntries(commands));
  const spans = Object.values(outcomes).map(({ head }) => head.output.split('\n').map(Number));
  const atOnce = spans.map(([at]) => spans.filter(([from, to]) => from <= at && at < to).length);
  expect(Math.min(...atOnce)).toBeGreaterThan(0);
  expect(Math.max(...atOnce)).toBeLessThanOrEqual(cores);
});

describe('where no sandbox works', () => {
  async function refusal({ reproduce }: ReturnType<typeof brokenProject>) {
    let calls = 0;
    const agents = [scriptedReviewer('scripted', () => void calls++)];
    const error: unknown = await reproduce({}, { agents }).catch((it: unknown) => it);
    expect(calls).toBe(0);
    expect(error).toMatchObject({
      name: 'UsageError',
      code: 'NO_SANDBOX',
      next: expect.stringContaining('--reproduce-unsandboxed'),
    });
    return error;
  }

  test('a review without bwrap on PATH is refused before any call', async () => {
    const at = brokenProject();
    const git = `${at.project.env.PATH.split(':')[0]}/git`;
    at.home.write({ 'bin/git': `#!/bin/sh\nexec ${git} "$@"\n` }, 0o755);
    at.project.env.PATH = `${at.home.root}/bin`;
    expect(await refusal(at)).toMatchObject({
      next: expect.stringContaining('Install bubblewrap'),
    });
  });

  const DENIED = 'echo "bwrap: setting up uid map: Permission denied" >&2; exit 1';

  test('so is one whose bwrap is denied its namespaces', async () => {
    const at = brokenProject();
    at.home.write({ 'bin/bwrap': `#!/bin/sh\n${DENIED}\n` }, 0o755);
    at.project.env.PATH = `${at.home.root}/bin:${at.project.env.PATH}`;
    expect(await refusal(at)).toMatchObject({
      message: expect.stringContaining('uid map'),
      next: expect.stringContaining('AppArmor'),
    });
  });

  test('a sandbox that fails after the check is not taken for a failing test', async () => {
    const { project, home, reproduce } = brokenProject();
    const next = `PATH=${project.env.PATH} exec bwrap "$@"`;
    const script = `#!/bin/sh\ncase "$*" in *'exit 0') ${DENIED} ;; esac\n${next}\n`;
    home.write({ 'bin/bwrap': script }, 0o755);
    project.env.PATH = `${home.root}/bin:${project.env.PATH}`;
    expect((await reproduce({ denied: 'exit 0' })).denied).toMatchObject({
      evidence: 'none',
      head: { output: expect.stringContaining('uid map') },
    });
  });
});
