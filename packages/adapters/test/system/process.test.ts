import { spawn } from 'node:child_process';
import { getEventListeners, once } from 'node:events';
import path from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { build } from 'esbuild';
import { runProcess, runShell, type ProcessOptions } from '../../src/system/process.js';
import { gone, scratchFolder, SYSTEM_ENV } from './support.js';

const MIB = 1024 * 1024;
const sh = (line: string, options: Partial<ProcessOptions> = {}) =>
  runShell(line, { env: SYSTEM_ENV, ...options });

/** Aborts as soon as the program has printed something, which shows that it is ready. */
function abortWhenReady(line: string, graceMs?: number) {
  const controller = new AbortController();
  return sh(line, { signal: controller.signal, onOutput: () => controller.abort(), graceMs });
}

describe('runProcess', () => {
  it('gives the input, closes it, and returns both streams and the exit code', async () => {
    expect(await sh('cat; echo oops >&2; exit 3', { input: 'héllo' })).toMatchObject({
      ending: 'exited',
      exitCode: 3,
      stdout: 'héllo',
      stderr: 'oops\n',
      clipped: false,
    });
  });

  it('streams whole characters, wherever the chunks break', async () => {
    const input = '€'.repeat(300_000);
    let streamed = '';
    await sh('cat', { input, onOutput: (_stream, text) => (streamed += text) });
    expect(streamed === input).toBe(true);
  });

  it('does not mind a program that never reads its input', async () => {
    expect(await sh('echo done', { input: 'x'.repeat(4 * MIB) })).toMatchObject({
      exitCode: 0,
      stdout: 'done\n',
    });
  });

  it.each([
    ['a missing program', { command: '/no/such/program' }, 'ENOENT'],
    ['an argument that is too long', { command: '/bin/sh', args: ['x'.repeat(8 * MIB)] }, 'E2BIG'],
  ])('reports %s as a result', async (_name, options, code) => {
    const result = await runProcess({ env: {}, ...options });
    expect([result.ending, result.error?.code]).toEqual(['not-started', code]);
  });

  it('ends a program that hangs, but not one whose timeout overflows a timer', async () => {
    expect((await sh('sleep 600', { timeoutMs: 30 })).ending).toBe('timed-out');
    expect((await sh('sleep 0.05', { timeoutMs: 2 ** 40 })).ending).toBe('exited');
  });

  it('lets a program clean up on SIGTERM', async () => {
    const result = await abortWhenReady(
      'trap "echo tidy; exit" TERM; echo ready; while :; do :; done',
      60_000,
    );
    expect(result).toMatchObject({ ending: 'aborted', stdout: 'ready\ntidy\n' });
  });

  it('kills a whole group that ignores SIGTERM', async () => {
    const result = await abortWhenReady('trap "" TERM; sleep 600 & echo $!; wait', 50);
    expect(result).toMatchObject({ ending: 'aborted', signal: 'SIGKILL' });
    await gone(Number(result.stdout));
  });

  it('neither waits for a grandchild that holds the pipe nor lets it live', async () => {
    const result = await sh('trap "" TERM; sleep 600 & echo $!');
    expect(result).toMatchObject({ ending: 'exited', exitCode: 0 });
    await gone(Number(result.stdout));
  });

  it.each(['yes', 'yes >&2'])(
    'stops the flood of `%s` at 64 MiB, holding only its end',
    async (line) => {
      const { ending, stdout, stderr, clipped } = await sh(line);
      expect([ending, clipped, stdout.length + stderr.length]).toEqual(['flooded', true, 2 * MIB]);
    },
  );

  it('starts nothing once aborted', async () => {
    expect(await sh('echo ran', { signal: AbortSignal.abort() })).toMatchObject({
      ending: 'aborted',
      stdout: '',
    });
  });

  it('ends the program and rejects when its output cannot be stored', async () => {
    const onOutput = () => {
      throw new Error('disk full');
    };
    await expect(sh('echo a; sleep 600', { onOutput })).rejects.toThrow('disk full');
  });

  it('adds no listener to the process or to a shared signal', async () => {
    const controller = new AbortController();
    const listeners = () => process.eventNames().map((name) => process.listenerCount(name));
    const before = listeners();
    const runs = Array.from({ length: 20 }, () =>
      sh('exec sleep 600', { signal: controller.signal }),
    );
    expect(getEventListeners(controller.signal, 'abort')).toEqual([]);
    expect(listeners()).toEqual(before);
    controller.abort();
    expect(new Set((await Promise.all(runs)).map(({ ending }) => ending))).toEqual(
      new Set(['aborted']),
    );
  });

  it('leaves no child behind when its own process is killed with SIGKILL', async () => {
    const outfile = path.join(scratchFolder(), 'parent.cjs');
    const contents = `
      import { runShell } from './packages/adapters/src/system/process.ts';
      const options = { env: process.env, onOutput: (_stream, text) => console.log(text) };
      runShell('sleep 0.1', options).then(() => runShell('trap "" TERM; sleep 600 & echo $$ $!; wait', options));`;
    await build({
      stdin: { contents, resolveDir: '.' },
      outfile,
      bundle: true,
      platform: 'node',
      tsconfig: 'tsconfig.json',
    });
    const parent = spawn(process.execPath, [outfile], { env: SYSTEM_ENV, detached: true });
    const pids = String(await once(parent.stdout, 'data'))
      .trim()
      .split(' ')
      .map(Number);

    process.kill(-Number(parent.pid), 'SIGKILL');

    expect(pids).toHaveLength(2);
    await Promise.all(pids.map(gone));
  });
});
