import { InterruptedError, secretsIn, type CheckResult } from '@plenum/core';
import { agentEnvironment } from '../launchers/command/environment.js';
import type { Env } from '../system/git.js';
import { runShell } from '../system/process.js';
import { SHOWN_CHARACTERS, shownOutput } from '../system/shown-output.js';

const TIMEOUT_MS = 30 * 60_000;
/** More is kept than shown, so that a secret at the cut is still whole when it is scrubbed. */
const KEPT_CHARACTERS = 4 * SHOWN_CHARACTERS;
const LINES_IN_A_WARNING = 10;

interface CommandOptions {
  cwd: string;
  env: Env;
  signal?: AbortSignal;
  timeoutMs?: number;
}

/** Runs a view's `setup` in a directory. Resolves to a warning if it failed. */
export type Prepare = (setup: string, dir: string) => Promise<string[]>;

export function preparing(env: Env, signal?: AbortSignal): Prepare {
  return async (setup, cwd) => {
    const { passed, output } = await runProjectCommand(setup, { cwd, env, signal });
    const end = output.trim().split('\n').slice(-LINES_IN_A_WARNING).join('\n');
    return passed ? [] : [`The setup command \`${setup}\` failed. ${end}`.trim()];
  };
}

/**
 * Runs a check or a `setup`. That may run an agent's code, so it gets only an agent's environment.
 */
export async function runProjectCommand(
  command: string,
  { cwd, env, signal, timeoutMs = TIMEOUT_MS }: CommandOptions,
): Promise<Omit<CheckResult, 'name' | 'command'>> {
  let printed = '';
  const { ending, exitCode, error } = await runShell(command, {
    cwd,
    env: agentEnvironment(env),
    signal,
    timeoutMs,
    keepBytes: 1,
    onOutput: (_stream, text) => (printed = (printed + text).slice(-KEPT_CHARACTERS)),
  });
  if (ending === 'aborted') throw new InterruptedError();

  const shown = shownOutput(printed, secretsIn(env), printed.length === KEPT_CHARACTERS);
  const end = {
    exited: '',
    'timed-out': `\n[Stopped: it took longer than ${timeoutMs / 1000} seconds.]`,
    flooded: '\n[Stopped: it printed more than 64 MiB.]',
    'not-started': `[It did not start: ${error?.message ?? ''}]`,
  }[ending];
  return {
    passed: ending === 'exited' && exitCode === 0,
    exitCode: ending === 'exited' ? exitCode : null,
    output: shown + end,
  };
}
