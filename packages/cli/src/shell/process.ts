import os from 'node:os';
import { main } from './main.js';

/** Joins the CLI to this process: its streams, its signals and its exit code. */
export async function runAsProcess(args: readonly string[], bin: string): Promise<void> {
  const interruption = new AbortController();
  const { signal } = interruption;
  let signalCount = 0;
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(name, () => {
      // npm passes on a Ctrl-C that the terminal has already sent, so two signals may be one.
      if (++signalCount > 2) process.exit(128 + os.constants.signals[name]);
      interruption.abort(name);
    });
  }

  // Keep working if a reader such as `head` closes the pipe, so that no paid turn is lost.
  const { stdout, stderr, env } = process;
  for (const stream of [stdout, stderr]) {
    stream.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EPIPE') process.exitCode = 1;
    });
  }

  const host = { cwd: process.cwd(), env, bin, stdin: process.stdin, stdout, stderr, signal };
  const exitCode = await main(args, host);
  process.exitCode = exitCode || process.exitCode;
}
