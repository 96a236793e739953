import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import { LIMITS } from '@plenum/core';
import { endGroup, signalGroup, watchGroup } from './process-group.js';
import { OutputTail } from './process-output.js';

const KEEP_BYTES = 2 * LIMITS.replyBytes;
const GRACE_MS = 2000;
/** How long pipes may stay open after the program's exit, held by something that it started. */
const DRAIN_MS = 100;
/** Node fires a longer timer at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export type Env = Readonly<Record<string, string | undefined>>;

export interface ProcessOptions {
  command: string;
  args?: readonly string[];
  cwd?: string;
  /** The whole environment: nothing else is inherited. */
  env: Env;
  /** Written to stdin, which is then closed. A function takes over the pipes, for a dialogue. */
  input?: string | ((stdin: Writable, stdout: Readable) => void);
  timeoutMs?: number;
  signal?: AbortSignal;
  onOutput?: (stream: 'stdout' | 'stderr', text: string) => void;
  /** How much of the end of each stream the result holds. Default: 2 MiB. */
  keepBytes?: number;
  /** The time between SIGTERM and SIGKILL. Default: 2 seconds. */
  graceMs?: number;
}

export interface ProcessResult {
  /** `flooded`: a stream passed 64 MiB. */
  ending: 'exited' | 'timed-out' | 'aborted' | 'flooded' | 'not-started';
  /** `null` if a signal ended the program, or it never started. */
  exitCode: number | null;
  signal: NodeJS.Signals | null;
  stdout: string;
  stderr: string;
  /** Whether `stdout` or `stderr` lacks its beginning. `onOutput` received all of it. */
  clipped: boolean;
  /** Why it did not start. */
  error?: NodeJS.ErrnoException;
}

const NOTHING = { exitCode: null, signal: null, stdout: '', stderr: '', clipped: false };

/**
 * Runs a program in its own process group. It resolves once the whole group has been ended, and
 * rejects only with what `onOutput` throws.
 */
export async function runProcess(options: ProcessOptions): Promise<ProcessResult> {
  const { command, args = [], cwd, env } = options;
  if (options.signal?.aborted) return { ending: 'aborted', ...NOTHING };
  let child: ChildProcessWithoutNullStreams;
  try {
    child = watchGroup(() => spawn(command, args, { cwd, env, detached: true }));
  } catch (error) {
    return { ending: 'not-started', ...NOTHING, error: error as Error };
  }
  if (child.pid !== undefined) return supervise(child, child.pid, options);
  const error = await new Promise<Error>((resolve) => child.once('error', resolve));
  return { ending: 'not-started', ...NOTHING, error };
}

/** Runs a command line, such as a project's checks, with the system's shell. */
export function runShell(
  commandLine: string,
  options: Omit<ProcessOptions, 'command' | 'args'>,
): Promise<ProcessResult> {
  return runProcess({ ...options, command: '/bin/sh', args: ['-c', commandLine] });
}

async function supervise(
  child: ChildProcessWithoutNullStreams,
  group: number,
  {
    input,
    timeoutMs,
    signal,
    onOutput,
    keepBytes = KEEP_BYTES,
    graceMs = GRACE_MS,
  }: ProcessOptions,
): Promise<ProcessResult> {
  const timers: NodeJS.Timeout[] = [];
  const after = (ms: number, action: () => void) =>
    timers.push(setTimeout(action, Math.min(ms, LONGEST_TIMER_MS)));
  const thrown: unknown[] = [];
  let ending: ProcessResult['ending'] | undefined;

  // Wait one turn of the event loop, so that what is already in the pipes gets read.
  const closePipes = () =>
    setImmediate(() => {
      child.stdout.destroy();
      child.stderr.destroy();
    });
  const stop = (reason: ProcessResult['ending']) => {
    if (ending) return;
    ending = reason;
    signalGroup(group, 'SIGTERM');
    after(graceMs, () => {
      signalGroup(group, 'SIGKILL');
      closePipes();
    });
  };
  const capture = (name: 'stdout' | 'stderr') => {
    const tail = new OutputTail(keepBytes, onOutput && ((text) => onOutput(name, text)));
    child[name].on('data', (chunk: Buffer) => {
      if (tail.bytes + chunk.length > LIMITS.outputStreamBytes) {
        stop('flooded');
        ending = 'flooded';
        child[name].destroy();
        return;
      }
      try {
        tail.add(chunk);
      } catch (error) {
        thrown.push(error);
        stop('aborted');
      }
    });
    return tail;
  };

  const [stdout, stderr] = [capture('stdout'), capture('stderr')];
  const abort = () => stop('aborted');
  // A signal of our own, so that any number of children add no listener to the caller's.
  const aborts = signal && AbortSignal.any([signal]);
  aborts?.addEventListener('abort', abort);
  if (timeoutMs !== undefined) after(timeoutMs, () => stop('timed-out'));
  child.once('exit', () => {
    if (ending) return;
    ending = 'exited';
    after(DRAIN_MS, closePipes);
  });
  // A program may exit without reading its input, which is no error.
  child.stdin.on('error', () => undefined);
  if (typeof input === 'function') input(child.stdin, child.stdout);
  else child.stdin.end(input);

  await new Promise((resolve) => child.once('close', resolve));
  endGroup(group);
  timers.forEach(clearTimeout);
  aborts?.removeEventListener('abort', abort);
  if (thrown.length > 0) throw thrown[0];
  return {
    ending: ending ?? 'exited',
    exitCode: child.exitCode,
    signal: child.signalCode,
    stdout: stdout.text(),
    stderr: stderr.text(),
    clipped: stdout.clipped || stderr.clipped,
  };
}
